"""A verb and its words, in any order, read as orders."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from rftg_core.dice import PHASES, Color, Phase
from rftg_core.tiles import TILES
from rftg_tui.orders.clauses import verb_in, verbs_in
from rftg_tui.orders.counts import counts_first
from rftg_tui.orders.dice_lines import face_of, read_assign
from rftg_tui.orders.order import Order, Verb
from rftg_tui.orders.parts import NamedDie, Parts, read_parts, with_numbered_tiles
from rftg_tui.orders.refusing import NotAnOrder
from rftg_tui.orders.throws import FACE_DIE, TILE_DIE
from rftg_tui.orders.tokens import Token, marked, plain, unexpected
from rftg_tui.text.catalogue import Problem

_Item = TypeVar("_Item")
ANY_DEVELOPMENT = tuple(sides[0].id for sides in TILES.values())
IMPLIED_SCOUT = Order("scout", doubtful=True)
"""A scout that other words only imply. `arranging` settles whether it counts."""
_CANCELLED: dict[str, Verb] = {
    "explore": "stock",
    "develop": "build",
    "settle": "build",
    "produce": "produce",
    "ship": "trade",
    "manage": "recruit",
}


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
    parts.allow("die", "credits", "all", "rest")
    credits, pairs = parts.amounts.get("credits"), _paired(parts.dice, [])
    if "vp" in parts.amounts:
        raise Problem("orders.nothing_fits")
    if parts.every and all(die.color for die in parts.dice) and len(set(pairs)) == len(pairs):
        return [Order(verb, dice=dice, every=parts.every, credits=credits) for dice, _ in pairs]
    if credits and not parts.dice:
        return [Order(verb, credits=credits)]
    return [
        Order(verb, dice=dice, count=None if dice else len(pairs) - at, credits=credits)
        for at, (dice, _) in enumerate(pairs)
    ]


def _scout(verb: Verb, parts: Parts) -> list[Order]:
    abandons = "abandon" in parts.words
    parts.allow("die", "number", *(("abandon", "tile", "zone") if abandons else ()))
    # `Abandon the world` is enough where the stack has one.
    tiles = tuple(parts.tiles or parts.tiles_by_side())
    if abandons and not tiles:
        raise Problem("orders.needs_tile")
    if tiles:
        _one(parts.dice)
    scouts = [Order(verb, dice=dice, tiles=tiles) for dice, _ in _paired(parts.dice, [])]
    return scouts + [Order("draw", numbers=(number,)) for number in parts.numbers]


def _place(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("tile", "zone", "keep", *(() if verb == "start" else ("top",)))
    tiles = parts.tiles_by_side()
    if not tiles or (verb != "place" and not parts.tiles):
        raise Problem("orders.needs_tile")
    if verb == "start":
        # With a second name, a world's may choose too. It does so only if its side is said.
        return [Order(verb, tiles=(*tiles, ANY_DEVELOPMENT) if parts.zones else tuple(tiles))]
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
    parts.allow("die", "tile", "zone", *(("all",) if verb == "recall" else ()))
    # A recalled die can only go to the pool, so that word names no place.
    zones = [zone for zone in parts.zones if verb == "remove" or zone != "pool"]
    if (parts.tiles and len(zones) > len(parts.tiles)) or (
        parts.tiles and zones and len(parts.dice) > 1
    ):
        raise Problem("orders.one_a_line")
    every = parts.every if verb == "recall" else None
    order = Order(verb, every=every, count=1 if parts.dice or parts.singular else None)
    if parts.tiles:
        pairs = _paired(parts.dice, parts.tiles)
        return [structs.replace(order, dice=dice, tiles=(named or (),)) for dice, named in pairs]
    return [structs.replace(order, dice=d, zone=zone) for d, zone in _paired(parts.dice, zones)]


def _produce(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "tile", "zone")
    pairs = _paired(parts.dice, parts.tiles)
    return [Order(verb, dice=dice, tiles=(named,) if named else ()) for dice, named in pairs]


def _ship(verb: Verb, parts: Parts) -> list[Order]:
    pay = ("bank", "credits") if verb == "trade" else ("vp",)
    parts.allow("die", "tile", "zone", "all", "rest", *pay)
    if len(parts.tiles) > 1 and len(parts.dice) == len(parts.tiles) == len(parts.colors("shipper")):
        return [
            _ship(verb, replace(parts, dice=[die], tiles=[named], amounts={}))[0]
            for die, named in zip(parts.dice, parts.tiles, strict=True)
        ]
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
        bank="bank" in parts.words,
        every="all" if {"all", "rest"} & parts.words.keys() else None,
        credits=parts.amounts.get("credits"),
        vp=parts.amounts.get("vp"),
    )
    if len(parts.tiles) > 1 and (unsaid or good or parts.amounts or order.bank):
        raise Problem("orders.one_a_line")
    return [structs.replace(order, tiles=(named,)) for named in parts.tiles] or [order]


def _recruit(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "zone", "all")
    if set(parts.zones) - {"population", "pool"}:
        raise unexpected(parts.words["zone"])
    dice = parts.colors(None)
    count = len(parts.dice) if parts.dice and not dice else None
    return [Order(verb, dice=dice, count=count, credits=parts.amounts.get("credits"))]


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


def _extra(words: Sequence[Token]) -> Order:
    faces = [token for token in plain(words) if token.means.color != "white"]
    if len(faces) != 1 or faces[0].sides not in (None, FACE_DIE):
        raise Problem("orders.extra_form")
    return Order("extra", face=face_of("white", faces[0]))


def _draws(words: Sequence[Token]) -> list[Order]:
    numbers = []
    for at, token in enumerate(words):
        # In `draw 2 tiles`, the number is no roll.
        counts = any(t.means.hint == "tile" for t in words[at + 1 : at + 2]) and not token.sides
        if token.means.number is not None and not counts:
            if token.sides not in (None, TILE_DIE):
                raise Problem("orders.no_tile_roll", sides=token.sides)
            numbers.append(token.means.number)
        elif plain([token]) and not (
            counts or token.means.hint == "and" or token.means.phase == "explore"
        ):
            raise unexpected(token)
    # `I draw a tile` stands for a scout, unless the post has one.
    return [Order("draw", numbers=(number,)) for number in numbers] or [IMPLIED_SCOUT]


def read_orders(verb: Verb, phase: Phase | None, words: Sequence[Token]) -> list[Order]:
    """The orders that a verb and its other words give. `phase` is that of a build, if known."""
    if verb == "assign":
        return [read_assign(words)]
    if verb == "extra":
        return [_extra(words)]
    if verb == "draw":
        return _draws(words)
    if verb not in _READERS:
        raise Problem("orders.deal_form")
    if thrown := next((token for token in words if token.sides), None):
        raise (
            Problem("orders.no_tile_roll", sides=thrown.sides)
            if verb == "scout"
            else unexpected(thrown)
        )
    words = with_numbered_tiles(words, verb)
    # The number after a scout's color is the roll for its tile.
    parts = read_parts(words if verb == "scout" else counts_first(words), verb)
    zero = any(token.means.number == 0 for token in words)
    if zero and (len(parts.tiles + parts.zones) > 1 or not parts.dice) and verb != "recruit":
        raise Problem("orders.one_a_line")
    orders = _READERS[verb](verb, parts)
    return [structs.replace(orders[0], phase=phase)] if verb == "build" else orders


def read_withdrawal(tokens: list[Token], cancels: bool) -> list[Order]:
    """What a clause that is negated or left empty takes back. `cancels` is for that very word."""
    words, verbs = plain(tokens), verbs_in(tokens)
    if marked(words, "activator", "dictator") or verbs & {
        "assign",
        "roll",
        "deal",
        "extra",
        "draw",
    }:
        raise Problem("orders.cannot_withdraw")
    if marked(words, "abandon", "ordinal"):
        raise Problem("orders.negation")
    if not words:
        raise Problem("orders.cancel_what") if cancels else NotAnOrder("orders.prose")
    named = [word for word in words if word.means.hint != "and" or word.raw.isupper()]
    steps = [word.means.face or word.means.hint for word in named]
    whole = [word for word in named if word.means.mark in ("all", "step") and not word.means.hint]
    if not verbs and sum(step in _CANCELLED for step in steps) + len(whole) == len(named):
        cancelled = [step for step in _CANCELLED if step in steps]
        return [_cancelling(step) for step in cancelled or (_CANCELLED if cancels else ())]
    verb = verb_in(tokens, words[0])
    if verb is None or verb not in _READERS:
        raise NotAnOrder("orders.prose")
    phase = next((word.means.phase for word in words if word.means.phase), None)
    details = [
        t
        for t in tokens
        if not (t.means.verb or t.means.phase or marked([t], "all", "credits", "vp"))
    ]
    if verb == "recruit" and not plain(details):
        return [_cancelling("manage") if cancels else Order(verb, count=0)]
    if marked(words, "rest"):
        return []
    if not plain(details):
        return [Order(verb, phase=phase if verb == "build" else None, intent="withdraw")]
    return [
        structs.replace(order, intent="withdraw") for order in read_orders(verb, phase, details)
    ]


def _cancelling(step: str) -> Order:
    phase = next((phase for phase in PHASES[1:3] if phase == step), None)
    return Order(_CANCELLED[step], phase=phase, intent="cancel")
