"""The levels' names, and the figures that set them apart."""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from rftg_core.bots.heuristics.styles import STYLES, Style, style_in
from rftg_core.state import Board

Level: TypeAlias = Literal[
    "random", "easy", "normal", "hard", "expert",
    "level1", "level2", "level3", "level4", "level5",
    "level6", "level7", "level8", "level9", "level10",
    "level1-builder", "level1-settler", "level1-shipper",
    "level2-builder", "level2-settler", "level2-shipper",
    "level3-builder", "level3-settler", "level3-shipper",
    "level4-builder", "level4-settler", "level4-shipper",
    "level5-builder", "level5-settler", "level5-shipper",
    "level6-builder", "level6-settler", "level6-shipper",
    "level7-builder", "level7-settler", "level7-shipper",
    "level8-builder", "level8-settler", "level8-shipper",
    "level9-builder", "level9-settler", "level9-shipper",
]  # fmt: skip
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
PLAIN_LEVELS: Final[tuple[Level, ...]] = tuple(level for level in LEVELS if "-" not in level)
"""Those that name no style."""
LADDER: Final[tuple[Level, ...]] = PLAIN_LEVELS[PLAIN_LEVELS.index("level1") :]
"""From the weakest to the strongest, which is `expert`."""

_NAMED: Final[dict[str, Level]] = {level: level for level in LEVELS}


def plain_level(level: Level) -> Level:
    return _NAMED[level.partition("-")[0]]


def chosen_style(level: Level) -> Style | None:
    """The style that a level's name asks for."""
    return next((style for style in STYLES if level.endswith(style)), None)


def with_style(level: Level, style: Style | None) -> Level:
    """The same level in another style, or plain if it has no styles or none is given."""
    plain = plain_level(level)
    return _NAMED.get(f"{plain}-{style}", plain)


class Rung(NamedTuple):
    """How careless each style is at a level below the top, so that all three are as strong.

    At 0 it plays as `hard` does. From there to -1 it searches a little in that share of its
    decisions, and below -1 it searches as `expert` does.
    """

    builder: float
    settler: float
    shipper: float
    shipping: float = 1.0
    """Scales how often the plain level draws the shipper's style."""
    zeal: float = 1.0
    """Scales the shipper's taste for VP. Below 1 it also has `expert`'s network, since the
    ladder's own does not ship well enough for this level."""


RUNGS: Final[dict[Level, Rung]] = {
    "level1": Rung(builder=1.5, settler=1.55, shipper=1.72),
    "level2": Rung(builder=1.35, settler=1.4, shipper=1.52),
    "level3": Rung(builder=1.19, settler=1.24, shipper=1.3),
    "level4": Rung(builder=1.03, settler=1.08, shipper=1.06),
    "level5": Rung(builder=0.85, settler=0.9, shipper=0.8),
    "level6": Rung(builder=0.65, settler=0.7, shipper=0.5),
    "level7": Rung(builder=0.39, settler=0.44, shipper=0.08),
    "level8": Rung(builder=0.08, settler=0.13, shipper=-1.0, zeal=0.9),
    "level9": Rung(builder=-0.75, settler=-0.65, shipper=-2.0, shipping=0.4, zeal=0.8),
}


def style_of(level: Level, board: Board, seat: int) -> Style | None:
    """The style of a level in this seat, given a state or any view after the deal.

    None for the levels that have no style: `level10`, and those that are not on the ladder.
    """
    if level in RUNGS:
        return style_in(board, seat, RUNGS[level].shipping)
    return chosen_style(level)


_PLAIN_RATINGS: Final[dict[Level, int]] = {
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
RATINGS: Final[dict[Level, int]] = {level: _PLAIN_RATINGS[plain_level(level)] for level in LEVELS}
"""On the Elo scale, from two-player matches: a level 400 points ahead wins ten games to one."""
