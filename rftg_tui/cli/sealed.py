"""`--practice`, without which no command shows or helps an unfinished rated game."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import at

if TYPE_CHECKING:
    from rftg_tui.game.table import Table


def add_practice_option(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--practice", action="store_true", help=t("record.sealed.flag"))


def refusal(table: "Table", key: str = "record.sealed.needs_flag") -> Problem:
    from rftg_tui.record.sealed import price_of_unsealing

    return Problem(key, price=price_of_unsealing(table))


def unseal_or_refuse(args: argparse.Namespace, t: Translator) -> None:
    """Whatever else is wrong with the file is left for the command to tell."""
    from rftg_tui.saves.autosave import editing
    from rftg_tui.saves.opening import open_game

    path = Path(args.file)
    try:
        opened = open_game(path) if path.is_file() else None
    except (Problem, OSError):
        return
    if not (opened and opened.is_sealed):
        return
    if not args.practice:
        raise at(str(path), refusal(opened.table))
    from rftg_tui.record.sealed import unseal

    with editing(path) as opened:
        done = unseal(opened.table)
    print(f"rftg: {done.describe(t)}", file=sys.stderr)
