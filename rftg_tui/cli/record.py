"""`rftg record`: ratings, wins and best scores in the games finished here."""

import argparse
import asyncio
from collections.abc import Iterator

from msgspec import structs

from rftg_tui.cli.output import print_aside
from rftg_tui.record.results import read_record
from rftg_tui.record.sealed import unfinished_rated_games
from rftg_tui.record.skill import Skill, review_one_more, skill_of
from rftg_tui.record.tally import PersonTally, tallies
from rftg_tui.record.tally_text import (
    best_text,
    faction_rows,
    game_cells,
    loss_sections,
    next_text,
    rating_text,
    sections,
    total_text,
    unfinished_text,
    wins_text,
)
from rftg_tui.saves.jsontext import print_json
from rftg_tui.saves.study import home_study
from rftg_tui.system.terminal import local_terminal
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.columns import columns
from rftg_tui.text.facts import decimal
from rftg_tui.text.rating_chart import rating_chart
from rftg_tui.text.safe import printable

_LATEST = 10
_CHART = (72, 6)


def configure(parser: argparse.ArgumentParser, t: Translator) -> None:
    parser.add_argument("--all", action="store_true", help=t("cmd_record.all", n=_LATEST))
    parser.add_argument("--review", action="store_true", help=t("cmd_record.review_games"))
    parser.add_argument("--json", action="store_true", help=t("cmd_record.json"))


def _game_lines(t: Translator, tally: PersonTally, everything: bool) -> Iterator[str]:
    games = tally.played[::-1][: None if everything else _LATEST]
    yield f"  {t('record.games' if len(games) == len(tally.played) else 'cmd_record.latest')}"
    rows = [game_cells(t, game) for game in games]
    if everything:
        rows = [[*row, printable(game.file or "")] for row, game in zip(rows, games, strict=True)]
    yield from (f"    {line}" for line in columns(rows))
    if file := games[0].file:
        command = f'rftg review "{printable(file)}" --seat {games[0].seat}'
        yield f"  {t('cmd_record.review', command=command)}"


def _skill_lines(t: Translator, skill: Skill) -> Iterator[str]:
    if skill.games:
        yield f"  {t('record.skill')}"
        yield "    " + " ".join(decimal(t, game.points_lost, 2) for game in skill.games[-_LATEST:])
    for heading, losses in loss_sections(t, skill).items():
        if losses:
            yield f"  {heading}"
            yield from (f"    {label:26}{decimal(t, lost):>4}" for label, lost in losses.items())
    if theme := skill.weakest:
        yield f"  {t('cmd_record.practice', command=f'rftg practice --theme {theme}')}"
    if skill.unreviewed:
        yield f"  {t('cmd_record.unreviewed', n=skill.unreviewed)}"


def _lines(t: Translator, tally: PersonTally, skill: Skill, everything: bool) -> Iterator[str]:
    yield total_text(t, tally)
    yield f"  {rating_text(t, tally)}. {next_text(t, tally)}"
    if tally.rating_history:
        chart = rating_chart(tally.rating_history, *_CHART, blocks=local_terminal().unicode)
        yield from (f"    {label}{bars}".rstrip() for label, bars in chart)
    for heading, rows in sections(t, tally).items():
        if rows:
            yield f"  {heading}"
            yield from (f"    {label:26}{wins_text(t, wins)}" for label, wins in rows.items())
    if tally.by_faction:
        yield f"  {t('record.by_faction')}"
        yield from (f"    {line}" for line in columns(faction_rows(t, tally)))
    yield from _skill_lines(t, skill)
    if tally.best_scores:
        yield f"  {t('record.best')}"
        yield from (f"    {best.score:3}  {best_text(t, best)}" for best in tally.best_scores)
    yield from _game_lines(t, tally, everything)


def run(args: argparse.Namespace, t: Translator) -> int:
    finished, problems = read_record()
    for problem in problems:
        print_aside(problem, t)
    people = tallies(finished)
    study = home_study()
    for tally in people if args.review else ():
        while asyncio.run(review_one_more(tally, study)):
            pass
    skills = [(tally, skill_of(tally, study)) for tally in people]
    unfinished = unfinished_rated_games()
    if args.json:
        print_json(
            {
                "games": sum(result.is_counted for result in finished.values()),
                "people": [structs.asdict(tally) | {"skill": skill} for tally, skill in skills],
                "unfinished": [
                    {"file": str(path), "name": name, "opponents": opponents, "round": number}
                    for path, name, opponents, number in unfinished
                ],
            }
        )
        return 0
    told = ["\n".join(_lines(t, tally, skill, args.all)) for tally, skill in skills]
    print("\n\n".join(told) or t("record.empty"))
    if unfinished:
        lines = (f"  {unfinished_text(t, game)}" for game in unfinished)
        print(f"\n{t('record.unfinished')}", *lines, sep="\n")
    return 0
