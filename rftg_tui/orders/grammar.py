"""A verb and its words, in any order, read as orders."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import structs

from rftg_core.dice import Dice, Phase
from rftg_core.phases.explore import STOCK_CREDITS
from rftg_tui.orders.dice_lines import face_of
from rftg_tui.orders.order import ANY_DEVELOPMENT, Order, Verb
from rftg_tui.orders.parts import Parts, read_parts
from rftg_tui.orders.throws import FACE_DIE, TILE_DIE
from rftg_tui.orders.tokens import as_tile, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

_Place = TypeVar("_Place")


def _paired(parts: Parts, places: Sequence[_Place]) -> list[tuple[Dice, _Place | None]]:
    """Each die with its place. One die or one place, or none, serves for all."""
    dice: list[Dice] = [(die.color,) if die.color else () for die in parts.dice] or [()]
    spots: list[_Place | None] = [*places] or [None]
    if len(dice) == 1:
        dice *= len(spots)
    if len(spots) == 1:
        spots *= len(dice)
    if len(dice) != len(spots):
        raise Problem("orders.one_a_line")
    return list(zip(dice, spots, strict=True))


def _check_at_most_one(*lists: Sequence[object]) -> None:
    if any(len(items) > 1 for items in lists):
        raise Problem("orders.one_a_line")


def _stock(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "credits", "all", "rest")
    credits = parts.amounts.get("credits")
    if parts.means_all and len(parts.dice) <= 1 and not parts.has("count"):
        return [Order(verb, dice=parts.colors(), every="all", credits=credits)]
    # An amount is checked, but it never says how many dice stock.
    count = len(parts.dice) or 1
    unclear = credits and (credits % count if parts.dice else credits != STOCK_CREDITS)
    if unclear or (parts.has("all", "rest") and not parts.has("count")):
        raise Problem("orders.which_dice")
    each = credits and credits // count
    return [Order(verb, dice=dice, credits=each) for dice, _ in _paired(parts, [])]


def _scout(verb: Verb, parts: Parts) -> list[Order]:
    if parts.has("plural") and not parts.has("count"):
        raise Problem("orders.which_dice")
    if not parts.has("abandon"):
        parts.allow("die")
        return [Order(verb, dice=dice) for dice, _ in _paired(parts, [])]
    parts.allow("die", "abandon", "name", "zone", "tile")
    _check_at_most_one(parts.dice)
    # `Abandon the world` is enough where the stack has one.
    tiles = parts.tiles_by_side()
    if not tiles:
        raise Problem("orders.needs_tile")
    return [Order(verb, dice=parts.colors(), tiles=tuple(tiles))]


def _place(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("name", "zone", "tile", "top")
    tiles = parts.tiles_by_side()
    if not tiles or (verb == "lift" and not parts.tiles):
        raise Problem("orders.needs_tile")
    if parts.has("top"):
        _check_at_most_one(tiles)
    on_top = verb == "place" and parts.has("top")
    return [Order(verb, tiles=(named,), top=on_top) for named in tiles]


def _start(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("name", "zone", "tile")
    if not parts.tiles:
        raise Problem("orders.needs_tile")
    if parts.zones:
        return [start_by_sides(parts.tiles_by_side())]
    _check_at_most_one(parts.tiles)
    return [Order(verb, tiles=tuple(parts.tiles))]


def start_by_sides(tiles: Sequence[tuple[str, ...]]) -> Order:
    """A lone name is the development's. Beside a second one, a world's name chooses too."""
    return Order("start", tiles=(*tiles, ANY_DEVELOPMENT))


def _done(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow()
    return [Order(verb)]


def _build(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "name", "zone", "tile", "keep")
    keep = parts.colors("keep")
    if parts.has("keep") and not keep:
        raise unexpected(parts.words["keep"])
    _check_at_most_one(parts.tiles, parts.zones)
    return [Order(verb, dice=parts.colors(), keep=keep, tiles=tuple(parts.tiles_by_side()))]


def _take(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "name", "zone", "good", *(["all"] if verb == "recall" else []))
    # A recalled die can only go to the pool, so that word names no place.
    zones = [zone for zone in parts.zones if verb == "remove" or zone != "pool"]
    order = Order(verb, count=1 if parts.dice else None)
    if verb == "recall" and parts.means_all and not parts.has("count"):
        order = Order(verb, every="all")
    if not parts.tiles:
        if parts.has("good"):
            raise Problem("orders.needs_tile")
        pairs = _paired(parts, zones)
        return [structs.replace(order, dice=dice, zone=zone) for dice, zone in pairs]
    if len(zones) > len(parts.tiles) or (zones and len(parts.dice) > 1):
        raise Problem("orders.one_a_line")
    return [
        structs.replace(order, dice=dice, tiles=(named or (),))
        for dice, named in _paired(parts, parts.tiles)
    ]


def _produce(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "name", "zone", "good")
    # The word `world` may stand beside a world's name.
    parts.allow_zones("settlers")
    pairs = _paired(parts, parts.tiles)
    return [Order(verb, dice=dice, tiles=(named,) if named else ()) for dice, named in pairs]


def _ship(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "name", "zone", "all", "rest", "shipper", "good", "credits", "vp", "bank")
    if parts.has("bank") and verb == "consume":
        raise unexpected(parts.words["bank"])
    # The wrong kind of pay is a sign of the wrong verb.
    if parts.amounts and not parts.has("credits" if verb == "trade" else "vp"):
        raise Problem("orders.ship_how")
    parts.allow_zones("settlers")
    shipper = parts.colors("shipper")
    good = parts.colors("good")
    _check_at_most_one(shipper, good)
    # As in the notation, a shipper is named before its good.
    unsaid = [die.color for die in parts.dice if die.color and not die.role]
    if len(parts.dice) > 2 or (len(parts.dice) == 2 and not parts.dice[0].color):
        raise Problem("orders.one_a_line")
    if len(unsaid) == 2 or (unsaid and good):
        shipper = (unsaid.pop(0),)
    if unsaid and shipper:
        good = (unsaid.pop(),)
    if len(parts.tiles) > 1 and (parts.dice or parts.amounts or parts.has("bank")):
        raise Problem("orders.one_a_line")
    order = Order(
        verb,
        dice=shipper,
        good=good[0] if good else None,
        either=unsaid[0] if unsaid else None,
        bank=parts.has("bank"),
        every="all" if parts.has("all", "rest") else None,
        credits=parts.amounts.get("credits"),
        vp=parts.amounts.get("vp"),
    )
    return [structs.replace(order, tiles=(named,)) for named in parts.tiles] or [order]


def _recruit(verb: Verb, parts: Parts) -> list[Order]:
    parts.allow("die", "zone", "all", "credits")
    parts.allow_zones("population", "pool")
    dice = parts.colors()
    if dice and parts.means_all and not parts.has("count"):
        raise Problem("orders.which_dice")
    count = len(parts.dice) if parts.has("count") and not dice else None
    return [Order(verb, dice=dice, count=count, credits=parts.amounts.get("credits"))]


_READERS: dict[Verb, Callable[[Verb, Parts], list[Order]]] = {
    "start": _start,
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


def _extra(words: Sequence[Word]) -> Order:
    faces = [word for word in words if word.color != "white"]
    if len(faces) != 1:
        raise Problem("orders.extra_form")
    return Order("extra", face=face_of("white", faces[0]))


def _draws(words: Sequence[Word]) -> list[Order]:
    """Tiles' rolls, and perhaps the side of the tile: `d55 23, as a world`."""
    numbers = [word for word in words if word.number is not None]
    # A dice roller's comment says what the throw is for. In `draw 2 tiles`, the 2 is no roll.
    is_thrown = any(word.sides == TILE_DIE for word in numbers)
    others = [word for word in words if word.number is None]
    placing = [word for word in others if not (is_thrown and word.mark == "tile")]
    counts_tiles = not is_thrown and any(word.mark == "tile" for word in others)
    if not numbers or counts_tiles or len({word.sides for word in numbers}) > 1:
        raise Problem("orders.draw_form")
    draws = [Order("draw", numbers=(word.number or 0,)) for word in numbers]
    return draws + (_place("place", read_parts(placing)) if placing else [])


