"""The game server: it listens, admits sessions to the club and shuts down."""

import asyncio
import logging
import socket
import time
from collections import deque
from itertools import count
from pathlib import Path
from weakref import WeakSet

import asyncssh
from textual.dom import DOMNode

from rftg_tui import __version__
from rftg_tui.club.club import CHORE_SECONDS, Club
from rftg_tui.club.host.address import destination
from rftg_tui.session.caller import check_room
from rftg_tui.session.visit import Visit
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.ssh.bridge.patches import install_patches
from rftg_tui.ssh.commands import SshSession
from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.ssh.transport.connection import Connection
from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem, Translator, words

_GOODBYE_SECONDS = 5
_WINDOW = 16384
"""Bytes that a client may send ahead of what has been read."""
_log = logging.getLogger(__name__)


def _host_key(folder: Path) -> asyncssh.SSHKey:
    """Made on the first start. A damaged one is not replaced: every client would cry foul."""
    path = folder / "host_key"
    if not path.exists():
        write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise Problem("cmd_serve.bad_host_key", file=path) from error


class Server:
    def __init__(self, club: Club, t: Translator, authorized_keys: Path | None = None) -> None:
        install_patches()
        self.club = club
        self.lobby = club.lobby
        self.limits = club.config.limits
        self.t = t
        """The host's language, for what is said before a visitor's is known."""
        self.authorized_keys = AuthorizedKeys(authorized_keys) if authorized_keys else None
        club.is_private = authorized_keys is not None
        self.host_key = _host_key(club.folder.path)
        self.connections: set[Connection] = set()
        self.sessions: dict[SshSession, str] = {}
        """Each with its origin."""
        self.ended = 0
        """How many sessions have come and gone."""
        self.departed: deque[tuple[float, WeakSet[DOMNode]]] = deque()
        """When each app's visit ended and what is left of the app, until that is swept."""
        self.port = 0
        self._numbers = count(1)
        self._running: set[asyncio.Task[None]] = set()
        self._stopping = False

    async def start(self, host: str, port: int) -> None:
        self.club.start()
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[self.host_key],
            server_version=f"rftg_{__version__}",
            # Dropbear guesses that this one comes first, and asyncssh mishandles a wrong guess.
            # The client's order decides, so the others still get a post-quantum method.
            kex_algs="^curve25519-sha256",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            # What is decompressed would escape the limit on input.
            compression_algs=["none"],
            # The connection keeps these limits itself, so that it can say and log why it refuses.
            login_timeout=0,
            max_startups=None,
            max_auth_tries=None,
            max_sessions=None,
            keepalive_interval=30,
            keepalive_count_max=3,
            window=_WINDOW,
            backlog=256,
        )
        # With port 0, IPv4 and IPv6 each get a port of their own, and the first is given out.
        self.port = self._listener.sockets[0].getsockname()[1]
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
        self.club.set_address(destination(self.club.config.address, name, self.port))
        self._chores = asyncio.create_task(self._do_chores())

    async def stop(self) -> None:
        """Tell everyone, and give their terminals a moment to be put back in order."""
        self._stopping = True
        self._listener.close()
        self._chores.cancel()
        why = Problem("ssh.shutdown")
        for session in self.sessions:
            session.channel.end(why)
        deadline = asyncio.get_running_loop().time() + _GOODBYE_SECONDS
        while asyncio.get_running_loop().time() < deadline and (
            self._running or any(connection.channels for connection in self.connections)
        ):
            await asyncio.sleep(0.02)
        for connection in list(self.connections):
            connection.hang_up(why)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        self.club.close()

    def is_sponsored(self, fingerprint: str, address: str) -> bool:
        """Whether a linked device's owner has a listed key, which may come from this address."""
        listed = self.authorized_keys
        return bool(listed and listed.sponsoring(self.club.keys.sponsors(fingerprint), address))

    def run_session(self, connection: Connection, channel: SshChannel, command: str) -> None:
        task = asyncio.create_task(self._serve(connection, channel, command))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _serve(self, connection: Connection, channel: SshChannel, command: str) -> None:
        name = f"session {next(self._numbers)} from {connection.caller.address}"
        visit = None
        try:
            if self._stopping:
                raise Problem("ssh.shutdown")
            check_room(self.limits, list(self.sessions.values()), connection.origin)
            # A guest may enter the code of an earlier visit, and then starts again as that guest.
            while visit is None or visit.starts_again:
                visit = Visit(self.club, connection.caller, channel.environment, channel.end)
                key = connection.caller.fingerprint or "no key"
                _log.info("%s is %s (%s)", name, visit.view.me().name, key)
                await self._run_visit(SshSession(channel, visit), connection, command)
                command = "plain lobby" if command.lower().startswith("plain") else ""
            problem = channel.farewell
        except Problem as refusal:
            problem = refusal
        except Exception:
            _log.exception("%s failed", name)
            problem = Problem("ssh.crashed")
        if problem:
            language = language_of(Settings(), channel.environment)
            t = visit.settings.t if visit else words(language, self.club.address)
            channel.print(problem.describe(t), error=True)
        if visit and (way_back := visit.way_back()):
            channel.print(way_back.describe(visit.settings.t), error=True)
        channel.exit(1 if problem else 0)
        _log.info("%s ends%s", name, f": {problem.key}" if problem else "")
        self.ended += 1

    async def _run_visit(self, session: SshSession, connection: Connection, command: str) -> None:
        self.sessions[session] = connection.origin
        try:
            session.channel.admit()
            await session.run(command)
        finally:
            del self.sessions[session]
            session.visit.close(on_purpose=not session.channel.ended.is_set())
            if session.app:
                self.departed.append((time.monotonic(), session.app.nodes))

    async def _do_chores(self) -> None:
        while True:
            await asyncio.sleep(CHORE_SECONDS)
            self.club.do_chores()
