"""`rftg undo`: take back the last entry."""

import argparse
from pathlib import Path

from rftg_tui.cli.output import print_after_saving
from rftg_tui.cli.sealed import add_practice_option, unseal_or_refuse
from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    add_practice_option(parser, t)


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.commands import undo_entry
    from rftg_tui.saves.opening import print_warnings

    unseal_or_refuse(args, t)
    done = undo_entry(args.file)
    print_warnings(done.opened, t)
    print_after_saving(done.told.describe(t))
    return 0
