"""A console on this process's own input and output."""

import asyncio
import os
import shutil
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, TypeVar

from rftg_tui.plain.console import MAX_LINE, Console
from rftg_tui.settings.preferences import Settings
from rftg_tui.system.reading import EndlessLine, decode_text, read_line
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.punctuation import speaks_utf8

if TYPE_CHECKING:
    from rftg_tui.plain.editor import LineEditor

_Result = TypeVar("_Result")
# A character takes four bytes at most, so a line that is cut here is still seen to be too long.
_MAX_LINE_BYTES = 4 * (MAX_LINE + 3)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


class _Pipe:
    """Whole lines, from a pipe or a dumb terminal.

    Reading blocks the loop, which is harmless: no bot is thinking while a person is asked.
    """

    interrupted = False

    async def read_line(self) -> str | None:
        if sys.stdin is None:
            return None
        # asyncio's own handler would only take effect once the read had returned.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            data = read_line(sys.stdin.buffer, _MAX_LINE_BYTES)
        except EndlessLine:
            raise Problem("files.endless_line") from None
        except KeyboardInterrupt:
            self.interrupted = True
            return None
        except OSError:
            return None
        finally:
            signal.signal(signal.SIGINT, handler)
        return decode_text(data) if data else None

    def write(self, text: str) -> None:
        _write(text)


class Stdio:
    def __init__(self, t: Translator, settings: Settings) -> None:
        self._t = t
        self._ascii_only = settings.symbols == "ascii" or not speaks_utf8(sys.stdout)
        self.status = 0
        """For the process to exit with: not 0 after Ctrl+C or a signal."""

    def run(self, talk: Callable[[Console], Awaitable[_Result]]) -> _Result | None:
        """Hold a conversation on the console. None if it was stopped."""

        async def main() -> _Result:
            with self._console() as console:
                return await talk(console)

        try:
            return asyncio.run(main())
        except (KeyboardInterrupt, asyncio.CancelledError):
            self.status = self.status or 128 + signal.SIGINT
            return None

    def say(self, line: str) -> None:
        """One unbroken line, after the conversation."""
        Console(_Pipe(), self._t, ascii_only=self._ascii_only).say(line)

    @contextmanager
    def _console(self) -> Iterator[Console]:
        size = shutil.get_terminal_size()
        on_screen = sys.stdout.isatty()
        with ExitStack() as stack:
            editor = stack.enter_context(self._editor()) if has_terminal() else None
            terminal = editor or _Pipe()
            console = Console(
                terminal,
                self._t,
                ascii_only=self._ascii_only,
                width=size.columns if on_screen else 0,
                height=size.lines if on_screen else 0,
                echo=not (on_screen and sys.stdin and sys.stdin.isatty()),
                # The classic console of Windows would print the escape codes.
                erase=editor.erase if editor and sys.platform != "win32" else None,
            )
            yield stack.enter_context(closing(console))
        if terminal.interrupted:
            self.status = 128 + signal.SIGINT

    @contextmanager
    def _editor(self) -> Iterator["LineEditor"]:
        from prompt_toolkit.input import create_input
        from prompt_toolkit.keys import Keys

        from rftg_tui.plain.editor import LineEditor

        keyboard = create_input()
        editor = LineEditor(_write, lambda: shutil.get_terminal_size().columns)

        task = asyncio.current_task()
        assert task

        def stop(number: int) -> None:
            """At once, even if no line is being read because bots are playing."""
            self.status = 128 + number
            _write("\n")
            task.cancel()

        def read() -> None:
            keys = keyboard.read_keys()
            pressed = {key.key for key in keys}
            if Keys.ControlC in pressed:
                stop(signal.SIGINT)
            else:
                editor.press(keys)
            if Keys.ControlZ in pressed and sys.platform != "win32":
                with keyboard.cooked_mode():
                    os.kill(0, signal.SIGTSTP)
                editor.write("\n> ")
            if keyboard.closed or not sys.stdin.isatty():
                editor.end()

        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop, signal.SIGTERM)
        with keyboard.raw_mode(), keyboard.attach(read):
            yield editor
