"""`rftg entries`: list what the game master has entered, or print one entry's post."""

import argparse
from pathlib import Path

from rftg_tui.text.catalogue import Translator


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=t("cmd_move.file"))
    parser.add_argument("number", metavar="N", type=int, nargs="?", help=t("cmd_entries.number"))


def run(args: argparse.Namespace, t: Translator) -> int:
    from rftg_tui.forum.journal import entry_views, numbered
    from rftg_tui.saves.opening import open_game, print_warnings
    from rftg_tui.text.safe import printable

    opened = open_game(args.file)
    print_warnings(opened, t)
    entries = entry_views(t, opened.table)
    if args.number is not None:
        entry = numbered(entries, args.number)
        print("\n".join(map(printable, entry.post.text.splitlines())) or entry.summary)
        return 0
    waiting = [entry for entry in entries if entry.is_waiting]
    for entry in entries:
        if entry in waiting[:1]:
            print(t("forum.entries.waiting"))
        print(
            t(
                "forum.entries.line",
                n=entry.number,
                round=entry.round,
                name=entry.author,
                text=entry.summary,
            )
        )
    if not entries:
        print(t("forum.entries.none"))
    return 0
