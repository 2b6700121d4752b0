"""What a style makes of a position, in points beyond its true worth."""

from typing import Final

import numpy as np

from rftg_core.bots.heuristics.styles import Style
from rftg_core.bots.search.evaluator import Floats, rounded

_TASTES: Final[dict[Style, tuple[float, float, float]]] = {
    "shipper": (0.2, 0.0, 0.0),
    "builder": (0.0, 0.15, -0.15),
    "settler": (0.0, -0.2, 0.3),
}
"""What a style adds to a point from VP, from developments and from worlds."""
_PATIENCE: Final = 0.8
"""Points to come are liked less than points in hand, or a style would put off the end for more."""
_FIRST_VP: Final = 14
_HUNGER: Final = 1.25
"""What a shipper adds on top for each of its first VP: it ships with any tiles, but not blindly."""
_SAFE_LEAD: Final = 3
"""In points: about what a rival makes in a round."""
_MOST_HASTE: Final = 8


def liking(style: Style, earned: Floats, to_come: Floats) -> Floats:
    """For each unfinished position, given the seat's points by source."""
    sources = earned + _PATIENCE * to_come
    points: Floats = rounded(sources * _TASTES[style]).sum(1)
    if style == "shipper":
        points += rounded(_HUNGER * np.minimum(sources[:, 0], _FIRST_VP))
    return points


def haste(style: Style, points: Floats, seat: int) -> Floats:
    """For each finished position. A shipper likes to end the game while it is safely ahead."""
    lead = points[:, seat] - np.delete(points, seat, 1).max(1)
    worth: Floats = np.clip(lead - _SAFE_LEAD, 0, _MOST_HASTE if style == "shipper" else 0)
    return worth
