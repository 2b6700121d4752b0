"""`rftg post`: write the game master's post, a private message, a form, or all that is due."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.forum.markup import FORMATS, Section, render
from rftg_tui.text.catalogue import Problem, Translator

if TYPE_CHECKING:
    from rftg_tui.game.table import Table


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("--round", metavar="N", type=int, help=t("cmd_post.round"))
    parser.add_argument(
        "--stage",
        choices=("reveal", "result", "recruit", "end"),
        type=str.lower,
        help=t("cmd_post.stage"),
    )
    parser.add_argument("--format", choices=FORMATS, type=str.lower, help=t("cmd_post.format"))
    parser.add_argument("--save", action="store_true", help=t("cmd_post.save"))
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_post.seat"))
    what = parser.add_mutually_exclusive_group()
    for name in ("due", "form", "awaited"):
        what.add_argument(f"--{name}", action="store_true", help=t(f"cmd_post.{name}"))
    add_practice_option(parser, t)


def _check_options(args: argparse.Namespace) -> None:
    of_the_past = args.round is not None or args.stage is not None
    for name in ("due", "awaited"):
        if getattr(args, name) and (of_the_past or args.seat is not None):
            raise Problem("cmd_post.alone", option=f"--{name}")
    if args.form and (of_the_past or args.seat is None):
        raise Problem("cmd_post.form_needs_seat")
    if args.save and not args.format:
        raise Problem("cmd_post.save_needs_format")


def _sections(args: argparse.Namespace, t: Translator, table: "Table") -> list[Section]:
    from rftg_tui.forum.form.blank import Form
    from rftg_tui.forum.posts import awaited_post, find_post, latest_post, public_post
    from rftg_tui.forum.private import private_message
    from rftg_tui.orders.addressing import seat_named

    record = table.record
    chosen = args.round is not None or args.stage is not None
    due = find_post(record, args.round, args.stage) if chosen else None
    if args.seat is not None:
        seat = seat_named(args.seat, record.names)
        if args.form:
            return [Form(t, table, seat).section()]
        return private_message(t, record, seat, due)
    if due:
        return public_post(t, table, due)
    return awaited_post(t, table) if args.awaited else latest_post(t, table)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import choose_format
    from rftg_tui.forum.private import all_due
    from rftg_tui.forum.receipt import ledger_of
    from rftg_tui.forum.report import printed
    from rftg_tui.saves.opening import open_game, print_warnings

    unseal_or_refuse(args, t)
    _check_options(args)
    opened = choose_format(args.file, args.format) if args.save else open_game(args.file)
    opened.check_not_sealed()
    print_warnings(opened, t, discreet=True)
    form = args.format or ledger_of(opened.table).format
    if args.due:
        print("\n".join(printed(all_due(t, opened.table), form)), end="")
    else:
        print(render(_sections(args, t, opened.table), form))
    return 0
