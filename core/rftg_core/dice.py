"""Dice, their faces, and arithmetic on handfuls of them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product
from typing import Final, Literal, TypeAlias

Color: TypeAlias = Literal["white", "red", "purple", "blue", "brown", "green", "yellow"]
Phase: TypeAlias = Literal["explore", "develop", "settle", "produce", "ship"]
Face: TypeAlias = Phase | Literal["wild"]
Dice: TypeAlias = tuple[Color, ...]
"""A handful of dice, always in the order of `COLORS`, so that equal handfuls compare equal."""
Roll: TypeAlias = tuple[tuple[Color, Face], ...]

COLORS: Final[Dice] = ("white", "red", "purple", "blue", "brown", "green", "yellow")
PHASES: Final[tuple[Phase, ...]] = ("explore", "develop", "settle", "produce", "ship")
FACE_NAMES: Final[tuple[Face, ...]] = (*PHASES, "wild")

_rank = {color: index for index, color in enumerate(COLORS)}.__getitem__
_die_rank = {die: index for index, die in enumerate(product(COLORS, FACE_NAMES))}.__getitem__


def handful(colors: Iterable[Color]) -> Dice:
    return tuple(sorted(colors, key=_rank))


def in_order(roll: Iterable[tuple[Color, Face]]) -> Roll:
    return tuple(sorted(roll, key=_die_rank))


@lru_cache(maxsize=1 << 14)
def tidy(dice: Dice) -> Dice:
    """`handful`, for a tuple: quicker, since it remembers."""
    return handful(dice)


@lru_cache(maxsize=1 << 14)
def plus(dice: Dice, more: Dice) -> Dice:
    return handful(dice + more)


@lru_cache(maxsize=1 << 14)
def minus(dice: Dice, taken: Dice) -> Dice | None:
    """What is left of `dice`, or None if `taken` is not all among them."""
    left = list(dice)
    for color in taken:
        if color not in left:
            return None
        left.remove(color)
    return tuple(left)


@lru_cache(maxsize=1 << 14)
def without(dice: Dice, color: Color) -> Dice:
    index = dice.index(color)
    return dice[:index] + dice[index + 1 :]


@lru_cache(maxsize=1 << 12)
def distinct(dice: Dice) -> Dice:
    return tuple(dict.fromkeys(dice))


@lru_cache(maxsize=1 << 12)
def tally(dice: Dice) -> tuple[tuple[Color, int], ...]:
    """Each color in a handful, with its count."""
    return tuple([(color, dice.count(color)) for color in distinct(dice)])


@lru_cache(maxsize=1 << 12)
def picks(dice: Dice, count: int) -> tuple[Dice, ...]:
    """Every different handful of `count` among `dice`."""
    if len(dice) <= 6 or not count:
        return tuple(dict.fromkeys(combinations(dice, count)))
    same = dice.count(dice[0])
    return tuple(
        dice[:taken] + rest
        for taken in range(min(same, count), -1, -1)
        for rest in picks(dice[same:], count - taken)
    )
