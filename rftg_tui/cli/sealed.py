"""`--practice`, without which no command shows or helps an unfinished rated game."""

import argparse
from pathlib import Path

from rftg_tui.cli.output import print_aside
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import Damage, Opened, open_game, print_warnings
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import at


def add_practice_option(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--practice", action="store_true", help=t("record.sealed.flag"))


def refusal(table: Table) -> Problem:
    from rftg_tui.record.sealed import price_of_unsealing

    return Problem("record.sealed.needs_flag", price=price_of_unsealing(table))


def unseal_or_refuse(args: argparse.Namespace, t: Translator) -> None:
    """Whatever else is wrong with the file is left for the command to tell."""
    path = Path(args.file)
    try:
        opened = open_game(path) if path.is_file() else None
    except (Problem, OSError):
        return
    if not (opened and opened.is_sealed):
        return
    if not args.practice:
        raise at(opened.source, refusal(opened.table))
    from rftg_tui.record.sealed import unseal_file

    if done := unseal_file(path):
        print_aside(done, t)


def open_for_coach(args: argparse.Namespace, t: Translator) -> Opened:
    """Nothing that is said of the file tells a secret."""
    unseal_or_refuse(args, t)
    try:
        opened = open_game(args.file)
    except Damage as damage:
        raise damage.discreetly() from None
    opened.check_not_sealed()
    print_warnings(opened, t, discreet=True)
    return opened
