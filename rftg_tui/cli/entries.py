"""`rftg entries`: list what the game master has entered, or print one entry's post."""

import argparse
from pathlib import Path

from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("number", metavar="N", type=int, nargs="?", help=t("cmd_entries.number"))


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.amending import entry_author, entry_summary, journal, numbered, post_of
    from rftg_tui.saves.opening import open_game, print_warnings
    from rftg_tui.text.safe import printable

    opened = open_game(args.file)
    print_warnings(opened, t)
    entries = journal(opened.table)
    if args.number is not None:
        entry = numbered(entries, args.number)
        print("\n".join(map(printable, post_of(entry).splitlines())) or entry_summary(t, entry))
        return 0
    for number, entry in enumerate(entries.made + entries.waiting, 1):
        if number == len(entries.made) + 1:
            print(t("forum.entries.waiting"))
        name = entry_author(t, opened.table, entry)
        text = entry_summary(t, entry)
        print(t("forum.entries.line", n=number, round=entry.round, name=name, text=text))
    if not (entries.made or entries.waiting):
        print(t("forum.entries.none"))
    return 0
