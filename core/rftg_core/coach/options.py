"""A seat's best answers with calibrated figures. Every hint and grade comes from this search."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final, NamedTuple

from rftg_core.bots.search.deliberation import SURELY, TOP_EFFORT, Deliberation, Effort
from rftg_core.bots.search.last_round import Verdict
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.weighing import Weighed
from rftg_core.coach.calibration import CALIBRATION, Moment
from rftg_core.coach.findings import DIGITS
from rftg_core.moves import Done, Move
from rftg_core.scoring import ending, rivals_of
from rftg_core.state import MIN_PLAYERS, Board
from rftg_core.view import View

EFFORT: Final = TOP_EFFORT._replace(least_batches=3, most_work=16_000, precision=0.008)
"""As `expert`'s, but it goes on until the chances are known, and not just their order."""
_LEAST: Final = 10.0**-DIGITS
_CERTAIN: Final = {Verdict.WON: 1.0, Verdict.LOSING: _LEAST, Verdict.LOST: 0.0}


class Option(NamedTuple):
    weighed: Weighed
    chance: float
    error: float
    lead: float
    is_certain: bool

    @property
    def move(self) -> Move:
        return self.weighed.move

    @property
    def rank(self) -> tuple[float, float, bool]:
        return self.chance, self.lead, isinstance(self.move, Done)

    def sure_loss(self, better: "Option") -> tuple[float, float]:
        """The chance and the lead that it loses at the least, given the search's error."""
        chance_error, lead_error = better.weighed.errors_against(self.weighed)
        found = better.weighed.chance - self.weighed.chance
        if self.is_certain or better.is_certain:
            doubt = SURELY * (self.error + better.error)
        elif found > 0:
            doubt = SURELY * chance_error * (better.chance - self.chance) / found
        else:
            doubt = 1.0
        lead = better.lead - self.lead - SURELY * lead_error
        return max(0.0, better.chance - self.chance - doubt), max(0.0, lead)


def moment_of(view: View, best: Weighed) -> Moment:
    last = fsum(f.share for f in best.futures() if ending(Board(list(f.players)))) > 0.5
    if view.step == "assign":
        return "last_layout" if last else "layout"
    return "last_move" if last else "move"


class Options:
    """Its figures depend on the position alone, and not on which move is asked about."""

    def __init__(self, view: View, seed: int = 0, effort: Effort = EFFORT) -> None:
        self._seats = max(MIN_PLAYERS, 1 + len(rivals_of(view, view.seat)))
        self._deliberation = Deliberation(shipped_network(), view, Random(seed), effort)
        found = self._deliberation.ranked
        self.moment = moment_of(view, found[0])
        self.ranked = sorted(map(self._option, found), key=lambda one: one.rank, reverse=True)

    def of(self, moves: Sequence[Move]) -> Option:
        return self._option(self._deliberation.weigh(tuple(moves)))

    def _calibrated(self, chance: float) -> float:
        corrected = CALIBRATION.chances[self.moment].of(chance, self._seats)
        return min(max(corrected, 2 * _LEAST), 1 - _LEAST)

    def _option(self, weighed: Weighed) -> Option:
        lead = round(weighed.lead + CALIBRATION.leads[self.moment], 2)
        certain = _CERTAIN.get(self._deliberation.verdict(weighed.line))
        if certain is not None:
            return Option(weighed, certain, 0.0, lead, is_certain=True)
        chance = round(self._calibrated(weighed.chance), DIGITS)
        low, high = (self._calibrated(weighed.chance + way * weighed.error) for way in (-1, 1))
        return Option(weighed, chance, round((high - low) / 2, DIGITS), lead, is_certain=False)
