"""`rftg record`: wins and best scores in the games finished here."""

import argparse
from collections.abc import Iterator

from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.results import results
from rftg_tui.saves.tally import Tally, best_text, sections, tallies, wins_text
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import shown


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--json", action="store_true", help=t("cmd_record.json"))


def _lines(t: Translator, tally: Tally) -> Iterator[str]:
    yield t("record.total", name=shown(tally.name), wins=tally.wins, games=tally.games)
    for heading, rows in sections(t, tally).items():
        if rows:
            yield f"  {heading}"
            yield from (f"    {label:26}{wins_text(t, wins)}" for label, wins in rows.items())
    yield f"  {t('record.best')}"
    yield from (f"    {best.score:3}  {best_text(t, best)}" for best in tally.best_scores)


def run(args: argparse.Namespace, t: Translator) -> int:
    finished = results()
    people = tallies(finished)
    if args.json:
        print_json({"games": len(finished), "people": people})
    else:
        print("\n\n".join("\n".join(_lines(t, tally)) for tally in people) or t("record.empty"))
    return 0
