"""`rftg serve`: host games over SSH."""

import argparse
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from rftg_tui.club.limits import Limits
from rftg_tui.text.catalogue import Translator

_LIMITS = {
    "sessions": ("--max-sessions", "N"),
    "per_address": ("--max-per-address", "N"),
    "tables": ("--max-tables", "N"),
    "login_time": ("--login-time", "SECONDS"),
    "idle_time": ("--idle-time", "SECONDS"),
    "size": ("--max-size", "COLSxROWS"),
    "input_rate": ("--input-rate", "N"),
    "chat_rate": ("--chat-rate", "N"),
    "backlog": ("--max-backlog", "KB"),
}


def _number(t: Translator, least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,10}", text.strip()) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(t("cmd_serve.bad_number", least=least, most=most))
        return int(text)

    return read


def _size(t: Translator) -> Callable[[str], tuple[int, int]]:
    def read(text: str) -> tuple[int, int]:
        found = re.fullmatch(r"([0-9]{2,4}) *[x×х] *([0-9]{2,4})", text.strip().lower())
        if not found or int(found[1]) < 80 or int(found[2]) < 24:
            raise argparse.ArgumentTypeError(t("cmd_serve.bad_size"))
        return int(found[1]), int(found[2])

    return read


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", metavar="ADDRESS", help=t("cmd_serve.help.host"))
    add("--port", type=_number(t, 0, 65535), default=2222, help=t("cmd_serve.help.port"))
    add("--data", type=Path, metavar="DIR", help=t("cmd_serve.help.data"))
    add("--authorized-keys", type=Path, metavar="FILE", help=t("cmd_serve.help.keys"))
    add("--bot-workers", type=_number(t, 1, 61), metavar="N", help=t("cmd_serve.help.workers"))
    limits = parser.add_argument_group(t("cmd_serve.help.limits"))
    for name, (flag, metavar) in _LIMITS.items():
        default = getattr(Limits, name)
        shown = "{}x{}".format(*default) if name == "size" else default
        limits.add_argument(
            flag,
            dest=name,
            type=_size(t) if name == "size" else _number(t, 1, 10**9),
            default=default,
            metavar=metavar,
            help=t(f"cmd_serve.limit.{name}", default=shown),
        )


def run(args: argparse.Namespace, t: Translator) -> int:
    # asyncssh names old algorithms that its cryptography library warns about on import.
    warnings.filterwarnings("ignore", module="asyncssh")
    from rftg_tui.club.control import data_folder
    from rftg_tui.ssh.service import serve

    limits = Limits(**{name: getattr(args, name) for name in _LIMITS})
    workers = args.bot_workers or min(4, max(2, os.cpu_count() or 2))
    serve(args.host, args.port, data_folder(args.data), limits, args.authorized_keys, workers, t)
    return 0
