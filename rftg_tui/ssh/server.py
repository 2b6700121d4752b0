"""The game server: it listens, admits sessions, takes the host's orders and shuts down."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from concurrent.futures import Executor
from itertools import count
from pathlib import Path
from weakref import WeakSet

import asyncssh
from textual.dom import DOMNode

from rftg_tui import __version__
from rftg_tui.club.control import HostLink, HostRequest
from rftg_tui.club.database import Database
from rftg_tui.club.limits import Limits
from rftg_tui.club.lobby import Lobby
from rftg_tui.club.stored import tell
from rftg_tui.ssh.bridge.patches import install_patches
from rftg_tui.ssh.commands import run_command
from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys
from rftg_tui.ssh.transport.connection import KEY_EXCHANGES, Connection
from rftg_tui.ssh.transport.host_key import host_key
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem, Translator

_ORDER_SECONDS = 0.25
_GOODBYE_SECONDS = 5
_WINDOW = 16384
"""Bytes that a client may send ahead of what has been read."""
_DAY = 86400
_log = logging.getLogger(__name__)


class Server:
    def __init__(
        self,
        folder: Path,
        limits: Limits,
        t: Translator,
        executor: Executor | None = None,
        authorized_keys: Path | None = None,
    ) -> None:
        install_patches()
        self.limits = limits
        self.t = t
        """The host's language, for what is said before a visitor's is known."""
        self.authorized_keys = AuthorizedKeys(authorized_keys) if authorized_keys else None
        self.host_key = host_key(folder)
        self._database = Database(folder)
        self.control = HostLink(self._database)
        self.lobby = Lobby(folder, self._database, limits, executor)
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
        self.control.clear_sessions()
        self._obey()
        self.lobby.reopen()
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[self.host_key],
            server_version=f"rftg_{__version__}",
            kex_algs=KEY_EXCHANGES,
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            # What is decompressed would escape the limit on input.
            compression_algs=["none"],
            # The connection keeps the login time, so that it can say why it hangs up.
            login_timeout=0,
            keepalive_interval=30,
            keepalive_count_max=3,
            window=_WINDOW,
            backlog=256,
        )
        self.port = self._listener.get_port()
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
        self.lobby.close()
        self._database.close()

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
        if self.sessions.pop(number, None):
            tell(self.lobby.listeners)
            self.control.session_ended(number)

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
        session.admit(session.login.identify())
        self.sessions[session.number] = session
        self.lobby.people.note_visit(session.person)
        self.note(session)

    def nicknames_here(self) -> list[str]:
        names = {session.person.nickname for session in self.sessions.values()}
        return sorted(names, key=str.casefold)

    def note(self, session: Session) -> None:
        """Tell the host and the lobby under what name a session goes."""
        login, nickname = session.login, session.person.nickname
        self.control.note_session(session.number, nickname, login.address)
        key = login.fingerprint or "no key"
        _log.info("session %d from %s is %s (%s)", session.number, login.address, nickname, key)
        tell(self.lobby.listeners)

    async def _do_chores(self) -> None:
        for tick in count():
            try:
                self._obey()
                if tick % int(_DAY / _ORDER_SECONDS) == 0:
                    self.lobby.people.forget_old_guests()
            except (sqlite3.Error, OSError) as error:
                _log.error("the host's orders could not be carried out: %s", error)
            await asyncio.sleep(_ORDER_SECONDS)

    def _obey(self) -> None:
        for order in self.control.orders():
            _log.info("the host orders %s %s", order.kind, order.target or "")
            self._carry_out(order)
            self.control.order_done(order)

    def _carry_out(self, order: HostRequest) -> None:
        lobby = self.lobby
        if order.kind == "remove_table":
            lobby.remove(order.target)
        elif order.kind == "enforce_bans":
            for connection in [one for one in self.connections if one.login.banned]:
                connection.dismiss(Problem("club.refused.banned"))
        elif person := lobby.people.with_id(order.target):
            for session in self.sessions.values():
                if session.person.id == person.id:
                    session.end(Problem("club.refused.removed"))
            for listing in lobby.tables.unfinished_of(person.id):
                try:
                    lobby.give_up(person, lobby.room(listing.id))
                except Problem:
                    continue
