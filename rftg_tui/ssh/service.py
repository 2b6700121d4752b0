"""The server as a process: its folder, lock, log, bots and signals."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from filelock import Timeout

from rftg_tui.club.control import server_lock
from rftg_tui.club.limits import Limits
from rftg_tui.club.pool import BotPool
from rftg_tui.ssh.server import Server
from rftg_tui.ssh.sweeping import sweep
from rftg_tui.text.catalogue import Problem, Translator

_LOG_BYTES = 5_000_000
_LOGS_KEPT = 4
_log = logging.getLogger(__name__)


@contextmanager
def _occupying(folder: Path) -> Iterator[None]:
    # The saves hold seeds, which predict the dice: they are for the host's account alone.
    os.umask(0o077)
    lock = server_lock(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=1)
        log = RotatingFileHandler(folder / "server.log", "a", _LOG_BYTES, _LOGS_KEPT, "utf-8")
    except Timeout as error:
        raise Problem("cmd_serve.in_use", folder=folder) from error
    except OSError as error:
        raise Problem("cmd_serve.bad_folder", folder=folder, cause=error.strerror) from error
    layout = "%(asctime)s %(levelname)s %(message)s"
    logging.basicConfig(format=layout, handlers=[log, logging.StreamHandler(sys.stderr)])
    logging.getLogger("rftg_tui").setLevel(logging.INFO)
    try:
        yield
    finally:
        lock.release()


async def _run(server: Server, host: str, port: int, folder: Path) -> None:
    loop, stop, t = asyncio.get_running_loop(), asyncio.Event(), server.t
    for name in ("SIGTERM", "SIGINT"):
        signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        await server.start(host, port)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else error
        raise Problem("cmd_serve.cannot_listen", host=host, port=port, cause=cause) from error
    # A thread that writes a save waits this long for the interpreter after each system call.
    sys.setswitchinterval(0.001)
    sweeping = asyncio.create_task(sweep(server))
    print(t("cmd_serve.fingerprint", fingerprint=server.host_key.get_fingerprint()))
    print(t("cmd_serve.data", folder=folder))
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    print(t("cmd_serve.listening", host=host, port=server.port, name=name), flush=True)
    _log.info("listening on %s port %d with %s", host, server.port, server.limits)
    await stop.wait()
    _log.info("stopping")
    sweeping.cancel()
    await server.stop()
    _log.info("stopped")


def serve(
    host: str,
    port: int,
    folder: Path,
    limits: Limits,
    keys: Path | None,
    workers: int,
    t: Translator,
) -> None:
    with _occupying(folder):
        pool = BotPool(workers)
        try:
            try:
                server = Server(folder, limits, t, pool, keys)
            except OSError as error:
                raise Problem(
                    "cmd_serve.bad_folder", folder=folder, cause=error.strerror
                ) from error
            # Start a worker now, so that the first game does not wait for one.
            pool.submit(int)
            asyncio.run(_run(server, host, port, folder))
        finally:
            pool.shutdown(cancel_futures=True)
