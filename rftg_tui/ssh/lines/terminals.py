"""A session as line mode's terminal: an edited line for a person, whole lines from a pipe."""

import asyncio
import re
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rftg_tui.plain.console import MAX_LINE, Console
from rftg_tui.plain.editor import LineEditor
from rftg_tui.ssh.transport.paste import END, START, Paste
from rftg_tui.ssh.transport.session import Session
from rftg_tui.system.terminal import terminal_from
from rftg_tui.text.safe import printable

_PIECE = re.compile(r"[^\r\n]{0,63}(?:\r\n?|\n|[^\r\n])")
_PIECES_AHEAD = 50
_CHARACTERS_A_KEY = 16
_MARK_PASTES, _DO_NOT_MARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"


class _Input:
    """Input in small pieces. It is held back, never dropped, to keep it within the limit."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pieces: deque[str | Paste] = deque()
        self._arrived = asyncio.Event()
        session.read_with(self._add)

    def _add(self, text: str | Paste) -> None:
        self._pieces += _PIECE.findall(text) if text and isinstance(text, str) else [text]
        if len(self._pieces) > _PIECES_AHEAD:
            self._session.hold_input(True)
        self._arrived.set()

    async def next(self) -> str | Paste:
        """At most one line. An empty text is the end of input."""
        while not self._pieces:
            self._arrived.clear()
            self._session.hold_input(False)
            await self._arrived.wait()
        piece = self._pieces[0]
        if piece == "":
            return piece
        cost = 1 if isinstance(piece, Paste) else max(1, len(piece) / _CHARACTERS_A_KEY)
        while not self._session.keys.take(cost):
            await asyncio.sleep(1 / self._session.limits.input_rate)
        return self._pieces.popleft()


class _Pipe:
    def __init__(self, session: Session) -> None:
        self._session, self._input = session, _Input(session)
        self._after_return = False

    def write(self, text: str) -> None:
        self._session.print(text, end="")

    async def read_line(self) -> str | None:
        line = ""
        while piece := await self._input.next():
            text = " ".join(piece.text.split()) if isinstance(piece, Paste) else piece
            after_return, self._after_return = self._after_return, text.endswith("\r")
            line = (line + printable(text.rstrip("\r\n")))[:MAX_LINE]
            if text.endswith(("\r", "\n")) and not (after_return and text == "\n"):
                return line.removeprefix("\ufeff")
        return line or None


class _Keyboard:
    def __init__(self, session: Session) -> None:
        self._input = _Input(session)
        self._editor = LineEditor(lambda text: session.print(text, end=""), lambda: _width(session))

    def write(self, text: str) -> None:
        self._editor.write(text)

    async def read_line(self) -> str | None:
        feeding = asyncio.create_task(self._feed())
        try:
            return await self._editor.read_line()
        finally:
            feeding.cancel()

    async def _feed(self) -> None:
        while piece := await self._input.next():
            self._editor.feed(START + piece.text + END if isinstance(piece, Paste) else piece)
            await asyncio.sleep(0)
        self._editor.end()


def _width(session: Session) -> int:
    return min(session.size[0], session.limits.size[0])


@contextmanager
def open_console(session: Session) -> Iterator[Console]:
    unicode = terminal_from(session.environment, unicode_by_default=True).unicode
    console = Console(
        _Keyboard(session) if session.has_terminal else _Pipe(session),
        session.t,
        ascii_only=session.settings.symbols == "ascii" or not unicode,
        width=_width(session) if session.has_terminal else 0,
        echo=not session.has_terminal,
    )
    marks_pastes = session.has_terminal and session.environment["TERM"] != "dumb"
    if marks_pastes:
        session.print(_MARK_PASTES, end="")
    try:
        with closing(console):
            yield console
    finally:
        session.read_with(None)
        if marks_pastes:
            session.print(_DO_NOT_MARK_PASTES, end="")
