"""`rftg move`: enter moves, or a pasted post."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from rftg_tui.cli.output import print_after_saving
from rftg_tui.text.catalogue import Translator

if TYPE_CHECKING:
    from rftg_tui.forum.commands import Post


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    add_post_options(parser, t)
    parser.add_argument("--dry-run", action="store_true", help=t("cmd_move.dry_run"))
    parser.usage = (
        "%(prog)s [-h] [--lang {en,ru}] FILE [--seat N|NAME] [--skip-prose] [--dry-run] [MOVE ...]"
    )


def add_post_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    # Before Python 3.13, `*` would take no moves that come after an option.
    moves = parser.add_argument(
        "moves", metavar="MOVE", nargs="+", default=[], help=t("cmd_move.moves")
    )
    moves.required = False
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_move.seat"))
    parser.add_argument("--skip-prose", action="store_true", help=t("cmd_move.skip_prose"))


def _pasted(t: Translator) -> str:
    from rftg_tui.orders.reading import MAX_POST
    from rftg_tui.system.reading import decode_text

    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(t("cmd_move.paste"), file=sys.stderr)
    return decode_text(sys.stdin.buffer.read(4 * MAX_POST + 8))


def _text(moves: list[str], t: Translator) -> str:
    if moves in ([], ["-"]):
        return _pasted(t)
    # Single words are one move typed without quotes.
    return (" " if all(len(move.split()) == 1 for move in moves) else "\n").join(moves)


def post_from(args: argparse.Namespace, t: Translator) -> "Post":
    """The post that the options of `add_post_options` give."""
    from rftg_tui.forum.commands import Post

    return Post(_text(args.moves, t), args.seat, args.skip_prose)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import enter_post
    from rftg_tui.saves.opening import print_warnings

    done = enter_post(args.file, post_from(args, t), save=not args.dry_run)
    print_warnings(done.opened, t)
    if args.dry_run:
        print(done.told.describe(t), t("cmd_move.not_saved"), sep="\n")
    else:
        print_after_saving(done.told.describe(t))
    return 0
