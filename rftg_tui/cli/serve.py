"""`rftg serve`: host games over SSH, and perhaps for browsers."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from rftg_tui.club.host.limits import LIMIT_NAMES, MAX_LIMIT, Limits, read_size
from rftg_tui.text.catalogue import Problem, Translator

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
    from rftg_tui.club.host.address import checked_address
    from rftg_tui.club.host.config import exposes_passwords, load_config
    from rftg_tui.club.host.web_config import WebConfig, checked_proxies, checked_url
    from rftg_tui.club.storage.folder import DataFolder

    folder = DataFolder(args.data)
    path = args.config or folder.config
    config = load_config(path, required=args.config is not None)
    if exposes_passwords(path, config):
        print(t("cmd_serve.config.exposed", file=path), file=sys.stderr)
    if args.public and config.authorized_keys:
        raise Problem("cmd_serve.config.still_private", file=path)
    flags = {name: value for name, value in vars(args).items() if name in LIMIT_NAMES and value}
    web = WebConfig(
        port=config.web.port if args.web_port is None else args.web_port,
        url=checked_url(args.web_url) or config.web.url,
        proxies=checked_proxies(args.web_proxy) or config.web.proxies,
        trusted_network=args.web_trusted_network or config.web.trusted_network,
    )
    if web.port is not None:
        if not all(map(find_spec, ("aiohttp", "jinja2", "segno"))):
            raise Problem("cmd_serve.web.needs_extra")
        web.check(args.host)
    elif args.web_url or args.web_proxy or args.web_trusted_network:
        raise Problem("cmd_serve.web.needs_port")
    config = replace(
        config,
        web=web,
        address=checked_address(args.address) or config.address,
        limits=replace(config.limits, **flags),
        authorized_keys=args.authorized_keys or config.authorized_keys,
    )
    workers = args.bot_workers or min(4, max(2, os.cpu_count() or 2))
    serve(args.host, args.port, folder, config, workers, t, public=args.public)
    return 0
