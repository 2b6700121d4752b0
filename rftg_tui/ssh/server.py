"""The game server: it listens, admits sessions to the club and shuts down."""

import asyncio
import logging
import time
from collections import deque
from itertools import count
from pathlib import Path
from weakref import WeakSet

import asyncssh
from textual.dom import DOMNode

from rftg_tui import __version__
from rftg_tui.club.club import CHORE_SECONDS, Club
from rftg_tui.ssh.bridge.patches import install_patches
from rftg_tui.ssh.commands import run_command
from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys
from rftg_tui.ssh.transport.connection import Connection
from rftg_tui.ssh.transport.host_key import host_key
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem, Translator

_GOODBYE_SECONDS = 5
_WINDOW = 16384
"""Bytes that a client may send ahead of what has been read."""
_log = logging.getLogger(__name__)


class Server:
    def __init__(self, club: Club, t: Translator, authorized_keys: Path | None = None) -> None:
        install_patches()
        self.club = club
        self.lobby = club.lobby
        self.limits = club.config.limits
        self.t = t
        """The host's language, for what is said before a visitor's is known."""
        self.authorized_keys = AuthorizedKeys(authorized_keys) if authorized_keys else None
        self.host_key = host_key(club.folder.path)
        self.connections: set[Connection] = set()
        self.sessions: dict[int, Session] = {}
        self.ended = 0
        """How many sessions have come and gone."""
        self.departed: deque[tuple[float, WeakSet[DOMNode]]] = deque()
        """When each of them ended and what is left of its app, until that is swept."""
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
        self._chores = asyncio.create_task(self._do_chores())

    async def stop(self) -> None:
        """Tell everyone, and give their terminals a moment to be put back in order."""
        self._stopping = True
        self._listener.close()
        self._chores.cancel()
        why = Problem("ssh.shutdown")
        for session in self.sessions.values():
            session.end(why)
        deadline = asyncio.get_running_loop().time() + _GOODBYE_SECONDS
        while asyncio.get_running_loop().time() < deadline and (
            self._running or any(connection.sessions for connection in self.connections)
        ):
            await asyncio.sleep(0.02)
        for connection in list(self.connections):
            connection.hang_up(why)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        self.club.close()

    def run_session(self, session: Session, command: str) -> None:
        task = asyncio.create_task(self._serve(session, command))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _serve(self, session: Session, command: str) -> None:
        session.number = number = next(self._numbers)
        try:
            self._admit(session)
            await run_command(session, command)
            while session.returning_as:
                session.login.become_guest(session.returning_as)
                session.returning_as = None
                self._depart(session)
                self._identify(session)
                await run_command(session, "")
            problem = session.farewell
        except Problem as refusal:
            problem = refusal
        except Exception:
            _log.exception("session %d failed", number)
            problem = Problem("ssh.crashed")
        if problem:
            session.print(problem.describe(session.t), error=True)
        session.exit(1 if problem else 0)
        why = f": {problem.key}" if problem else ""
        _log.info("session %d from %s ends%s", number, session.login.address, why)
        self.ended += 1
        self.departed.append((time.monotonic(), session.nodes))
        self._depart(session)

    def _admit(self, session: Session) -> None:
        login, limits = session.login, self.limits
        if self._stopping:
            raise Problem("ssh.shutdown")
        if (
            sum(s.login.origin == login.origin for s in self.sessions.values())
            >= limits.per_address
        ):
            raise Problem("ssh.refused.per_address", n=limits.per_address)
        if len(self.sessions) >= limits.sessions:
            raise Problem("ssh.refused.sessions", n=limits.sessions)
        self._identify(session)

    def _identify(self, session: Session) -> None:
        login = session.login
        person = login.identify()
        session.admit(person)
        self.sessions[session.number] = session
        arrive = self.club.presence.arrive
        session.visitor = arrive(person, login.address, login.fingerprint, session.end)
        name, key = person.nickname, login.fingerprint or "no key"
        _log.info("session %d from %s is %s (%s)", session.number, login.address, name, key)

    def _depart(self, session: Session) -> None:
        if self.sessions.pop(session.number, None):
            self.club.presence.depart(session.visitor)

    async def _do_chores(self) -> None:
        while True:
            await asyncio.sleep(CHORE_SECONDS)
            self.club.do_chores()
