"""The review of a game for one seat: its small steps, and what their findings add up to.

Grades and the chart get only what the seat knew. Once the game is over, the account of it is made
with everything face up.
"""

from collections.abc import Iterable
from math import fsum, sqrt
from statistics import fmean, stdev
from typing import Final, NamedTuple

from rftg_core.bots import Level
from rftg_core.coach.account import Account, Finding, account_of, swings_of
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.findings import LUCK_SOURCES, Decision, LuckSource, RoundChances, Swing

_FEWEST_FOR_A_LEVEL: Final = 10
_MOST_LOST: Final = 2.0
"""In points. Beyond this, the size of an error says more of the position than of the player."""
_RANGE: Final = 1.3
"""In standard errors, which holds four games in five."""
_TURNING_POINTS: Final = 3
_LEAST_TURN: Final = 0.05


class Review(NamedTuple):
    seat: int
    rounds: list[RoundChances]
    """The chances that the seat could see as each round began, and then the result, if any."""
    decisions: list[Decision]
    swings: list[Swing]
    account: Account | None = None
    """Of a finished game."""

    @property
    def points_lost(self) -> float:
        """The mean for a decision."""
        losses = [decision.grade.loss for decision in self.decisions]
        return round(fsum(losses) / len(losses), 4) if losses else 0.0

    @property
    def luck(self) -> float:
        return round(fsum(self.luck_by_source.values()), 4)

    @property
    def luck_by_source(self) -> dict[LuckSource, float]:
        found = {s: [one.chance for one in self.swings if one.cause == s] for s in LUCK_SOURCES}
        return {source: round(fsum(chances), 4) for source, chances in found.items() if chances}

    @property
    def turning_points(self) -> list[Swing]:
        """The greatest swings, whoever caused them, in the order of play."""
        large = [swing for swing in self.swings if abs(swing.chance) >= _LEAST_TURN]
        largest = sorted(large, key=lambda swing: -abs(swing.chance))[:_TURNING_POINTS]
        return sorted(largest, key=lambda swing: swing.count)

    @property
    def telling_losses(self) -> list[float]:
        return [min(decision.grade.loss, _MOST_LOST) for decision in self.decisions]

    def _level_at(self, errors: float) -> Level | None:
        losses = self.telling_losses
        if len(losses) < _FEWEST_FOR_A_LEVEL:
            return None
        seats = len(self.rounds[0].chances) if self.rounds else 2
        lost = fmean(losses) + errors * stdev(losses) / sqrt(len(losses))
        lost /= (seats / 2) ** CALIBRATION.seats_power
        levels = CALIBRATION.points_lost
        return min(levels, key=lambda level: abs(levels[level] - lost))

    @property
    def level(self) -> Level | None:
        """The level of the ladder whose losses are most like these, given enough decisions."""
        return self._level_at(0)

    @property
    def level_range(self) -> tuple[Level, Level] | None:
        """The weakest and the strongest that this one game cannot tell from it."""
        weakest = self._level_at(_RANGE)
        strongest = self._level_at(-_RANGE)
        return (weakest, strongest) if weakest and strongest else None


def review_of(seat: int, findings: Iterable[Finding]) -> Review:
    """The review so far, from the findings of its first steps or of all."""
    found = list(findings)
    rounds = [one for one in found if isinstance(one, RoundChances)]
    decisions = [one for one in found if isinstance(one, Decision)]
    swings = swings_of(seat, found)
    return Review(seat, rounds, decisions, swings, account_of(seat, found, swings))