def _check_price(words: Sequence[Word]) -> None:
    """«Найм 2Кр» is a slip for «2К», unless the amount is set off as a price."""
    for at, word in enumerate(words):
        if word.mark == "credits" and words[at - 1].link != "for" and "(" not in words[at - 1].gap:
            raise unexpected(word)


def read_orders(verb: Verb, phase: Phase | None, words: Sequence[Word]) -> list[Order]:
    """The orders that a verb and its other words give. `phase` is that of a build, if known."""
    if verb == "extra":
        return [_extra(words)]
    if verb == "draw":
        return _draws(words)
    if verb not in _READERS:
        raise Problem("orders.deal_form" if verb == "deal" else "orders.two_verbs")
    if any(word.sides == FACE_DIE for word in words):
        raise Problem("orders.no_tile_roll", sides=FACE_DIE)
    if verb == "recruit":
        _check_price(words)
    elif any(word.number == 0 for word in words):
        raise Problem("orders.one_a_line")
    if verb in ("start", "place", "lift"):
        words = [as_tile(word) for word in words]
    parts = read_parts(words, on_worlds=verb in ("produce", "trade", "consume"))
    if verb == "scout" and len(parts.dice) > FACE_DIE:
        raise Problem("orders.draw_form")
    orders = _READERS[verb](verb, parts)
    return [structs.replace(orders[0], phase=phase)] if verb == "build" else orders
