"""`rftg tutorial`: the lessons, and then a first game."""

import argparse
from functools import partial

from rftg_tui.cli.launch import launch, play_saved, wants_lines
from rftg_tui.settings.storing import SettingsStore
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--plain", action="store_true", help=t("cmd_play.plain"))


def run(args: argparse.Namespace, t: Translator) -> int:
    if not wants_lines(args):
        from rftg_tui.ui.screens.tutorial import TutorialScreen

        return launch(TutorialScreen, args, t)
    from rftg_tui.game.seats import seat_names
    from rftg_tui.plain.lessons import take_lessons
    from rftg_tui.plain.stdio import Stdio
    from rftg_tui.record.results import name_on_record
    from rftg_tui.session.home import first_game

    names = seat_names(t, [name_on_record(t, args.settings), ""])
    store = partial(SettingsStore(args.settings).store, args.settings)
    stdio = Stdio(t, args.settings)
    if not stdio.run(lambda console: take_lessons(names, console, args.settings, store)):
        return 0
    return play_saved(first_game(t, args.settings), args, t)
