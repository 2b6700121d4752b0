"""`rftg play`: straight to the table."""

import argparse
from pathlib import Path

from rftg_tui.cli.launch import add_game_options, play_saved, table_from
from rftg_tui.game.seating import choose_start, read_faction, read_home
from rftg_tui.record.last_table import remember_table
from rftg_tui.record.results import name_on_record
from rftg_tui.record.saving import RecordedSave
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
    table = table_from(args, t)
    faction = None if args.faction is None else read_faction(t, args.faction)
    choose_start(table, faction, None if args.home is None else read_home(t, args.home))
    save = RecordedSave.create(table, args.save)
    if table.people:
        remember_table(args.seats, args.draw, own_name)
    return play_saved(save, args, t)
