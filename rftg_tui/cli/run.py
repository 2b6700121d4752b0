"""`rftg run`: play scenarios and print where each ends."""

import argparse
from pathlib import Path

from msgspec import structs

from rftg_tui.cli.output import print_aside
from rftg_tui.saves.documents import Document, documents_of
from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.opening import Opened, print_warnings
from rftg_tui.saves.sheet import sheet
from rftg_tui.saves.snapshot import snapshot
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.problems import file_name


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help=t("cmd_run.files"))
    parser.add_argument("--json", action="store_true", help=t("cmd_run.json"))


def _play(document: Document, as_json: bool, t: Translator) -> None:
    opened = Opened(document)
    table = opened.table
    damage = opened.damage
    if damage and not damage.refusal:
        raise damage
    print_warnings(opened, t, discreet=opened.is_sealed)
    board = table.view(table.people[0]) if opened.is_sealed else table.state
    if as_json:
        print_json(damage.as_refusal(t) if damage else structs.asdict(snapshot(board)))
    elif damage:
        print(damage.where.describe(t), end="\n\n", flush=True)
    else:
        print(t("cmd_run.legal", file=file_name(document.source), n=len(table.record)))
        print(sheet(t, board, table.seats), end="\n\n", flush=True)


def _play_file(path: Path, as_json: bool, t: Translator) -> bool:
    """Whether all of the file could be read."""
    readable = True
    for document in documents_of(path):
        try:
            _play(document, as_json, t)
        except Problem as problem:
            readable = False
            print_aside(problem, t)
            if as_json and document.source != str(path):
                # One line of many: the results after it must keep their places.
                print_json({"error": problem.describe(t)})
    return readable


def run(args: argparse.Namespace, t: Translator) -> int:
    failures = 0
    for path in args.files:
        try:
            failures += not _play_file(path, args.json, t)
        except Problem as problem:
            failures += 1
            print_aside(problem, t)
    return 1 if failures else 0
