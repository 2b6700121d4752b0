"""What a style makes of a position, in points beyond its true worth."""

from typing import Final, NamedTuple

import numpy as np

from rftg_core.bots.heuristics.styles import Style
from rftg_core.bots.search.evaluator import Floats, rounded


class _Taste(NamedTuple):
    by_source: tuple[float, float, float]
    """What is added to a point from VP, from developments and from worlds."""
    patience: float
    """The share of that for a point still to come. At 1, a style would put off the end for more."""


_TASTES: Final[dict[Style, _Taste]] = {
    "shipper": _Taste((1.6, 0.0, 0.0), patience=0.53),
    "builder": _Taste((0.0, 0.15, -0.15), patience=0.8),
    "settler": _Taste((0.0, -0.2, 0.3), patience=0.8),
}
_SAFE_LEAD: Final = 3
"""In points: about what a rival makes in a round."""
_MOST_HASTE: Final = 8


def liking(style: Style, earned: Floats, to_come: Floats) -> Floats:
    """For each unfinished position, given the seat's points by source."""
    taste = _TASTES[style]
    points: Floats = rounded((earned + taste.patience * to_come) * taste.by_source).sum(1)
    return points


def haste(style: Style, points: Floats, seat: int) -> Floats:
    """For each finished position. A shipper likes to end the game while it is safely ahead."""
    lead = points[:, seat] - np.delete(points, seat, 1).max(1)
    worth: Floats = np.clip(lead - _SAFE_LEAD, 0, _MOST_HASTE if style == "shipper" else 0)
    return worth
