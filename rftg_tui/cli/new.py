"""`rftg new`: start a game to be run from the shell."""

import argparse
from pathlib import Path

from rftg_tui.cli.launch import add_game_options, table_from
from rftg_tui.cli.output import print_after_saving
from rftg_tui.forum.markup import FORMATS
from rftg_tui.text.catalogue import Problem, Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_new.file"))
    add_game_options(parser, t)
    parser.add_argument(
        "--dice",
        choices=("manual", "auto"),
        default="manual",
        type=str.lower,
        help=t("cmd_new.dice"),
    )
    parser.add_argument("--open", action="store_true", help=t("cmd_new.open"))
    parser.add_argument(
        "--format", choices=FORMATS, default="text", type=str.lower, help=t("cmd_new.format")
    )


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.report import awaited
    from rftg_tui.game.ledger import Ledger
    from rftg_tui.orders.phrasing import what_is_legal
    from rftg_tui.saves.autosave import write_new
    from rftg_tui.text.safe import printable

    if not any(player_kind == "human" for player_kind, _ in args.seats):
        raise Problem("cmd_new.needs_people")
    table = table_from(args, t, args.dice)
    ledger = Ledger(open=args.open, format=args.format)
    table.ledger = None if ledger == Ledger() else ledger
    if len(table.people) == 1 and args.dice == "auto":
        # The game master sees all, so it must not count as a rated game against bots.
        table.practice = table.practice or "forum"
    table.run_bots()
    write_new(args.file, table)
    lines = [t("cmd_new.started", file=printable(str(args.file)))]
    lines += [t("forum.due.all"), awaited(t, table)]
    if args.dice == "manual":
        lines.append(what_is_legal(table.state, table.state.awaiting[0]).describe(t))
    print_after_saving("\n".join(lines))
    return 0
