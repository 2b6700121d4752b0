"""A verb and its words, in any order, read as orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from msgspec import structs

from rftg_core.dice import Color, Phase, handful
from rftg_core.tiles import SQUARES
from rftg_tui.forum.dice_lines import count_of, face_of, plain, read_assign
from rftg_tui.forum.orders import Order, Verb
from rftg_tui.forum.tokens import Token, unexpected
from rftg_tui.text.catalogue import Problem

_Item = TypeVar("_Item")
_SIDES = {"developers": "development", "settlers": "world"}


class _Die(NamedTuple):
    color: Color | None
    role: str | None = None
    """`shipper`, `good` or `keep`, where the words say so."""


@dataclass
class _Parts:
    """What a verb's words name. Each kind keeps the first word of it, to point at."""

    dice: list[_Die] = field(default_factory=list)
    tiles: list[tuple[str, ...]] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    words: dict[str, Token] = field(default_factory=dict)

    def allow(self, *kinds: str) -> None:
        for kind, token in self.words.items():
            if kind not in kinds:
                raise unexpected(token)

    def colors(self, *roles: str | None) -> tuple[Color, ...]:
        return handful(die.color for die in self.dice if die.color and die.role in roles)

    def tiles_by_side(self) -> list[tuple[str, ...]]:
        """The tiles named, narrowed by the words `development` and `world`."""
        sides = [_SIDES[zone] for zone in self.zones if zone in _SIDES]
        if not self.tiles:
            return [tuple(s.id for s in SQUARES.values() if s.side == side) for side in sides]
        if len(sides) != len(self.tiles):
            return self.tiles
        narrowed = [
            tuple(tile for tile in named if SQUARES[tile].side == side)
            for named, side in zip(self.tiles, sides, strict=True)
        ]
        if not all(narrowed):
            raise Problem("orders.wrong_side", word=self.words["tile"].raw)
        return narrowed


def _is_preposition(token: Token, rest: Sequence[Token]) -> bool:
    """`с` before a place is `from`, not a blue die."""
    if token.word not in ("с", "c") or not rest or rest[0].gap.strip(' "«“„'):
        return False
    in_mid_sentence = token.start and token.gap == " "
    if in_mid_sentence and token.raw.isupper() and rest[0].tiles and not rest[0].raw.isupper():
        return False
    colored_world = rest[0].means.color and rest[1:2] and rest[1].means.zone == "settlers"
    leads = rest[0].means.mark in ("filler", "bank", "abandon") and rest[0].word not in ("из", "со")
    return bool(
        rest[0].tiles or rest[0].means.zone or rest[0].means.phase or colored_world or leads
    )


def _parts(tokens: Sequence[Token], verb: Verb) -> _Parts:
    parts = _Parts()
    count: int | None = None
    skip = 0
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
            if verb not in ("stock", "trade", "consume") and not (before and before.mark == "for"):
                raise unexpected(rest[0])
        elif means.number is not None and after and after.color and rest[0].gap == "":
            count = count_of(token)
        elif means.number is not None and after and after.color:
            if _is_preposition(rest[0], tokens[at + 2 : at + 4]):
                parts.dice += [_Die(None)] * count_of(token)
            else:
                count = count_of(token)
        elif means.number is not None:
            if verb == "scout" and not (after and after.mark == "filler"):
                parts.numbers.append(means.number)
                kind = "number"
            else:
                parts.dice += [_Die(None)] * count_of(token)
                kind = "die"
        elif count is None and _is_preposition(token, rest):
            continue
        elif means.color and after and after.zone == "settlers" and verb in _ON_WORLDS:
            parts.tiles.append(tuple(s.id for s in SQUARES.values() if s.color == means.color))
            if not parts.tiles[-1]:
                raise Problem("orders.no_such_world", word=token.raw)
            skip, kind = at + 2, "tile"
        elif means.color:
            if after and after.mark == "times" and rest[1:]:
                count, skip = count_of(rest[1]), at + 3
            role = "keep" if "keep" in parts.words else None
            if verb in ("trade", "consume"):
                role = _role(token, before.mark if before else None, after.mark if after else None)
            parts.dice += [_Die(means.color, role)] * (1 if count is None else count)
            count, kind = None, "die"
        elif means.zone or means.phase:
            parts.zones.append(means.zone or means.phase or "")
            kind = "zone"
        elif token.word == "и" or kind in ("filler", "for", "with", "and", "shipper", "good"):
            kind = None
        elif kind is None:
            raise unexpected(token)
        if kind:
            parts.words.setdefault(kind, token)
    return parts


_ON_WORLDS = ("produce", "trade", "consume")


def _role(color: Token, before: str | None, after: str | None) -> str | None:
    labelled = before in ("shipper", "good") and ":" in color.gap
    if after in ("shipper", "good") and not labelled:
        return after
    if before in ("shipper", "good"):
        return before
    return "shipper" if before == "with" or color.word.endswith(("ым", "им")) else None


def _paired(dice: list[_Die], places: list[_Item]) -> list[tuple[tuple[Color, ...], _Item | None]]:
    """Each die with its place. One die or one place, or none, serves for all."""
    if len(dice) > 1 and len(places) > 1 and len(dice) != len(places):
        raise Problem("orders.one_a_line")
    pairs: list[tuple[tuple[Color, ...], _Item | None]] = []
    for at in range(max(len(dice), len(places), 1)):
        color = dice[at % len(dice)].color if dice else None
        pairs.append(((color,) if color else (), places[at % len(places)] if places else None))
    return pairs


