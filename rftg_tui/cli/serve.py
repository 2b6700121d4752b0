"""`rftg serve`: host games over SSH, and perhaps for browsers."""

import argparse
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from rftg_tui.club.host.limits import LIMIT_NAMES, MAX_LIMIT, Limits, read_size
from rftg_tui.text.catalogue import Translator

_UNITS = {"login_time": "SECONDS", "idle_time": "SECONDS", "size": "COLSxROWS", "backlog": "KB"}


def whole_number(t: Translator, least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,10}", text.strip()) and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(t("cmd_serve.bad_number", least=least, most=most))
        return int(text)

    return read


def _size(t: Translator) -> Callable[[str], tuple[int, int]]:
    def read(text: str) -> tuple[int, int]:
        if size := read_size(text):
            return size
        raise argparse.ArgumentTypeError(t("cmd_serve.bad_size"))

    return read


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", metavar="ADDRESS", help=t("cmd_serve.help.host"))
    add("--port", type=whole_number(t, 0, 65535), default=2222, help=t("cmd_serve.help.port"))
    add("--address", default="", metavar="NAME[:PORT]", help=t("cmd_serve.help.address"))
    add("--data", type=Path, metavar="DIR", help=t("cmd_serve.help.data"))
    add("--config", type=Path, metavar="FILE", help=t("cmd_serve.help.config"))
    access = parser.add_mutually_exclusive_group().add_argument
    access("--authorized-keys", type=Path, metavar="FILE", help=t("cmd_serve.help.keys"))
    access("--public", action="store_true", help=t("cmd_serve.help.public"))
    add("--bot-workers", type=whole_number(t, 1, 61), metavar="N", help=t("cmd_serve.help.workers"))
    web = parser.add_argument_group(t("cmd_serve.web.title")).add_argument
    web("--web-port", type=whole_number(t, 0, 65535), metavar="N", help=t("cmd_serve.web.port"))
    web("--web-url", default="", metavar="URL", help=t("cmd_serve.web.url"))
    web(
        "--web-proxy", action="append", default=[], metavar="ADDRESS", help=t("cmd_serve.web.proxy")
    )
    web("--web-trusted-network", action="store_true", help=t("cmd_serve.web.trusted"))
    limits = parser.add_argument_group(t("cmd_serve.help.limits"))
    for name, flag in LIMIT_NAMES.items():
        default = getattr(Limits, name)
        shown = "{}x{}".format(*default) if name == "size" else default
        limits.add_argument(
            f"--{flag}",
            dest=name,
            type=_size(t) if name == "size" else whole_number(t, 1, MAX_LIMIT),
            metavar=_UNITS.get(name, "N"),
            help=t(f"cmd_serve.limit.{name}", default=shown),
        )


def run(args: argparse.Namespace, t: Translator) -> int:
    # asyncssh names old algorithms that its cryptography library warns about on import.
    warnings.filterwarnings("ignore", module="asyncssh")
    from rftg_tui.cli.server_process import serve

    serve(args, t)
    return 0
