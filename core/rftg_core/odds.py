"""Exact chances of rolling each phase."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from rftg_core.dice import PHASES, Color, Dice, Phase
from rftg_core.tiles import FACES

_SIDES = 6


def _hits(color: Color, phase: Phase, wilds: bool) -> int:
    return FACES[color].count(phase) + (FACES[color].count("wild") if wilds else 0)


def face_chance(color: Color, phase: Phase, wilds: bool = True) -> Fraction:
    """The chance that one die can go under a phase as it falls."""
    return Fraction(_hits(color, phase, wilds), _SIDES)


@lru_cache(maxsize=1 << 10)
def _tail(pool: Dice, phase: Phase) -> tuple[float, ...]:
    # ways[n] counts the rolls with exactly n hits. Only the last division rounds.
    ways = [1]
    for color in pool:
        hits = _hits(color, phase, wilds=True)
        ways = [
            missed * (_SIDES - hits) + hit * hits
            for missed, hit in zip([*ways, 0], [0, *ways], strict=True)
        ]
    rolls = sum(ways)
    return tuple(count / rolls for count in accumulate(reversed(ways[1:])))[::-1]


def at_least(pool: Dice) -> dict[Phase, tuple[float, ...]]:
    """For each phase, the chance of at least 1, 2, … dice that show it or a wild."""
    return {phase: _tail(pool, phase) for phase in PHASES}
