"""What the words around a verb name: dice, tiles, zones and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rftg_core.dice import Color, handful
from rftg_core.position import MAX_DICE
from rftg_core.tiles import SQUARES
from rftg_tui.orders.counts import count_of
from rftg_tui.orders.order import Verb
from rftg_tui.orders.throws import FACE_DIE
from rftg_tui.orders.tokens import Token, as_tile, is_amount, marked, unexpected
from rftg_tui.orders.vocabulary import Meaning, has_ending
from rftg_tui.text.catalogue import Problem

_SIDES = {"developers": "development", "settlers": "world"}
_IDLE_MARKS = ("filler", "for", "with", "and", "but", "shipper", "good", "times")
_PAID = ("stock", "trade", "consume")
# `The second one stocks` names no die, so it fits only where one move is left.
_WORKS = ("stock", "scout", "trade", "consume")
_ON_WORLDS = ("produce", "trade", "consume")


class NamedDie(NamedTuple):
    color: Color | None
    role: str | None = None
    """`shipper`, `good` or `keep`, where the words say so."""


@dataclass
class Parts:
    """What a verb's words name. Each kind keeps the first word of it, to point at."""

    dice: list[NamedDie] = field(default_factory=list)
    tiles: list[tuple[str, ...]] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    words: dict[str, Token] = field(default_factory=dict)
    amounts: dict[str, int] = field(default_factory=dict)
    """The `credits` and the `vp` that are stated."""
    plural: bool = False
    """Whether dice are named in the plural with no count."""
    singular: bool = False

    @property
    def every(self) -> Literal["all", "rest"] | None:
        if "rest" in self.words:
            return "rest"
        return "all" if "all" in self.words or self.plural else None

    def allow(self, *kinds: str) -> None:
        for kind, token in self.words.items():
            if kind not in kinds:
                raise unexpected(token)

    def colors(self, *roles: str | None) -> tuple[Color, ...]:
        return handful(die.color for die in self.dice if die.color and die.role in roles)

    def drop_total(self, verb: Verb) -> None:
        """In `3 dice: 2 red, 1 white` the first number is the sum, and no other may be bare."""
        total, named = self.dice.count(NamedDie(None)), len(self.colors(None))
        if total and named and verb in ("stock", "build", "recruit"):
            if total != named or self.dice[0].color:
                raise Problem("orders.bare_count")
            self.dice = [die for die in self.dice if die.color]

    def tiles_by_side(self) -> list[tuple[str, ...]]:
        """The tiles named, narrowed by the words `development` and `world`."""
        sides = [_SIDES[zone] for zone in self.zones if zone in _SIDES]
        if not self.tiles:
            return [tuple(s.id for s in SQUARES.values() if s.side == side) for side in sides]
        if len(self.tiles) == 1:
            sides = list(dict.fromkeys(sides))
        if not sides or len(sides) < len(self.tiles) == 2:
            return self.tiles
        if len(sides) != len(self.tiles):
            raise Problem("orders.wrong_side", word=self.words["tile"].raw)
        narrowed = [
            tuple(tile for tile in named if SQUARES[tile].side == side)
            for named, side in zip(self.tiles, sides, strict=True)
        ]
        if not all(narrowed):
            raise Problem("orders.wrong_side", word=self.words["tile"].raw)
        return narrowed


def _names_a_world(color: Token, rest: Sequence[Token]) -> bool:
    """`the blue world`, or `синей` alone: a die is masculine, and a planet is not."""
    noun = rest and rest[0].means.zone == "settlers" and not rest[0].after_comma
    return bool(color.means.color and (noun or has_ending(color.word, "of_world")))


def _is_preposition(token: Token, rest: Sequence[Token]) -> bool:
    """`с` before a place is `from`, not a blue die."""
    if token.means.hint != "from" or not rest or rest[0].gap.strip(' _"«“„'):
        return False
    in_mid_sentence = token.start and token.gap == " "
    if in_mid_sentence and token.raw.isupper() and rest[0].tiles and not rest[0].raw.isupper():
        return False
    colored_world = _names_a_world(rest[0], rest[1:2])
    leads = rest[0].means.mark in ("filler", "bank", "abandon") and rest[0].means.hint != "origin"
    return bool(
        rest[0].tiles or rest[0].means.zone or rest[0].means.phase or colored_world or leads
    )


