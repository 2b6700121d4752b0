"""`rftg move`: enter moves, or a pasted post."""

import argparse
import sys
from pathlib import Path

from rftg_tui.cli.output import print_after_saving
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    # Before Python 3.13, `*` would take no moves that come after an option.
    moves = parser.add_argument(
        "moves", metavar="MOVE", nargs="+", default=[], help=t("cmd_move.moves")
    )
    moves.required = False
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_move.seat"))
    parser.add_argument("--skip-prose", action="store_true", help=t("cmd_move.skip_prose"))
    parser.usage = "%(prog)s [-h] [--lang {en,ru}] FILE [--seat N|NAME] [--skip-prose] [MOVE ...]"


def _pasted(t: Translator) -> str:
    from rftg_tui.orders.reading import MAX_POST
    from rftg_tui.system.storage import decode_text

    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(t("cmd_move.paste"), file=sys.stderr)
    return decode_text(sys.stdin.buffer.read(4 * MAX_POST + 8))


def _post(moves: list[str], t: Translator) -> str:
    if moves in ([], ["-"]):
        return _pasted(t)
    # Single words are one move typed without quotes.
    return (" " if all(len(move.split()) == 1 for move in moves) else "\n").join(moves)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import enter_post
    from rftg_tui.saves.opening import print_warnings

    done = enter_post(args.file, _post(args.moves, t), args.seat, args.skip_prose)
    print_warnings(done.opened, t)
    print_after_saving(done.told.describe(t))
    return 0
