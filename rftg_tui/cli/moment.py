"""The options with which `inspect` and `replay` choose a moment and a point of view."""

import argparse
from pathlib import Path

from rftg_core.record import Record
from rftg_core.view import REFEREE
from rftg_tui.cli.sealed import add_practice_option, refusal, unseal_or_refuse
from rftg_tui.saves.opening import Opened, open_game
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import at


def add_moment_options(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_inspect.file"))
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--round", metavar="N", type=int, help=t("cmd_inspect.round"))
    when.add_argument("--move", metavar="N", type=int, help=t("cmd_inspect.move"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_inspect.seat"))
    add_practice_option(parser, t)


def _seat(opened: Opened, given: str | None) -> int:
    """A sealed game is seen only as its player sees it."""
    table = opened.table
    if given is None:
        return table.people[0] if opened.is_sealed else REFEREE
    from rftg_tui.orders.addressing import seat_named

    seat = seat_named(given, table.record.names)
    if opened.is_sealed and seat not in table.people:
        raise refusal(table)
    return seat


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


def open_moment(args: argparse.Namespace, t: Translator) -> tuple[Opened, int, int | None]:
    """The game as far as it is intact, whose eyes to see it with, and after how many moves."""
    if args.practice:
        unseal_or_refuse(args, t)
    opened = open_game(args.file, salvage=True)
    record = opened.table.record
    if opened.damage and (args.seat is not None or opened.is_sealed):
        opened.damage = opened.damage.discreetly()
    try:
        seat = _seat(opened, args.seat)
    except Problem as problem:
        raise at(opened.source, problem) from problem
    try:
        return opened, seat, _count(record, args)
    except Problem as problem:
        raise opened.damage or at(opened.source, problem) from problem
