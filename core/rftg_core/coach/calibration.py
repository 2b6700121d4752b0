"""What was measured on the bots' games, to put the evaluator's figures on a true scale.

`tests/benchmarks/bench_calibration.py --fit` and `bench_points_lost.py --fit` write the file.
"""

import pkgutil
from math import exp, log
from typing import Final, Literal, TypeAlias

from msgspec import Struct, json

from rftg_core.bots import Level

Moment: TypeAlias = Literal["layout", "move", "last_layout", "last_move"]
"""Before the reveal or after it, in any round or in what is most likely the last."""

_NEVER: Final = 1e-5


class Correction(Struct, frozen=True):
    """A straight line, on the scale of log odds against an even share of the wins."""

    slope: float = 1.0
    shift: float = 0.0

    def of(self, chance: float, seats: int) -> float:
        odds = exp(self.slope * edge(chance, seats) + self.shift) / (seats - 1)
        return odds / (1 + odds)


def edge(chance: float, seats: int) -> float:
    """The log odds of a chance, counted from those of one seat among equals."""
    chance = min(max(chance, _NEVER), 1 - _NEVER)
    return log(chance / (1 - chance) * (seats - 1))


class Calibration(Struct, frozen=True):
    chart_power: float
    """Everyone's chances between rounds are raised to this power, and rescaled."""
    chances: dict[Moment, Correction]
    """For the chance after a move. The search is kinder to its own seat than to the rivals."""
    layout_edge: float
    """What the best layout for an average roll gains on the chart, in an even game."""
    leads: dict[Moment, float]
    """Added to the lead after a move, for the same reason."""
    selection: list[float]
    """The weights of `chances.selection_signs`."""
    points_lost: dict[Level, float]
    """What each level of the ladder loses a decision at two seats, the weakest first."""
    seats_power: float
    """At a larger table, losses are times half its seats to this power."""


CALIBRATION: Final = json.decode(
    pkgutil.get_data("rftg_core.coach", "calibration.json") or b"", type=Calibration
)
