"""`rftg practice`: the puzzles that are due."""

import argparse

from rftg_core.coach.themes import THEMES
from rftg_tui.cli.launch import launch, wants_lines
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--plain", action="store_true", help=t("cmd_play.plain"))
    about = t("cmd_practice.theme", themes=", ".join(THEMES))
    parser.add_argument("--theme", metavar="THEME", choices=THEMES, type=str.lower, help=about)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.session.home import due_practice

    if not wants_lines(args):
        from rftg_tui.ui.screens.practice import PracticeScreen

        return launch(lambda: PracticeScreen(due_practice(args.theme)), args, t)
    from rftg_tui.plain.stdio import Stdio
    from rftg_tui.plain.study import practice

    stdio = Stdio(t, args.settings)
    stdio.run(lambda console: practice(console, due_practice(args.theme)))
    return stdio.status
