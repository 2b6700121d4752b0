"""What the words around a verb name: dice, tiles, zones and amounts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rftg_core.dice import Color, Dice, handful
from rftg_core.position import MAX_DICE
from rftg_core.tiles import SQUARES
from rftg_tui.orders.tokens import attached, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

_SIDES = {"developers": "development", "settlers": "world"}
_UNITS = ("credits", "vp")


class NamedDie(NamedTuple):
    color: Color | None
    role: str | None = None
    """`shipper`, `good` or `keep`, where the words say so."""


@dataclass
class Parts:
    dice: list[NamedDie] = field(default_factory=list)
    tiles: list[tuple[str, ...]] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    amounts: dict[str, int] = field(default_factory=dict)
    """The `credits` and the `vp` that are stated."""
    words: dict[str, Word] = field(default_factory=dict)
    """The first word of each kind: `die`, `count`, `plural`, `name`, `zone`, or a mark."""

    def allow(self, *kinds: str) -> None:
        """Refuse any word of another kind. Dice may always be counted, or in the plural."""
        if "die" in kinds:
            kinds += ("count", "plural")
        for kind, word in self.words.items():
            if kind not in kinds:
                raise unexpected(word)

    def allow_zones(self, *zones: str) -> None:
        if any(zone not in zones for zone in self.zones):
            raise unexpected(self.words["zone"])

    def has(self, *kinds: str) -> bool:
        return any(kind in self.words for kind in kinds)

    @property
    def means_all(self) -> bool:
        return self.has("all", "rest") or (self.has("plural") and not self.has("count"))

    def colors(self, role: str | None = None) -> Dice:
        return handful(die.color for die in self.dice if die.color and die.role == role)

    def tiles_by_side(self) -> list[tuple[str, ...]]:
        """The tiles named, narrowed by the words `development` and `world`, or those alone."""
        self.allow_zones(*_SIDES)
        sides = [_SIDES[zone] for zone in self.zones]
        if not sides:
            return self.tiles
        named = self.tiles or [tuple(SQUARES)] * len(sides)
        if len(sides) != len(named):
            raise Problem("orders.one_a_line")
        narrowed = [
            tuple(tile for tile in tiles if SQUARES[tile].side == side)
            for tiles, side in zip(named, sides, strict=True)
        ]
        if not all(narrowed):
            raise Problem("orders.wrong_side")
        return narrowed


def count_of(word: Word) -> int:
    if word.number is None or word.sides:
        raise unexpected(word)
    if not 0 <= word.number <= MAX_DICE:
        raise Problem("orders.bad_count", word=word.raw, limit=MAX_DICE)
    return word.number


def counts_first(words: Sequence[Word]) -> list[Word]:
    """The words, with `red x2`, `R2` and `red - 2` put as `2 red`."""
    arranged: list[Word] = []
    for at, word in enumerate(words):
        beside = words[max(0, at - 1) : at + 2]
        if word.mark == "times" and any(other.number is not None for other in beside):
            continue
        counted = len(arranged) > 1 and arranged[-2].number is not None
        follows_color = arranged and arranged[-1].color and not word.after_comma
        follows_bare_color = follows_color and (not counted or arranged[-1].after_comma)
        following = attached(words, at)
        leads = (following.color and word.gap) or following.mark in _UNITS
        if word.number is not None and follows_bare_color and not leads:
            color = arranged.pop()
            arranged += [word._replace(gap=color.gap, link=color.link), color._replace(gap="")]
        else:
            arranged.append(word)
    return arranged


def _role(words: Sequence[Word], at: int) -> str | None:
    """Whether the words around a color call it the shipper or the good."""
    word = words[at]
    start = at - 1 if at and words[at - 1].number is not None else at
    before = words[start - 1].mark if start and not words[start].after_comma else None
    after = attached(words, at).mark
    if word.has_ending("of_tool") or words[start].link == "with":
        return "shipper"
    if before == "shipper" or after == "shipper":
        return "good" if before == "good" else "shipper"
    return "good" if "good" in (before, after) else None


def _worlds_of_color(word: Word) -> tuple[str, ...]:
    worlds = tuple(square.id for square in SQUARES.values() if square.color == word.color)
    if not worlds:
        raise Problem("orders.no_such_world", word=word.raw)
    return worlds


def read_parts(words: Sequence[Word], on_worlds: bool = False) -> Parts:
    """With `on_worlds`, a color may name a world, a shipper or a good."""
    words = counts_first(words)
    parts = Parts()
    for at, word in enumerate(words):
        before = words[at - 1] if at and not word.after_comma else Word()
        following = attached(words, at)
        kind = word.mark
        names_world = following.zone == "settlers" and not following.link
        if word.tiles:
            parts.tiles.append(word.tiles)
            kind = "name"
        elif word.number is not None and following.mark in _UNITS:
            if following.mark in parts.amounts:
                raise unexpected(following)
            parts.amounts[following.mark] = abs(word.number)
            continue
        elif word.number is not None:
            if not following.color:
                parts.dice += [NamedDie(None)] * count_of(word)
                parts.words.setdefault("die", word)
            kind = "count"
        elif word.color and on_worlds and (names_world or word.has_ending("of_world")):
            parts.tiles.append(_worlds_of_color(word))
            kind = "name"
        elif word.color:
            role = _role(words, at) if on_worlds else "keep" if parts.has("keep") else None
            count = 1 if before.number is None else count_of(before)
            parts.dice += [NamedDie(word.color, role)] * count
            if word.has_ending("plural"):
                parts.words.setdefault("plural", word)
            kind = "die"
        elif word.zone or word.phase:
            parts.zones.append(word.zone or word.phase or "")
            kind = "zone"
        elif kind is None or (kind in _UNITS and before.number is None):
            raise unexpected(word)
        parts.words.setdefault(kind, word)
    if len(parts.dice) > MAX_DICE:
        raise Problem("orders.bad_count", word=len(parts.dice), limit=MAX_DICE)
    if len({die.color is None for die in parts.dice}) > 1:
        raise Problem("orders.bare_count")
    return parts
