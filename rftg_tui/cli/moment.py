"""The options with which `inspect` and `replay` choose a moment and a point of view."""

import argparse
from pathlib import Path

from rftg_core.record import Record
from rftg_core.view import REFEREE
from rftg_tui.saves.opening import Opened, open_game
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import at


def add_moment_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_inspect.file"))
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--round", metavar="N", type=int, help=t("cmd_inspect.round"))
    when.add_argument("--move", metavar="N", type=int, help=t("cmd_inspect.move"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_inspect.seat"))


def _seat(record: Record, given: str | None) -> int:
    if given is None:
        return REFEREE
    from rftg_tui.orders.addressing import seat_named

    return seat_named(given, record.names)


def _count(record: Record, args: argparse.Namespace) -> int | None:
    if args.round is not None:
        count = record.round_start(args.round)
        if count is None and record.state.step == "setup":
            raise Problem("cmd_inspect.no_rounds")
        if count is None:
            first = record.state_at(0).round
            last = record.state.round
            raise Problem("cmd_inspect.no_such_round", n=args.round, first=first, last=last)
        return count
    if args.move is not None and not 0 <= args.move <= len(record):
        raise Problem("cmd_inspect.no_such_move", n=args.move, last=len(record))
    return None if args.move is None else int(args.move)


def open_moment(args: argparse.Namespace) -> tuple[Opened, int, int | None]:
    """The game as far as it is intact, whose eyes to see it with, and after how many moves."""
    opened = open_game(args.file, salvage=True)
    record = opened.table.record
    if opened.damage and args.seat is not None:
        opened.damage = opened.damage.discreetly()
    try:
        seat = _seat(record, args.seat)
    except Problem as problem:
        raise at(opened.source, problem) from problem
    try:
        return opened, seat, _count(record, args)
    except Problem as problem:
        raise opened.damage or at(opened.source, problem) from problem
