"""Skill over time, and where a person's points go, from the reviews of their latest games."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Final

from msgspec import Struct

from rftg_core.coach.themes import Theme, theme_of
from rftg_core.engine import TASK_OF
from rftg_tui.game.study import Study
from rftg_tui.game.table import Table
from rftg_tui.record.tally import PersonTally, PlayedGame
from rftg_tui.saves.opening import open_if_whole

_LATEST: Final = 30
_REVIEWED_UNASKED: Final = 10
_DECISIONS_A_GAME: Final = 50


class GameSkill(Struct):
    id: str
    date: str
    points_lost: float
    """A decision."""


class Skill(Struct):
    games: list[GameSkill]
    """The oldest first."""
    by_decision: dict[str, float]
    by_theme: dict[Theme, float]
    """Both in points lost a game, the most first."""
    unreviewed: int
    """Of the last few games."""

    @property
    def weakest(self) -> Theme | None:
        """Of the themes that the collection has puzzles on."""
        return next((theme for theme in self.by_theme if theme != "dice"), None)


def _games(tally: PersonTally, count: int) -> Iterator[tuple[PlayedGame, Table]]:
    for game in [game for game in tally.played if game.file][-count:]:
        opened = open_if_whole(game.file or "")
        if opened and game.seat <= len(opened.table.seats):
            yield game, opened.table


def skill_of(tally: PersonTally, study: Study) -> Skill:
    """From the reviews that are kept."""
    games = []
    whole_games = 0.0
    by_decision: defaultdict[str, float] = defaultdict(float)
    by_theme: defaultdict[Theme, float] = defaultdict(float)
    reviews = [(g, study.kept_review(table, g.seat - 1)) for g, table in _games(tally, _LATEST)]
    for game, review in reviews:
        if review and review.decisions:
            grades = [decision.grade for decision in review.decisions]
            games.append(GameSkill(game.id, game.date, round(fmean(g.loss for g in grades), 3)))
            # A game that was given up early would pass for one with few points lost.
            whole_games += min(1, len(grades) / _DECISIONS_A_GAME) if game.resigned else 1
            for grade in (grade for grade in grades if grade.loss):
                by_decision[TASK_OF[type(grade.played.move)]] += grade.loss
                by_theme[theme_of(grade)] += grade.loss
    kinds = sorted(by_decision, key=lambda kind: -by_decision[kind])
    themes = sorted(by_theme, key=lambda theme: -by_theme[theme])
    return Skill(
        games=games,
        by_decision={kind: round(by_decision[kind] / whole_games, 2) for kind in kinds},
        by_theme={theme: round(by_theme[theme] / whole_games, 2) for theme in themes},
        unreviewed=sum(review is None for _, review in reviews[-_REVIEWED_UNASKED:]),
    )


async def review_one_more(tally: PersonTally, study: Study) -> bool:
    """The latest game that has no review. Says whether that left one more review kept."""
    for game, table in reversed(list(_games(tally, _REVIEWED_UNASKED))):
        if study.kept_review(table, game.seat - 1) is None:
            await study.review(table, game.seat - 1)
            return study.kept_review(table, game.seat - 1) is not None
    return False
