"""A session as line mode's terminal: an edited line for a person, whole lines from a pipe."""

import asyncio
import re
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rftg_tui.plain.console import MAX_LINE, Console
from rftg_tui.plain.editor import LineEditor
from rftg_tui.session.club_settings import ClubSettings
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.ssh.transport.paste import END, START, Paste
from rftg_tui.system.terminal import terminal_from
from rftg_tui.text.safe import printable

_PIECE = re.compile(r"[^\r\n]{0,63}(?:\r\n?|\n|[^\r\n])")
_PIECES_AHEAD = 50
_CHARACTERS_A_KEY = 16
_MARK_PASTES = "\x1b[?2004h"
_DO_NOT_MARK_PASTES = "\x1b[?2004l"


class _Input:
    """Input in small pieces. It is held back, never dropped, to keep it within the limit."""

    def __init__(self, channel: SshChannel) -> None:
        self._channel = channel
        self._pieces: deque[str | Paste] = deque()
        self._arrived = asyncio.Event()
        channel.read_with(self._add)

    def _add(self, text: str | Paste) -> None:
        self._pieces += _PIECE.findall(text) if text and isinstance(text, str) else [text]
        if len(self._pieces) > _PIECES_AHEAD:
            self._channel.hold_input(True)
        self._arrived.set()

    async def next(self) -> str | Paste:
        """At most one line. An empty text is the end of input."""
        while not self._pieces:
            self._arrived.clear()
            self._channel.hold_input(False)
            await self._arrived.wait()
        piece = self._pieces[0]
        if piece == "":
            return piece
        cost = 1 if isinstance(piece, Paste) else max(1, len(piece) / _CHARACTERS_A_KEY)
        while not self._channel.keys.take(cost):
            await asyncio.sleep(1 / self._channel.limits.input_rate)
        return self._pieces.popleft()


class _Pipe:
    def __init__(self, channel: SshChannel) -> None:
        self._channel = channel
        self._input = _Input(channel)
        self._after_return = False

    def write(self, text: str) -> None:
        self._channel.print(text, end="")

    async def read_line(self) -> str | None:
        line = ""
        while piece := await self._input.next():
            text = " ".join(piece.text.split()) if isinstance(piece, Paste) else piece
            after_return = self._after_return
            self._after_return = text.endswith("\r")
            line = (line + printable(text.rstrip("\r\n")))[: MAX_LINE + 1]
            if text.endswith(("\r", "\n")) and not (after_return and text == "\n"):
                return line.removeprefix("\ufeff")
        return line or None


class _Keyboard(LineEditor):
    def __init__(self, channel: SshChannel) -> None:
        super().__init__(lambda text: channel.print(text, end=""), lambda: channel.allowed_size[0])
        self._input = _Input(channel)

    async def wait_for_input(self) -> None:
        if piece := await self._input.next():
            self.feed(START + piece.text + END if isinstance(piece, Paste) else piece)
        else:
            self.end()
        # Other sessions get their turn between pieces.
        await asyncio.sleep(0)


@contextmanager
def open_console(channel: SshChannel, settings: ClubSettings) -> Iterator[Console]:
    unicode = terminal_from(channel.environment, unicode_by_default=True).unicode
    console = Console(
        _Keyboard(channel) if channel.has_terminal else _Pipe(channel),
        settings.t,
        ascii_only=settings.current.symbols == "ascii" or not unicode,
        width=channel.allowed_size[0] if channel.has_terminal else 0,
        echo=not channel.has_terminal,
    )
    if channel.has_screen:
        channel.print(_MARK_PASTES, end="")
    try:
        with closing(console):
            yield console
    finally:
        channel.read_with(None)
        if channel.has_screen:
            channel.print(_DO_NOT_MARK_PASTES, end="")
