"""A verb and its words, in any order, read as orders."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import structs

from rftg_core.dice import Color, Phase
from rftg_tui.orders.counts import counts_first
from rftg_tui.orders.dice_lines import face_of, plain, read_assign
from rftg_tui.orders.order import Order, Verb
from rftg_tui.orders.parts import NamedDie, Parts, read_parts
from rftg_tui.orders.tokens import Token, unexpected
from rftg_tui.text.catalogue import Problem

_Item = TypeVar("_Item")


def _paired(
    dice: list[NamedDie], places: list[_Item]
) -> list[tuple[tuple[Color, ...], _Item | None]]:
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


def _stock(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "credits")
    pairs = _paired(parts.dice, [])
    return [
        Order(verb, dice=dice, count=None if dice else len(pairs) - at)
        for at, (dice, _) in enumerate(pairs)
    ]


def _scout(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "number", *(("abandon", "tile", "zone") if "abandon" in parts.words else ()))
    if "abandon" in parts.words and not parts.tiles:
        raise Problem("orders.needs_tile")
    if parts.tiles:
        _one(parts.dice)
    tiles = tuple(parts.tiles)
    scouts = [Order(verb, dice=dice, tiles=tiles) for dice, _ in _paired(parts.dice, [])]
    return scouts + [Order("draw", numbers=(number,)) for number in parts.numbers]


def _place(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("tile", "zone", *(() if verb == "start" else ("top",)))
    tiles = parts.tiles_by_side()
    if not tiles or (verb != "place" and not parts.tiles):
        raise Problem("orders.needs_tile")
    if verb == "start":
        return [Order(verb, tiles=tuple(tiles))]
    if top := verb == "place" and "top" in parts.words:
        _one(tiles)
    return [Order(verb, tiles=(named,), top=top) for named in tiles]


def _done(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow()
    return [Order(verb)]


def _build(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "tile", "zone", "keep")
    dice, keep = parts.colors(None), parts.colors("keep")
    if "keep" in parts.words and not keep:
        raise unexpected(parts.words["keep"])
    return [Order(verb, dice=dice, keep=keep, tiles=_one(parts.tiles))]


def _take(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "tile", "zone")
    # A recalled die can only go to the pool, so that word names no place.
    zones = [zone for zone in parts.zones if verb == "remove" or zone != "pool" or not parts.dice]
    if parts.tiles:
        return [Order(verb, dice=d, tiles=(t or (),)) for d, t in _paired(parts.dice, parts.tiles)]
    return [Order(verb, dice=dice, zone=zone) for dice, zone in _paired(parts.dice, zones)]


def _produce(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "tile", "zone")
    pairs = _paired(parts.dice, parts.tiles)
    return [Order(verb, dice=dice, tiles=(named,) if named else ()) for dice, named in pairs]


def _ship(verb: Verb, parts: Parts) -> list[Order]:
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


def _recruit(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "zone", "nobody")
    if set(parts.zones) - {"population", "pool"}:
        raise unexpected(parts.words["zone"])
    dice = parts.colors(None)
    counted = not dice and ("die" in parts.words or "nobody" in parts.words)
    return [Order(verb, dice=dice, count=len(parts.dice) if counted else None)]


_READERS: dict[Verb, Callable[[Verb, Parts], list[Order]]] = {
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
    tokens = [token for token in plain(words) if token.means.hint != "and" or verb == "extra"]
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
    complete = len(tokens) == len(numbers) + len(tiles) == 4
    # Labelled numbers must still come in order, the faction's first.
    if verb == "draw" or not complete or words[0].word.isalpha():
        raise Problem(f"orders.{verb}_form")
    return [Order(verb, numbers=numbers, tiles=tiles)]


def read_orders(verb: Verb, phase: Phase | None, words: Sequence[Token]) -> list[Order]:
    """The orders that a verb and its other words give. `phase` is that of a build, if known."""
    if verb == "assign":
        return [read_assign(words)]
    if verb in ("deal", "draw", "extra"):
        return _chance(verb, words)
    # The number after a scout's color is the roll for its tile.
    parts = read_parts(words if verb == "scout" else counts_first(words), verb)
    orders = _READERS[verb](verb, parts)
    return [structs.replace(orders[0], phase=phase)] if verb == "build" else orders
