"""`rftg post`: write the game master's post, or a player's private message."""

import argparse
from pathlib import Path

from rftg_tui.forum.markup import FORMATS, render
from rftg_tui.text.catalogue import Problem, Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("--round", metavar="N", type=int, help=t("cmd_post.round"))
    parser.add_argument(
        "--stage",
        choices=("reveal", "result", "recruit", "end"),
        type=str.lower,
        help=t("cmd_post.stage"),
    )
    parser.add_argument(
        "--format", choices=FORMATS, default="text", type=str.lower, help=t("cmd_post.format")
    )
    parser.add_argument("--seat", metavar="N|NAME", help=t("cmd_post.seat"))
    parser.add_argument("--awaited", action="store_true", help=t("cmd_post.awaited"))


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.posts import awaited_post, find_post, is_open, latest_post, public_post
    from rftg_tui.forum.private import private_message
    from rftg_tui.orders.addressing import seat_named
    from rftg_tui.saves.opening import open_game, print_warnings

    opened = open_game(args.file)
    print_warnings(opened, t, discreet=True)
    record = opened.table.record
    chosen = args.round is not None or args.stage is not None
    if args.awaited and (chosen or args.seat is not None):
        raise Problem("cmd_post.awaited_alone")
    due = find_post(record, args.round, args.stage) if chosen else None
    if args.seat is not None:
        sections = private_message(t, record, seat_named(args.seat, record.names), due)
    elif due:
        sections = public_post(t, record, due, is_open(opened.table))
    else:
        sections = (awaited_post if args.awaited else latest_post)(t, opened.table)
    print(render(sections, args.format))
    return 0
