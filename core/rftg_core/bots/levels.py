"""The levels' names, and the figures that set them apart."""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

Level: TypeAlias = Literal[
    "random", "easy", "normal", "hard", "expert",
    "level1", "level2", "level3", "level4", "level5",
    "level6", "level7", "level8", "level9", "level10",
]  # fmt: skip
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
LADDER: Final[tuple[Level, ...]] = LEVELS[LEVELS.index("level1") :]
"""From the weakest to the strongest, which is `expert`."""


class Rung(NamedTuple):
    """How a level below the top plays. Without a carelessness, it searches a little."""

    carelessness: float | None
    """How much it errs as a builder or a settler. At 0 it plays as `hard` does."""
    as_shipper: float | None
    shipping: float = 1.0
    """Scales how often it ships, which is the weaker plan."""


RUNGS: Final[dict[Level, Rung]] = {
    "level1": Rung(1.52, 1.8),
    "level2": Rung(1.37, 1.59),
    "level3": Rung(1.21, 1.38),
    "level4": Rung(1.05, 1.16),
    "level5": Rung(0.87, 0.91),
    "level6": Rung(0.67, 0.6),
    "level7": Rung(0.41, 0.18),
    "level8": Rung(0.0, None),
    "level9": Rung(None, None, shipping=0.4),
}

RATINGS: Final[dict[Level, int]] = {
    "random": 50,
    "easy": 1060,
    "normal": 1230,
    "hard": 1710,
    "expert": 1840,
    "level1": 1000,
    "level2": 1070,
    "level3": 1145,
    "level4": 1230,
    "level5": 1325,
    "level6": 1420,
    "level7": 1535,
    "level8": 1640,
    "level9": 1765,
    "level10": 1840,
}
"""On the Elo scale, from two-player matches: a level 400 points ahead wins ten games to one."""
