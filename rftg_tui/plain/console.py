"""Paragraphs out and lines in, over any terminal."""

import asyncio
import textwrap
from collections.abc import Callable
from typing import Final, Protocol

from rftg_tui.text.catalogue import Translator
from rftg_tui.text.punctuation import plain_punctuation
from rftg_tui.text.safe import printable

MAX_LINE: Final = 1000


class LineTerminal(Protocol):
    async def read_line(self) -> str | None:
        """The next line, or None at the end of input."""

    def write(self, text: str) -> None: ...


class Woken(Exception):
    """Something happened before the answer came. The line being typed goes to the next `ask`."""


class Console:
    """`width` 0 leaves lines whole. `echo` repeats each line read, where no terminal shows it.

    Secrets are hidden by `height` blank lines, and then by `erase` where the terminal has one.
    """

    def __init__(
        self,
        terminal: LineTerminal,
        t: Translator,
        *,
        ascii_only: bool = False,
        width: int = 0,
        height: int = 0,
        echo: bool = False,
        erase: Callable[[], None] | None = None,
    ) -> None:
        self.terminal = terminal
        self.t = t
        self.width = width
        self.height = height
        self._echo = echo
        self._erase = erase
        # English needs nothing beyond ASCII, which every screen reader knows how to say.
        self._ascii = ascii_only or t.language == "en"
        self._reading: asyncio.Task[str | None] | None = None
        self._asking = ""
        self._open_prompt = ""

    def _fitted(self, line: str) -> str:
        line = printable(plain_punctuation(line) if self._ascii else line.replace("·", "-"))
        if not self.width or len(line) < self.width:
            return line
        indent = " " * (len(line) - len(line.lstrip()) + 3) if line[0] == " " else ""
        return textwrap.fill(line, max(self.width - 1, 20), subsequent_indent=indent)

    def say(self, *lines: str) -> None:
        """Write lines. If a question is being asked, its prompt follows them again."""
        if lines:
            text = "".join(f"{self._fitted(part)}\n" for part in "\n".join(lines).split("\n"))
            self.terminal.write(f"\n{text}" if self._open_prompt else text)
            self._open_prompt = ""
            self._prompt(self._asking)

    def hide_secrets(self) -> None:
        self.say(*[""] * max(self.height, 1))
        if self._erase:
            self._erase()

    def _prompt(self, prompt: str) -> None:
        if prompt and prompt != self._open_prompt:
            text = self._fitted(prompt)
            self.terminal.write(f"\n{text}" if self._open_prompt else text)
            self._open_prompt = prompt

    async def ask(self, prompt: str, wake: asyncio.Event | None = None) -> str | None:
        """The next line, or None at the end of input. Raises `Woken` if `wake` is set first."""
        while True:
            line = await self._next_line(prompt, wake)
            if line is None:
                return None
            if len(line.rstrip("\r\n")) <= MAX_LINE:
                return line.strip()
            self.say(self.t("plain.long_line", limit=MAX_LINE))

    async def _next_line(self, prompt: str, wake: asyncio.Event | None) -> str | None:
        self._asking = prompt
        self._prompt(prompt)
        reading = self._reading or asyncio.create_task(self.terminal.read_line())
        self._reading = reading
        waking = asyncio.create_task((wake or asyncio.Event()).wait())
        try:
            await asyncio.wait([reading, waking], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._asking = ""
            waking.cancel()
        if not reading.done():
            raise Woken
        self._reading = None
        self._open_prompt = ""
        line = reading.result()
        if line is None or self._echo:
            self.terminal.write(printable((line or "").strip()[:200]) + "\n")
        return line

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
            self._reading = None