def _one(items: Sequence[_Item]) -> tuple[_Item, ...]:
    if len(items) > 1:
        raise Problem("orders.one_a_line")
    return tuple(items)


def _stock(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "credits")
    return [Order(verb, dice=dice) for dice, _ in _paired(parts.dice, [])]


def _scout(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "number", *(("abandon", "tile", "zone") * ("abandon" in parts.words)))
    if "abandon" in parts.words and not parts.tiles:
        raise Problem("orders.needs_tile")
    if parts.tiles:
        _one(parts.dice)
    tiles = tuple(parts.tiles)
    scouts = [Order(verb, dice=dice, tiles=tiles) for dice, _ in _paired(parts.dice, [])]
    return scouts + [Order("draw", numbers=(number,)) for number in parts.numbers]


def _place(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("tile", "zone", *["top"] * (verb != "start"))
    tiles = parts.tiles_by_side()
    if not tiles or (verb != "place" and not parts.tiles):
        raise Problem("orders.needs_tile")
    if verb == "start":
        return [Order(verb, tiles=tuple(tiles))]
    if top := verb == "place" and "top" in parts.words:
        _one(tiles)
    return [Order(verb, tiles=(named,), top=top) for named in tiles]


def _done(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow()
    return [Order(verb)]


def _build(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "tile", "zone", "keep")
    dice, keep = parts.colors(None), parts.colors("keep")
    if "keep" in parts.words and not keep:
        raise unexpected(parts.words["keep"])
    return [Order(verb, dice=dice, keep=keep, tiles=_one(parts.tiles))]


def _take(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "tile", "zone")
    # A recalled die can only go to the pool, so that word names no place.
    zones = [zone for zone in parts.zones if verb == "remove" or zone != "pool" or not parts.dice]
    if parts.tiles:
        return [Order(verb, dice=d, tiles=(t or (),)) for d, t in _paired(parts.dice, parts.tiles)]
    return [Order(verb, dice=dice, zone=zone) for dice, zone in _paired(parts.dice, zones)]


def _produce(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "tile", "zone")
    pairs = _paired(parts.dice, parts.tiles)
    return [Order(verb, dice=dice, tiles=(named,) if named else ()) for dice, named in pairs]


def _ship(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "tile", "zone", *(("bank", "credits") if verb == "trade" else ("vp",)))
    shipper, good = _one(parts.colors("shipper")), _one(parts.colors("good"))
    unsaid = [die.color for die in parts.dice if die.color and not die.role]
    if len(parts.dice) > 2 or (len(parts.dice) == 2 and not parts.dice[0].color):
        raise Problem("orders.one_a_line")
    if len(unsaid) == 2 or (unsaid and good):
        shipper = (unsaid.pop(0),)
    if unsaid and shipper:
        good = (unsaid.pop(),)
    order = Order(
        verb,
        dice=shipper,
        good=good[0] if good else None,
        either=unsaid[0] if unsaid else None,
        tiles=_one(parts.tiles),
        bank="bank" in parts.words,
    )
    return [order]


def _recruit(verb: Verb, parts: _Parts) -> list[Order]:
    parts.allow("die", "zone", "nobody")
    if set(parts.zones) - {"population", "pool"}:
        raise unexpected(parts.words["zone"])
    dice = parts.colors(None)
    counted = not dice and ("die" in parts.words or "nobody" in parts.words)
    return [Order(verb, dice=dice, count=len(parts.dice) if counted else None)]


_READERS: dict[Verb, Callable[[Verb, _Parts], list[Order]]] = {
    "start": _place,
    "stock": _stock,
    "scout": _scout,
    "place": _place,
    "lift": _place,
    "done": _done,
    "build": _build,
    "remove": _take,
    "produce": _produce,
    "trade": _ship,
    "consume": _ship,
    "recall": _take,
    "recruit": _recruit,
}


def _chance(verb: Verb, words: Sequence[Token]) -> list[Order]:
    tokens = [token for token in plain(words) if token.word != "и" or verb == "extra"]
    if verb == "extra":
        faces = [token for token in tokens if token.means.color != "white"]
        if len(faces) != 1:
            raise Problem("orders.extra_form")
        return [Order(verb, face=face_of("white", faces[0]))]
    for token in tokens:
        if token.means.number is None and not (verb == "deal" and token.tiles):
            raise unexpected(token)
    numbers = tuple(token.means.number for token in tokens if token.means.number is not None)
    if verb == "draw" and numbers:
        return [Order(verb, numbers=(number,)) for number in numbers]
    tiles = tuple(token.tiles for token in tokens[1:2] if token.tiles)
    if verb == "draw" or len(tokens) != 4 or len(numbers) + len(tiles) != 4:
        raise Problem(f"orders.{verb}_form")
    return [Order(verb, numbers=numbers, tiles=tiles)]


def read_orders(verb: Verb, phase: Phase | None, words: Sequence[Token]) -> list[Order]:
    """The orders that a verb and its other words give. `phase` is that of a build, if known."""
    if verb == "assign":
        return [read_assign(words)]
    if verb in ("deal", "draw", "extra"):
        return _chance(verb, words)
    orders = _READERS[verb](verb, _parts(words, verb))
    return [structs.replace(orders[0], phase=phase)] if verb == "build" else orders
