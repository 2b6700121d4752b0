"""`rftg amend`: replace an old entry, and have the later ones entered again."""

import argparse
from pathlib import Path

from rftg_tui.cli.move import add_post_options, post_from
from rftg_tui.cli.output import print_after_saving
from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.text.catalogue import Problem, Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("number", metavar="N", type=int, help=t("cmd_amend.number"))
    add_post_options(parser, t)
    parser.add_argument("--drop", action="store_true", help=t("cmd_amend.drop"))
    parser.add_argument("--save", action="store_true", help=t("cmd_amend.save"))
    parser.usage = (
        "%(prog)s [-h] [--lang {en,ru}] FILE N [--seat N|NAME] [--talk LINES] [--drop] [--save]"
        " [--practice] [POST | MOVE ...]"
    )
    add_practice_option(parser, t)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import amend_entry
    from rftg_tui.saves.opening import print_warnings

    unseal_or_refuse(args, t)
    if args.drop and args.moves:
        raise Problem("cmd_amend.drop_alone")
    done = amend_entry(args.file, args.number, None if args.drop else post_from(args, t), args.save)
    print_warnings(done.opened, t)
    if args.save:
        print_after_saving(done.told.describe(t))
    else:
        print(done.told.describe(t), t("cmd_amend.not_saved"), sep="\n")
    return 0
