"""`rftg seat`: hand a seat to a bot, give it back, pass it to a new player, or resign it."""

import argparse
from pathlib import Path

from rftg_core.bots import LEVELS
from rftg_tui.cli.output import print_after_saving
from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.saves.opening import print_warnings
from rftg_tui.text.catalogue import Problem, Translator

_MOST_ROUNDS = 99


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("seat", metavar="N|NAME", help=t("cmd_seat.seat"))
    to = parser.add_mutually_exclusive_group(required=True)
    to.add_argument(
        "--bot", metavar="LEVEL", choices=LEVELS, type=str.lower, help=t("cmd_seat.bot")
    )
    to.add_argument("--back", action="store_true", help=t("cmd_seat.back"))
    to.add_argument("--player", metavar="NAME", help=t("cmd_seat.player"))
    to.add_argument("--resign", action="store_true", help=t("cmd_seat.resign"))
    parser.add_argument("--rounds", metavar="N", type=int, help=t("cmd_seat.rounds"))
    add_practice_option(parser, t)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import hand_over_seat

    unseal_or_refuse(args, t)
    if args.rounds is not None and not (args.bot and 1 <= args.rounds <= _MOST_ROUNDS):
        raise Problem("cmd_seat.bad_rounds", limit=_MOST_ROUNDS)
    if args.player is not None and not args.player.strip():
        raise Problem("cmd_seat.no_name")
    done = hand_over_seat(
        args.file, args.seat, args.bot, args.rounds or 0, args.player or "", args.resign
    )
    print_warnings(done.opened, t)
    print_after_saving(done.told.describe(t))
    return 0
