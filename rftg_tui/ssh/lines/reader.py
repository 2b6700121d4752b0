"""Lines from a session: what a terminal device would do, as the server has none."""

import asyncio
import re
from collections import deque

from rich.cells import cell_len

from rftg_tui.ssh.transport.paste import Paste
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.safe import printable

MAX_LINE = 400
_LINES_AHEAD = 50
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.|.)?")
_INTERRUPT, _END_OF_INPUT, _ERASE_LINE = "\x03", "\x04", "\x15"


class LineReader:
    """Input from a pipe is held back, never dropped, to keep it within the limit."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines: deque[str] = deque()
        self._typed = ""
        self._after_return = False
        self._ended = False
        self._arrived = asyncio.Event()
        session.read_with(self._read)

    def write(self, text: str) -> None:
        """What was half typed when news came follows the prompt again."""
        retyped = self._typed if self._session.has_terminal and text[-1:] != "\n" else ""
        self._session.print(text + retyped, end="")

    def _echo(self, text: str) -> None:
        if self._session.has_terminal and text:
            self._session.print(text, end="")

    def _read(self, text: str | Paste) -> None:
        if isinstance(text, Paste):
            text = printable(" ".join(text.text.split())) or " "
        if not text:
            self._ended = True
            self._lines.extend([self._typed] if self._typed else [])
        self._echo("".join(map(self._take, _ESCAPE.sub("", text))))
        if len(self._lines) > _LINES_AHEAD:
            self._session.hold_input(True)
        self._arrived.set()

    def _take(self, character: str) -> str:
        """Returns what the terminal should show for it."""
        after_return, self._after_return = self._after_return, character == "\r"
        if self._ended or (character == "\n" and after_return):
            return ""
        if character in "\r\n":
            self._lines.append(self._typed)
            self._typed = ""
            return "\n"
        if character in ("\x7f", "\b", _ERASE_LINE):
            keep = 0 if character == _ERASE_LINE else max(0, len(self._typed) - 1)
            erased, self._typed = self._typed[keep:], self._typed[:keep]
            return "\b \b" * cell_len(erased)
        if character == _INTERRUPT or (character == _END_OF_INPUT and not self._typed):
            self._ended = True
        character = " " if character == "\t" else character
        if not character.isprintable() or len(self._typed) >= MAX_LINE:
            return ""
        self._typed += character
        return character

    async def read_line(self) -> str | None:
        while not self._lines:
            if self._ended:
                return None
            self._arrived.clear()
            self._session.hold_input(False)
            await self._arrived.wait()
        while not self._session.keys.take():
            await asyncio.sleep(1 / self._session.limits.input_rate)
        return self._lines.popleft()
