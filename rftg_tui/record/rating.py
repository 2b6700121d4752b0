"""A person's rating against the bots, whose own ratings are fixed by measurement."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.bots import LADDER, RATINGS, Level

# With this spread, 400 points are odds of ten to one, as on the levels' Elo scale.
_BETA = 400 / math.log(10) / math.sqrt(2)
_DRIFT_A_GAME = 20.0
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
        from openskill.models import BradleyTerryFull

        model = BradleyTerryFull(beta=_BETA, tau=_DRIFT_A_GAME)
        teams = [[model.rating(self.mu, self.sigma)]]
        teams += [[model.rating(RATINGS[level], _BOT_SIGMA)] for level, _ in bots]
        rated = model.rate(teams, ranks=[place, *(other for _, other in bots)])[0][0]
        # The model takes each bot for a duel of its own, but one lucky game wins them all.
        share = 3 / (len(bots) + 2)
        return LadderRating(
            self.mu + share * (rated.mu - self.mu), self.sigma + share * (rated.sigma - self.sigma)
        )


def suggested_level(rating: float) -> Level:
    """The level that gives the most even game."""
    return min(LADDER, key=lambda level: abs(RATINGS[level] - rating))


def winning_chance(rating: float, level: Level) -> float:
    """In a game of two."""
    return 1 / (1 + math.pow(10, (RATINGS[level] - rating) / 400))
