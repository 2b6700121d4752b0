"""One SSH channel: a visitor's terminal or command, within the server's limits."""

import asyncio
import codecs
import logging
import time
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Protocol, TypeAlias
from weakref import WeakSet

import asyncssh
from textual.dom import DOMNode

from rftg_tui.club.club import Arrival, Club
from rftg_tui.club.host.limits import Allowance, Limits
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.presence import Visitor
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.ssh.transport.login import Login
from rftg_tui.ssh.transport.paste import Paste, PasteSplitter
from rftg_tui.text.catalogue import Problem, Translator, words

_PASSED_ON = ("LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "COLORTERM", "NO_COLOR")
_TYPE_AHEAD_SECONDS = 5
_WIND_UP_SECONDS = 2
_PASTE_RATE = 1_000_000
"""Bytes a second."""
_LEAST_PAUSE = 0.001
_PACKET_OVERHEAD = 100
_log = logging.getLogger(__name__)
Reader: TypeAlias = Callable[[str | Paste], None]


class SessionServer(Protocol):
    """What a session needs of the server."""

    club: Club
    limits: Limits

    def run_session(self, session: "Session", command: str) -> None: ...


class SessionConnection(Protocol):
    """What a session needs of the connection that carries it."""

    login: Login

    @property
    def unsent(self) -> int: ...
    def hang_up(self, why: Problem) -> None: ...
    def excuse(self, size: int) -> None: ...
    def await_session(self) -> None: ...
    def session_closed(self, session: "Session") -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    person: Person
    arrival: Arrival
    visitor: Visitor
    """These are known once the session is admitted."""

    def __init__(self, server: SessionServer, connection: SessionConnection) -> None:
        self.server = server
        self.club = server.club
        self.lobby = server.club.lobby
        self.limits = server.limits
        self.login = connection.login
        self._connection = connection
        self.number = 0
        self.admitted = False
        self.returning_as: str | None = None
        """A guest's code typed in the lobby, under which the session is to start again."""
        self.environment: dict[str, str] = {}
        self.settings = Settings()
        self.has_terminal = False
        self.size = (80, 24)
        """As the client states it, which may be over the limit."""
        self.keys = Allowance(self.limits.input_rate, self.limits.input_rate * _TYPE_AHEAD_SECONDS)
        self.on_resize: Callable[[], None] | None = None
        self.ended = asyncio.Event()
        """Set when whatever runs in the session should wind up."""
        self.farewell: Problem | None = None
        self.nodes: WeakSet[DOMNode] = WeakSet()
        """Its app, and every screen and widget of that which is still in memory."""
        self._command = ""
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._reader: Reader | None = None
        self._pastes = PasteSplitter()
        self._early: list[str | Paste] = []
        self._at_eof = self._held = False
        self._last_input = time.monotonic()
        self._idle_timer: asyncio.TimerHandle | None = None

    @property
    def t(self) -> Translator:
        return words(language_of(self.settings, self.environment))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()
        if self._idle_timer:
            self._idle_timer.cancel()
        self._connection.session_closed(self)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.has_terminal = True
        self.environment["TERM"] = term_type[:64]
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = (width or 80, height or 24)
        if self.on_resize:
            self.on_resize()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = command
        return True

    def session_started(self) -> None:
        given = self._channel.get_environment_bytes()
        for name in _PASSED_ON:
            if value := given.get(name.encode()):
                self.environment[name] = value[:64].decode("ascii", "replace")
        self.server.run_session(self, self._command)

    def admit(self, person: Person) -> None:
        self.person, self.arrival = person, self.login.arrival
        self.settings = self.lobby.people.settings(person)
        self.admitted = True
        self._connection.await_session()
        if not self._idle_timer:
            self._check_idle()

    def keep_open(self) -> None:
        """Lift the limit on idle time, for a command that is meant to wait."""
        if self._idle_timer:
            self._idle_timer.cancel()

    def _check_idle(self) -> None:
        left = self._last_input + self.limits.idle_time - time.monotonic()
        if left > 0:
            self._idle_timer = asyncio.get_running_loop().call_later(left, self._check_idle)
        else:
            self.end(Problem("ssh.refused.idle", seconds=self.limits.idle_time))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._last_input = time.monotonic()
        was_pasting = self._pastes.pasting
        for piece in self._pastes.feed(self._decode(data)):
            self._pass_on(piece)
        if was_pasting or self._pastes.pasting:
            self._slow_paste(len(data))

    def _slow_paste(self, size: int) -> None:
        """Hanging up on a long paste would send the rest of it to the person's own shell."""
        self._connection.excuse(size + _PACKET_OVERHEAD)
        self._channel.pause_reading()
        pause = max(size / _PASTE_RATE, _LEAST_PAUSE)
        asyncio.get_running_loop().call_later(pause, lambda: self.hold_input(self._held))

    def eof_received(self) -> bool:
        self._at_eof = True
        self._pass_on("")
        return True

    def _pass_on(self, text: str | Paste) -> None:
        if self._reader is None:
            self._early.append(text)
            self.hold_input(True)
            return
        try:
            self._reader(text)
        except Exception:
            _log.exception("the input of %s could not be handled", self.person.nickname)
            self.end(Problem("ssh.crashed"))

    def read_with(self, reader: Reader | None) -> None:
        """Send input to `reader`, beginning with what was typed ahead. An empty text ends it."""
        self._reader = reader
        early, self._early = self._early, []
        for piece in filter(None, early):
            self._pass_on(piece)
        if reader and self._at_eof:
            self._pass_on("")
        elif reader:
            self.hold_input(False)

    def hold_input(self, held: bool) -> None:
        """While it is held, SSH's flow control makes the client wait."""
        self._held = held
        (self._channel.pause_reading if held else self._channel.resume_reading)()

    def write(self, data: bytes, error: bool = False) -> None:
        if self._channel.is_closing():
            return
        if (
            self._channel.get_write_buffer_size() + self._connection.unsent
            > self.limits.backlog * 1024
        ):
            self._connection.hang_up(Problem("ssh.refused.not_reading"))
            return
        self._channel.write(data, asyncssh.EXTENDED_DATA_STDERR if error else None)

    def print(self, text: str = "", end: str = "\n", error: bool = False) -> None:
        """As on a real terminal, errors are not kept apart when there is one."""
        text += end
        if self.has_terminal:
            text, error = text.replace("\n", "\r\n"), False
        self.write(text.encode(errors="replace"), error)

    def end(self, why: Problem | None = None) -> None:
        if not self.ended.is_set():
            self.farewell = why
            self.ended.set()

    async def until_ended(
        self, work: Coroutine[Any, Any, None], wind_up: Callable[[], object] | None = None
    ) -> None:
        """Do the work. If the session ends first, `wind_up` asks it to stop, or it is cancelled."""
        working, ended = asyncio.create_task(work), asyncio.create_task(self.ended.wait())
        try:
            await asyncio.wait([working, ended], return_when=asyncio.FIRST_COMPLETED)
            if wind_up and not working.done():
                wind_up()
                await asyncio.wait([working], timeout=_WIND_UP_SECONDS)
        finally:
            ended.cancel()
            working.cancel()
        await asyncio.wait([working], timeout=_WIND_UP_SECONDS)
        if working.done() and not working.cancelled():
            working.result()

    def exit(self, status: int) -> None:
        self.admitted = False
        self._channel.exit(status)
        self._connection.await_session()