def with_numbered_tiles(tokens: Sequence[Token], verb: Verb) -> list[Token]:
    """The words, with a tile in place of each number that can only be a tile's."""
    words: list[Token] = []
    for at, token in enumerate(tokens):
        before = tokens[at - 1].means if at else Meaning()
        after = [word for word in tokens[at + 1 : at + 2] if not word.after_comma]
        counts = is_amount(tokens, at) or any(
            (word.means.color and not has_ending(word.word, "of_tool"))
            or word.means.hint in ("die", "tile")
            or word.means.mark in ("good", "times")
            for word in after
        )
        if verb == "scout":
            listed = (at > 1 and before.hint == "and") or before.mark == "and"
            named = marked(words, "abandon") and (listed or not any(w.tiles for w in words))
        elif verb in ("stock", "recruit"):
            named = False
        else:
            placed = before.hint in ("from", "origin", "tile") and not any(
                w.means.zone for w in after
            )
            named = (
                verb in ("start", "place", "lift") or placed or (token.means.number or 0) > FACE_DIE
            )
        words.append(as_tile(token) if named and not counts and not token.sides else token)
    return words


def read_parts(tokens: Sequence[Token], verb: Verb) -> Parts:
    parts = Parts()
    count: int | None = None
    skip = 0
    numbered = any(
        t.means.number is not None and not is_amount(tokens, at) for at, t in enumerate(tokens)
    )
    for at, token in enumerate(tokens):
        if at < skip:
            continue
        means, rest = token.means, tokens[at + 1 : at + 3]
        before = tokens[at - 1].means if at else None
        after = rest[0].means if rest and not rest[0].after_comma else None
        kind = means.mark
        if token.tiles:
            parts.tiles.append(token.tiles)
            kind = "tile"
        elif means.number is not None and after and after.mark in ("credits", "vp"):
            skip, kind = at + 2, None
            price = (before and before.mark == "for") or any(s in token.gap for s in "(=-")
            repeated = after.mark in parts.amounts and verb != "stock"
            if repeated or not (verb in _PAID or price or means.number < 0):
                raise unexpected(rest[0])
            parts.amounts[after.mark] = parts.amounts.get(after.mark, 0) + abs(means.number)
        elif means.number is not None and after and after.color and rest[0].gap == "":
            count = count_of(token)
        elif means.number is not None and after and after.color:
            if _is_preposition(rest[0], tokens[at + 2 : at + 4]):
                parts.dice += [NamedDie(None)] * count_of(token)
            else:
                count = count_of(token)
        elif means.number is not None:
            counts = marked(tokens[max(at - 1, 0) : at + 2], "times") or (
                after and after.hint == "die"
            )
            counts = counts or token.word.isalpha() or (after and after.hint == "to")
            if verb == "scout" and not counts:
                # A small number may count dice, or be a die's face.
                if means.number <= FACE_DIE or token.sides:
                    raise Problem("orders.draw_form")
                parts.numbers.append(means.number)
                kind = "number"
            else:
                parts.dice += [NamedDie(None)] * count_of(token)
                kind = "die"
        elif count is None and _is_preposition(token, rest):
            continue
        elif verb in _ON_WORLDS and _names_a_world(token, rest):
            parts.tiles.append(tuple(s.id for s in SQUARES.values() if s.color == means.color))
            if not parts.tiles[-1]:
                raise Problem("orders.no_such_world", word=token.raw)
            kind = "tile"
        elif means.color:
            role = "keep" if "keep" in parts.words else None
            if verb in ("trade", "consume"):
                role = _role(token, before.mark if before else None, after.mark if after else None)
            parts.dice += [NamedDie(means.color, role)] * (1 if count is None else count)
            parts.plural |= count is None and has_ending(token.word, "plural") and not numbered
            count, kind = None, "die"
        elif means.zone or means.phase:
            parts.zones.append(means.zone or means.phase or "")
            kind = "zone"
        elif means.hint == "die":
            kind = None
            parts.plural |= has_ending(token.word, "plural") and not numbered
            parts.singular |= not has_ending(token.word, "plural")
        elif means.hint == "and" or kind in _IDLE_MARKS or (kind == "ordinal" and verb in _WORKS):
            kind = None
        elif kind is None:
            raise unexpected(token)
        if kind:
            parts.words.setdefault(kind, token)
    if len(parts.dice) > MAX_DICE:
        raise Problem("orders.bad_count", word=len(parts.dice), limit=MAX_DICE)
    parts.drop_total(verb)
    return parts


def _role(color: Token, before: str | None, after: str | None) -> str | None:
    labelled = before in ("shipper", "good") and ":" in color.gap
    if after in ("shipper", "good") and not labelled:
        return after
    if before in ("shipper", "good"):
        return before
    return "shipper" if before == "with" or has_ending(color.word, "of_tool") else None
