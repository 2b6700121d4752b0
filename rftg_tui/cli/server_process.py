"""The server as a process: its settings, folder, lock, log, bots and signals."""

import argparse
import asyncio
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, AsyncExitStack, closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from logging.handlers import RotatingFileHandler

from filelock import Timeout

from rftg_tui.club.club import Club
from rftg_tui.club.host.address import checked_address
from rftg_tui.club.host.config import ClubConfig, exposes_passwords, load_config
from rftg_tui.club.host.limits import LIMIT_NAMES
from rftg_tui.club.host.web_config import WebConfig, checked_proxies, checked_url
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.ssh.server import Server
from rftg_tui.ssh.sweeping import sweep
from rftg_tui.text.catalogue import Problem, Translator

_EVERY_ADDRESS = "all"
_LOG_BYTES = 5_000_000
_LOGS_KEPT = 4
_log = logging.getLogger(__name__)


def _config(args: argparse.Namespace, folder: DataFolder, t: Translator) -> ClubConfig:
    """The club's file, with the flags that override it."""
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
    return replace(
        config,
        web=web,
        address=checked_address(args.address) or config.address,
        limits=replace(config.limits, **flags),
        authorized_keys=args.authorized_keys or config.authorized_keys,
    )


def _occupy(folder: DataFolder) -> AbstractContextManager[object]:
    """Returns the folder's lock, which is held."""
    # The saves hold seeds, which predict the dice: they are for the host's account alone.
    os.umask(0o077)
    folder.path.mkdir(parents=True, exist_ok=True)
    try:
        return folder.lock().acquire(timeout=1)
    except Timeout as error:
        raise Problem("cmd_serve.in_use", folder=folder.path) from error


def _start_log(folder: DataFolder) -> None:
    log = RotatingFileHandler(folder.path / "server.log", "a", _LOG_BYTES, _LOGS_KEPT, "utf-8")
    # On a full disk the log's lines still reach standard error, without a traceback for each.
    logging.raiseExceptions = False
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S %z",
        handlers=[log, logging.StreamHandler(sys.stderr)],
    )
    logging.getLogger("rftg_tui").setLevel(logging.INFO)


def _stop_on_signals(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    signals = [signal.SIGTERM, signal.SIGINT]
    # `nohup` asks that a closed terminal be ignored.
    if os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))


@contextmanager
def _listening(host: str, port: int) -> Iterator[str]:
    """Gives the host as sockets take it."""
    try:
        yield "" if host == _EVERY_ADDRESS else host
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        raise Problem("cmd_serve.cannot_listen", host=host, port=port, cause=cause) from error


async def _run(server: Server, host: str, port: int) -> None:
    async with AsyncExitStack() as doors:
        stop = asyncio.Event()
        _stop_on_signals(stop)
        with _listening(host, port) as address:
            await server.start(address, port)
        doors.push_async_callback(server.stop)
        if (web_port := server.club.config.web.port) is not None:
            from rftg_tui.web.door import WebDoor

            door = WebDoor(server.club, server.is_sponsored)
            with _listening(host, web_port) as address:
                await door.start(address)
            doors.push_async_callback(door.stop)
            print(server.t("cmd_serve.web.listening", port=door.port, url=server.club.web_address))
        await _serve_until(stop, server, host)
    _log.info("stopped")


async def _serve_until(stop: asyncio.Event, server: Server, host: str) -> None:
    t = server.t
    # A thread that writes a save waits this long for the interpreter after each system call.
    sys.setswitchinterval(0.001)
    sweeping = asyncio.create_task(sweep(server))
    print(t("cmd_serve.fingerprint", fingerprint=server.host_key.get_fingerprint()))
    print(t("cmd_serve.data", folder=server.club.folder.path))
    at = server.club.address
    print(t("cmd_serve.listening", host=host, port=server.port, at=at), flush=True)
    _log.info("listening on %s port %d with %s", host, server.port, server.limits)
    await stop.wait()
    _log.info("stopping")
    sweeping.cancel()


def serve(args: argparse.Namespace, t: Translator) -> None:
    folder = DataFolder(args.data)
    config = _config(args, folder, t)
    workers = args.bot_workers or min(4, max(2, os.cpu_count() or 2))
    with folder.reporting():
        lock = _occupy(folder)
        _start_log(folder)
    with lock, closing(Workers(workers)) as pool:
        with folder.reporting():
            keys = None if args.public else config.authorized_keys or folder.last_key_file()
            if keys:
                print(t("cmd_serve.private", file=keys), flush=True)
            server = Server(Club(folder, config, pool), t, keys)
            folder.remember_key_file(keys)
        # Start a worker now, so that the first game does not wait for one.
        pool.moves.submit(int)
        asyncio.run(_run(server, args.host, args.port))
