"""`rftg move`: enter moves, or a pasted post."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from rftg_tui.cli.output import print_after_saving
from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import at, cause_of
from rftg_tui.text.safe import shown

if TYPE_CHECKING:
    from rftg_tui.forum.entering import Post

_FILE_NAME = re.compile(r"\S+\.[A-Za-z]{2,6}")
_LINES = re.compile(r"([1-9][0-9]{0,5})(?:[-–]([0-9]{1,6}))?")


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    add_post_options(parser, t)
    parser.add_argument("--dry-run", action="store_true", help=t("cmd_move.dry_run"))
    parser.usage = (
        "%(prog)s [-h] [--lang {en,ru}] FILE [--seat N|NAME] [--talk LINES] [--dry-run]"
        " [POST | MOVE ...]"
    )
    add_practice_option(parser, t)


def add_post_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    # Before Python 3.13, `*` would take no moves that come after an option.
    moves = parser.add_argument(
        "moves", metavar="MOVE", nargs="+", default=[], help=t("cmd_move.moves")
    )
    moves.required = False
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_move.seat"))
    parser.add_argument(
        "--talk", metavar="LINES", action="append", default=[], help=t("cmd_move.talk")
    )


def _read(file: BinaryIO) -> str:
    from rftg_tui.orders.reading import MAX_POST
    from rftg_tui.system.reading import decode_text

    return decode_text(file.read(4 * MAX_POST + 8))


def _pasted(t: Translator) -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print(t("cmd_move.paste"), file=sys.stderr)
    return _read(sys.stdin.buffer)


def _post_in(name: str) -> str:
    try:
        with Path(name).open("rb") as file:
            return _read(file)
    except OSError as error:
        raise at(name, cause_of(error)) from error


def _text(moves: list[str], t: Translator) -> str:
    if moves in ([], ["-"]):
        return _pasted(t)
    # Unlike `Path.exists`, this takes a long order for no file, and not for an error.
    is_file = os.path.exists(moves[0])  # noqa: PTH110
    if len(moves) == 1 and (is_file or _FILE_NAME.fullmatch(moves[0])):
        return _post_in(moves[0])
    # Single words are one move typed without quotes.
    return (" " if all(len(move.split()) == 1 for move in moves) else "\n").join(moves)


def _line_numbers(options: list[str]) -> frozenset[int]:
    """Such as `1,4-6`."""
    numbers: set[int] = set()
    for item in " ".join(options).replace(",", " ").split():
        found = _LINES.fullmatch(item)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not span:
            raise Problem("cmd_move.bad_talk", word=shown(item))
        numbers.update(span)
    return frozenset(numbers)


def post_from(args: argparse.Namespace, t: Translator) -> "Post":
    """The post that the options of `add_post_options` give."""
    from rftg_tui.forum.entering import Post

    talk = _line_numbers(args.talk)
    return Post(_text(args.moves, t), args.seat, talk)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import enter_post
    from rftg_tui.saves.opening import print_warnings

    unseal_or_refuse(args, t)
    done = enter_post(args.file, post_from(args, t), save=not args.dry_run)
    print_warnings(done.opened, t)
    if args.dry_run:
        print(done.told.describe(t), t("cmd_move.not_saved"), sep="\n")
    else:
        print_after_saving(done.told.describe(t))
    return 0
