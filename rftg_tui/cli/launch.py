"""What the commands that start a game, or open the app, share."""

import argparse
import gc
import os
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from rftg_tui.cli.output import GoOnInLines
from rftg_tui.settings.storing import SettingsStore
from rftg_tui.system import folders, storage
from rftg_tui.system.terminal import has_terminal, local_terminal
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import printable

if TYPE_CHECKING:
    from textual.screen import Screen

    from rftg_tui.game.table import Table
    from rftg_tui.session.home import HomeSitting

_OBJECTS_A_COLLECTION = 50_000
_SECONDS_TO_LOAD = 1


class _AddSeats(argparse.Action):
    """Both flags add to one list, so that seats keep the order in which they were given."""

    def __call__(self, parser: Any, args: Any, values: Any, option_string: Any = None) -> None:
        seats = [("human", value) if self.const else (value, "") for value in values]
        args.seats = [*args.seats, *seats]


def add_game_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    from rftg_core.bots import LEVELS

    seats: dict[str, Any] = {"action": _AddSeats, "dest": "seats", "nargs": "+", "default": []}
    parser.add_argument("--human", metavar="NAME", const=True, help=t("cmd_play.human"), **seats)
    levels = t("cmd_play.bot", levels=t("names.levels"))
    parser.add_argument(
        "--bot", metavar="LEVEL", choices=LEVELS, type=str.lower, help=levels, **seats
    )
    parser.add_argument("--seed", metavar="N", help=t("cmd_play.seed"))
    draws = ("d55", "bag")
    parser.add_argument(
        "--draw", choices=draws, default="d55", type=str.lower, help=t("cmd_play.draw")
    )


def table_from(
    args: argparse.Namespace, t: Translator, dice: Literal["auto", "manual"] = "auto"
) -> "Table":
    """A new table, not yet advanced, from the options of `add_game_options`."""
    from rftg_tui.game.seating import new_table
    from rftg_tui.game.table import Options

    return new_table(t, args.seats, args.seed, Options(args.draw, dice))


def _put_off_collecting() -> None:
    """Garbage collections find nothing while the app loads, and would take a tenth of the start."""

    def resume() -> None:
        gc.freeze()
        gc.set_threshold(_OBJECTS_A_COLLECTION)

    gc.set_threshold(0)
    timer = threading.Timer(_SECONDS_TO_LOAD, resume)
    timer.daemon = True
    timer.start()


def launch(
    first: "Callable[[], Screen[Any]]",
    args: argparse.Namespace,
    t: Translator,
    notices: Sequence[str] = (),
) -> int:
    """Run the app, starting at the screen that `first` makes."""
    if not has_terminal():
        raise Problem("cli.needs_terminal")
    storage.sweep_drafts(folders.home(), depth=1)
    _put_off_collecting()
    # Textual waits this many milliseconds after Escape, and takes a key within them for Alt.
    os.environ.setdefault("ESCDELAY", "30")
    from rftg_tui.ui.app import RftgApp
    from rftg_tui.ui.lifetime import run_in_terminal

    notices = [*(problem.describe(t) for problem in args.settings_problems), *notices]
    app = RftgApp(
        first,
        args.settings,
        t.language,
        local_terminal(),
        store_settings=SettingsStore(args.settings).store,
        notices=notices,
    )
    status = run_in_terminal(app)
    if app.lines_command is not None:
        raise GoOnInLines(app.lines_command, app.t)
    return status


def wants_lines(args: argparse.Namespace) -> bool:
    return args.plain or not has_terminal()


def play_saved(
    sitting: "HomeSitting", args: argparse.Namespace, t: Translator, notices: Sequence[str] = ()
) -> int:
    """Play a game that is being saved: at the table, or in line mode where that is wanted."""
    if wants_lines(args):
        from rftg_tui.plain.local import play_plain

        storage.sweep_drafts(folders.home(), depth=1)
        for notice in notices:
            print(f"rftg: {notice}", file=sys.stderr)
        return play_plain(sitting, t, args.settings)
    from rftg_tui.ui.screens.local import LocalTableScreen

    status = launch(lambda: LocalTableScreen(sitting), args, t, notices)
    if sitting.saved and not sitting.over:
        print(t("cli.saved", file=printable(str(sitting.path))))
    return status
