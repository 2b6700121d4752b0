"""`rftg tutorial`: the lessons, and then a first game."""

import argparse

from rftg_tui.cli.launch import launch, play_saved
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--plain", action="store_true", help=t("cmd_play.plain"))


def run(args: argparse.Namespace, t: Translator) -> int:
    if has_terminal() and not args.plain:
        from rftg_tui.ui.screens.tutorial import TutorialScreen

        return launch(TutorialScreen, args, t)
    from rftg_tui.game.seats import seat_names
    from rftg_tui.plain.local import learn_plain
    from rftg_tui.record.results import name_on_record
    from rftg_tui.session.home import first_game

    names = seat_names(t, [name_on_record(t, args.settings), ""])
    if not learn_plain(names, t, args.settings):
        return 0
    return play_saved(first_game(t, args.settings), args, t)
