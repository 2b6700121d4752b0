"""One SSH channel: a visitor's terminal or command, within the server's limits."""

import asyncio
import codecs
import logging
import time
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Protocol, TypeAlias

import asyncssh

from rftg_tui.club.host.limits import Allowance, Limits
from rftg_tui.ssh.transport.paste import Paste, PasteSplitter
from rftg_tui.text.catalogue import Problem

_PASSED_ON = ("LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "COLORTERM", "NO_COLOR")
_TYPE_AHEAD_SECONDS = 5
_WIND_UP_SECONDS = 2
_PASTE_RATE = 1_000_000
"""Bytes a second."""
_LEAST_PAUSE = 0.001
_PACKET_OVERHEAD = 100
_log = logging.getLogger(__name__)
Reader: TypeAlias = Callable[[str | Paste], None]


class Carrier(Protocol):
    """What a channel needs of its connection."""

    @property
    def unsent(self) -> int: ...
    def hang_up(self, why: Problem) -> None: ...
    def excuse(self, size: int) -> None: ...
    def await_session(self) -> None: ...
    def channel_started(self, channel: "SshChannel", command: str) -> None: ...
    def channel_closed(self, channel: "SshChannel") -> None: ...


class SshChannel(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: Carrier, limits: Limits) -> None:
        self.limits = limits
        self._connection = connection
        self.admitted = False
        self.environment: dict[str, str] = {}
        self.has_terminal = False
        self.size = (80, 24)
        """As the client states it, which may be over the limit."""
        self.keys = Allowance(limits.input_rate, limits.input_rate * _TYPE_AHEAD_SECONDS)
        self.on_resize: Callable[[], None] | None = None
        self.ended = asyncio.Event()
        """Set when whatever runs on the channel should wind up."""
        self.farewell: Problem | None = None
        self._command = ""
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._reader: Reader | None = None
        self._pastes = PasteSplitter()
        self._early: list[str | Paste] = []
        self._at_eof = False
        self._held = False
        self._last_input = time.monotonic()
        self._idle_timer: asyncio.TimerHandle | None = None

    @property
    def has_screen(self) -> bool:
        return self.has_terminal and self.environment["TERM"] != "dumb"

    @property
    def allowed_size(self) -> tuple[int, int]:
        width, height = self.size
        widest, tallest = self.limits.size
        return min(width, widest), min(height, tallest)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()
        if self._idle_timer:
            self._idle_timer.cancel()
        self._connection.channel_closed(self)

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
        self._connection.channel_started(self, self._command)

    def admit(self) -> None:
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
            _log.exception("a session's input could not be handled")
            self.end(Problem("ssh.crashed"))

    def read_with(self, reader: Reader | None) -> None:
        """Send input to `reader`, beginning with what was typed ahead. An empty text ends it."""
        self._reader = reader
        early = self._early
        self._early = []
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
            text = text.replace("\n", "\r\n")
            error = False
        self.write(text.encode(errors="replace"), error)

    def end(self, why: Problem | None = None) -> None:
        if not self.ended.is_set():
            self.farewell = why
            self.ended.set()

    async def until_ended(
        self, work: Coroutine[Any, Any, None], wind_up: Callable[[], object] | None = None
    ) -> None:
        """Do the work. If the session ends first, `wind_up` asks it to stop, or it is cancelled."""
        working = asyncio.create_task(work)
        ended = asyncio.create_task(self.ended.wait())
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
