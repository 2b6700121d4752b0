"""The levels' names, and the figures that set them apart."""

from typing import Final, Literal, TypeAlias, get_args

Level: TypeAlias = Literal[
    "random", "easy", "normal", "hard", "expert",
    "level1", "level2", "level3", "level4", "level5",
    "level6", "level7", "level8", "level9", "level10",
]  # fmt: skip
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
LADDER: Final[tuple[Level, ...]] = LEVELS[LEVELS.index("level1") :]
"""From the weakest to the strongest, which is `expert`."""

CARELESSNESS: Final[dict[Level, float]] = {
    "level1": 1.4,
    "level2": 1.2,
    "level3": 1.0,
    "level4": 0.85,
    "level5": 0.7,
    "level6": 0.55,
    "level7": 0.4,
    "level8": 0.25,
    "level9": 0.0,
}
"""How much each level below the top errs."""

RATINGS: Final[dict[Level, int]] = {
    "random": 0,
    "easy": 1000,
    "normal": 1285,
    "hard": 2010,
    "expert": 2100,
    "level1": 1000,
    "level2": 1120,
    "level3": 1240,
    "level4": 1360,
    "level5": 1480,
    "level6": 1600,
    "level7": 1720,
    "level8": 1840,
    "level9": 1960,
    "level10": 2100,
}
"""On the Elo scale, from two-player matches: a level 400 points ahead wins ten games to one."""
