"""Line mode on this process's own input and output."""

import asyncio
import shutil
import signal
import sys
from contextlib import closing

from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table
from rftg_tui.plain.console import Console
from rftg_tui.plain.game import Ending, LineGame
from rftg_tui.plain.lessons import take_lessons
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.settings.preferences import Settings
from rftg_tui.system.storage import decode_text
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.punctuation import speaks_utf8

_INTERRUPTED = 130


class _Standard:
    """Reading blocks the loop, which is harmless: no bot is thinking while a person is asked."""

    interrupted = False

    async def read_line(self) -> str | None:
        if sys.stdin is None:
            return None
        # asyncio's own handler would only take effect once the read had returned.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            data = sys.stdin.buffer.readline()
        except KeyboardInterrupt:
            self.interrupted = True
            return None
        except OSError:
            return None
        finally:
            signal.signal(signal.SIGINT, handler)
        if not data:
            return None
        try:
            return data.decode(sys.stdin.encoding).removeprefix("\ufeff")
        except UnicodeDecodeError:
            return decode_text(data)

    def write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()


async def _play(table: Table, console: Console, save: SaveFile | None) -> Ending:
    live = LiveTable(table)
    game = LineGame(live, table.people, console, problem=lambda: save.problem if save else None)
    live.start()
    try:
        return await game.run()
    finally:
        live.stop()
        console.close()


def _console(terminal: _Standard, t: Translator, settings: Settings) -> Console:
    size, on_screen = shutil.get_terminal_size(), sys.stdout.isatty()
    return Console(
        terminal,
        t,
        ascii_only=settings.symbols == "ascii" or not speaks_utf8(sys.stdout),
        width=size.columns if on_screen else 0,
        height=size.lines if on_screen else 0,
        echo=not (on_screen and sys.stdin and sys.stdin.isatty()),
    )


def learn_plain(names: list[str], t: Translator, settings: Settings) -> bool:
    """Take the tutorial, and say whether it was finished."""

    async def learn() -> bool:
        with closing(_console(_Standard(), t, settings)) as console:
            return await take_lessons(names, console)

    return asyncio.run(learn())


def play_plain(
    table: Table, t: Translator, *, save: SaveFile | None = None, settings: Settings | None = None
) -> int:
    """Play the table's people until the game or the input ends. Returns the exit status."""
    settings = settings or Settings()
    table.follow_settings(table.people, settings)
    terminal = _Standard()
    console = _console(terminal, t, settings)
    try:
        asyncio.run(_play(table, console, save))
    except KeyboardInterrupt:
        terminal.interrupted = True
    console.width = 0
    if save and not save.saved:
        console.say(save.problem.describe(t) if save.problem else t("plain.not_saved"))
        return 1
    if save:
        console.say(t("plain.saved_over" if table.over else "plain.saved", file=save.path))
    return _INTERRUPTED if terminal.interrupted else 0
