"""Editing a line, with history, on a terminal that sends every key.

prompt_toolkit reads the keys and edits the text. Its own drawing erases parts of the screen, so
the line is drawn here instead, with nothing but text and backspaces.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Final

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import _IS_PREFIX_OF_LONGER_MATCH_CACHE, Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.utils import get_cwidth

from rftg_tui.plain.console import MAX_LINE
from rftg_tui.text.safe import printable

_MAX_HISTORY: Final = 100
_MAX_TYPED_AHEAD: Final = 16_000
_MAX_PREFIXES: Final = 2000
_PIECE: Final = 256
_NARROWEST: Final = 12
# The scrollback goes last, because some terminals clear the screen by moving it there.
_ERASE_ALL: Final = "\x1b[H\x1b[2J\x1b[3J"
_PASTE_END: Final = "\x1b[201~"
# Other keys would complete, search, repeat or record, none of which could be seen here.
_EDITING_KEYS: Final = frozenset(
    (
        *("left", "right", "up", "down", "home", "end", "delete", "c-left", "c-right"),
        *(f"c-{letter}" for letter in "abdefhknptuwy"),
    )
)
_AFTER_ESCAPE: Final = frozenset(("b", "d", "f", "c-h"))


class LineEditor:
    """A console's terminal. `send` takes text with `\\n` for line ends; `columns` is its width.

    It uses no signals or globals, so one event loop can run many.
    """

    def __init__(self, send: Callable[[str], None], columns: Callable[[], int]) -> None:
        self._send = send
        self._columns = columns
        self.interrupted = False
        """Whether Ctrl+C ended the input."""
        self._ended = False
        self._keys: deque[KeyPress] = deque()
        self._arrived = asyncio.Event()
        self._parser = Vt100Parser(lambda key: self.press([key]))
        self._fed_since_key = 0
        self._tail = ""
        self._history: deque[str] = deque(maxlen=_MAX_HISTORY)
        self._buffer = Buffer(multiline=False)
        layout = Layout(Window(BufferControl(self._buffer)))
        self._app: Application[None] = Application(layout, input=DummyInput(), output=DummyOutput())
        self._app.timeoutlen = None  # type: ignore[assignment]
        self._previous = ""
        self._reading = False
        self._prompt = ""
        self._first = 0
        """Where the visible part of a line that is too long for the screen begins."""
        self._shown = ""
        self._cursor = 0

    def feed(self, text: str) -> None:
        """Take what a VT100 terminal has sent."""
        for start in range(0, len(text), _PIECE):
            piece = text[start : start + _PIECE]
            recent = self._tail + piece
            self._tail = recent[-len(_PASTE_END) :]
            if self._fed_since_key > 2 * MAX_LINE:
                # The parser would hold all of a paste. Only its end is still of interest.
                piece = "".join(recent.partition(_PASTE_END)[1:])
            self._fed_since_key += len(piece)
            self._parser.feed(piece)
            # The parser remembers every prefix that it has seen, in any session.
            if len(_IS_PREFIX_OF_LONGER_MATCH_CACHE) > _MAX_PREFIXES:
                _IS_PREFIX_OF_LONGER_MATCH_CACHE.clear()

    def press(self, keys: Iterable[KeyPress]) -> None:
        self._fed_since_key = 0
        for key in keys:
            if len(self._keys) < _MAX_TYPED_AHEAD:
                self._keys.append(key)
        self._arrived.set()

    def end(self) -> None:
        """No more keys will come."""
        self._ended = True
        self._arrived.set()

    def erase(self) -> None:
        """Clear the screen, its scrollback, and all that a key could bring back."""
        self._send(_ERASE_ALL)
        self._history.clear()
        self._app.clipboard = InMemoryClipboard()

    def write(self, text: str) -> None:
        """A half-typed line stays where it is, and is written again after the next prompt."""
        self._send(text)
        self._prompt = (self._prompt + text).rpartition("\n")[2]
        self._shown = ""
        self._cursor = 0
        if self._reading and self._prompt:
            self._draw()

    async def read_line(self) -> str | None:
        with set_app(self._app):
            self._buffer.history = InMemoryHistory(list(self._history))
            self._buffer.reset()
            self._buffer.load_history_if_not_yet_loaded()
        # The buffer loads its history in a task.
        await asyncio.sleep(0)
        self._reading = True
        self._first = 0
        try:
            return await self._edit()
        finally:
            self._reading = False

    async def wait_for_input(self) -> None:
        self._arrived.clear()
        await self._arrived.wait()

    async def _edit(self) -> str | None:
        while not self.interrupted:
            while not self._keys:
                self._draw()
                if self._ended:
                    return None
                await self.wait_for_input()
            key = self._keys.popleft()
            name = key.key.value if isinstance(key.key, Keys) else key.key
            previous = self._previous
            self._previous = name
            if name == "c-m" or (name == "c-j" and previous != "c-m"):
                return self._accept()
            if name == "c-d" and not self._buffer.text:
                break
            self.interrupted = name == "c-c"
            with set_app(self._app):
                self._apply(key, name, previous == "escape")
        return None

    def _apply(self, key: KeyPress, name: str, escaped: bool) -> None:
        buffer = self._buffer
        processor = self._app.key_processor
        if escaped and name in _AFTER_ESCAPE:
            processor.feed_multiple([KeyPress(Keys.Escape), key])
        elif name in _EDITING_KEYS:
            processor.feed(key)
        elif key.key == Keys.BracketedPaste:
            buffer.insert_text(printable(" ".join(key.data[:MAX_LINE].split())))
        elif len(name) == 1 and name.isprintable():
            buffer.insert_text(name)
        processor.process_keys()
        if len(buffer.text) > MAX_LINE:
            cursor = min(buffer.cursor_position, MAX_LINE)
            buffer.document = Document(buffer.text[:MAX_LINE], cursor)

    def _accept(self) -> str:
        line = self._buffer.text
        self._show(line, len(line))
        self._reading = False
        self.write("\n")
        if line.strip() and line not in list(self._history)[-1:]:
            self._history.append(line)
        return line

    def _draw(self) -> None:
        """Backspace cannot go up a row, so a long line slides sideways within one."""
        columns = max(self._columns(), _NARROWEST + len("> ") + 1)
        room = columns - 1 - get_cwidth(self._prompt) % columns
        text = self._buffer.text
        cursor = self._buffer.cursor_position
        if room < _NARROWEST and get_cwidth(text) > room:
            self.write("\n> ")
            return
        if cursor <= self._first:
            self._first = max(0, cursor - room // 2)
        while get_cwidth(text[self._first : cursor]) > room:
            self._first += room // 4
        visible = text[self._first : self._first + max(room, cursor - self._first)]
        while get_cwidth(visible) > room:
            visible = visible[:-1]
        self._show(visible, cursor - self._first)

    def _show(self, text: str, cursor: int) -> None:
        """Send the least that turns what is shown into `text`, with the cursor in its place."""
        shown = self._shown
        same = len(list(takewhile(bool, map(str.__eq__, shown, text))))
        start = min(self._cursor, cursor if text == shown else same)
        sent = "\b" * get_cwidth(shown[start : self._cursor])
        if text == shown:
            sent += text[start:cursor]
        else:
            blanks = max(0, get_cwidth(shown) - get_cwidth(text))
            sent += text[start:] + " " * blanks + "\b" * (blanks + get_cwidth(text[cursor:]))
        self._shown = text
        self._cursor = cursor
        if sent:
            self._send(sent)
