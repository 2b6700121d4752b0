"""`rftg gm`: the game master's screen."""

import argparse
from pathlib import Path

from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.system.terminal import has_terminal
from rftg_tui.text.catalogue import Problem, Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    add_practice_option(parser, t)


def run_gm(path: Path, args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.cli.launch import launch
    from rftg_tui.saves.opening import open_game

    opened = open_game(path)
    opened.check_not_sealed()
    notices = [warning.describe(t) for warning in opened.warnings]
    if not has_terminal():
        raise Problem("cmd_gm.needs_terminal")
    from rftg_tui.ui.screens.gm import GmScreen

    return launch(lambda: GmScreen(path), args, t, notices)


def run(args: argparse.Namespace, t: Translator) -> int:
    unseal_or_refuse(args, t)
    return run_gm(args.file, args, t)
