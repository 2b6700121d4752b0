"""`rftg play`: straight to the table."""

import argparse
from pathlib import Path

from rftg_tui.cli.launch import add_game_options, play_saved
from rftg_tui.game.seating import read_faction, read_home
from rftg_tui.record.last_table import remember_table
from rftg_tui.record.results import name_on_record
from rftg_tui.session.home import new_game
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    add_game_options(parser, t)
    parser.add_argument("--faction", metavar="NAME", help=t("cmd_play.faction"))
    parser.add_argument("--home", metavar="NAME", help=t("cmd_play.home"))
    parser.add_argument("--save", metavar="FILE", type=Path, help=t("cmd_play.save"))
    parser.add_argument("--plain", action="store_true", help=t("cmd_play.plain"))


def run(args: argparse.Namespace, t: Translator) -> int:
    own_name = name_on_record(t, args.settings)
    if not args.seats or (len(args.seats) == 1 and args.seats[0][0] != "human"):
        args.seats = [("human", own_name), *args.seats]
    if len(args.seats) == 1:
        args.seats = [*args.seats, ("normal", "")]
    sitting = new_game(
        t,
        args.seats,
        draw=args.draw,
        seed=args.seed,
        faction=None if args.faction is None else read_faction(t, args.faction),
        home=None if args.home is None else read_home(t, args.home),
        path=args.save,
    )
    if sitting.seats:
        remember_table(args.seats, args.draw, own_name)
    return play_saved(sitting, args, t)
