"""A person's rating against the bots, whose own ratings are fixed by measurement."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.bots import LADDER, RATINGS, Level
from rftg_tui.game.rating import Rival, Strength, after_game

_SETTLED_BELOW = 180.0
_BOT_SIGMA = 1.0


class LadderRating(NamedTuple):
    """By default a newcomer's: near the foot of the ladder, and very uncertain."""

    mu: float = RATINGS[LADDER[0]] + 50
    sigma: float = 300.0

    @property
    def provisional(self) -> bool:
        return self.sigma >= _SETTLED_BELOW

    def after(self, place: int, bots: Sequence[tuple[Level, int]]) -> "LadderRating":
        """The rating after a game, given each bot's level and place."""
        rivals = [Rival(Strength(RATINGS[level], _BOT_SIGMA), other) for level, other in bots]
        return LadderRating(*after_game(Strength(*self), place, rivals))

    def as_it_stood(self, chance: float, bots: Sequence[tuple[Level, float]]) -> "LadderRating":
        """The rating after a game that was cut short, given everyone's chance by the coach.

        The coach takes all players for equals. Unless their ratings are put back in, an even
        position against a far stronger bot would be a way up the ladder.
        """
        rivals = []
        for level, its in bots:
            expected = winning_chance(self.mu, level)
            own = expected * chance
            share = own / (own + (1 - expected) * its) if own else 0.0
            rivals.append(Rival(Strength(RATINGS[level], _BOT_SIGMA), 0, score=share))
        return LadderRating(*after_game(Strength(*self), 0, rivals))


def suggested_level(rating: float) -> Level:
    """The level that gives the most even game."""
    return min(LADDER, key=lambda level: abs(RATINGS[level] - rating))


def winning_chance(rating: float, level: Level) -> float:
    """In a game of two."""
    return 1 / (1 + math.pow(10, (RATINGS[level] - rating) / 400))
