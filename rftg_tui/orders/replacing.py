"""Which earlier orders a later one replaces: those for the same dice, goods or step."""

from collections.abc import Sequence
from itertools import combinations

from msgspec import structs

from rftg_tui.orders.means import Means
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine
from rftg_tui.text.catalogue import Problem

_WORKERS = ("stock", "produce", "trade")
_MOST_WEIGHED = 10


def unclear(order: Order, key: str = "orders.unclear_replacement") -> AtLine:
    return AtLine(order.lines, order.text, Problem(key), order.seat)


def among(order: Order, orders: Sequence[Order]) -> bool:
    """Two orders can be equal, as for two white dice, so they are told apart by identity."""
    return any(order is other for other in orders)


def _gist(order: Order) -> Order:
    return structs.replace(order, lines=(), text="", round=0, intent=None, revision=0, when=())


def _same_place(first: Order, second: Order) -> bool:
    tiles = {tile for named in first.tiles for tile in named}
    same_zone = first.zone is not None and first.zone == second.zone
    return same_zone or any(tile in tiles for named in second.tiles for tile in named)


def _may_be_alike(first: Order, second: Order) -> bool:
    """Whether nothing that the two say tells them apart."""
    placed = all(order.tiles or order.zone for order in (first, second))
    colors = [{*order.dice, order.good, order.either} - {None} for order in (first, second)]
    phases = not (first.phase and second.phase) or first.phase == second.phase
    same_dice = not all(colors) or bool(colors[0] & colors[1])
    return phases and same_dice and (not placed or _same_place(first, second))


def describes(withdrawal: Order, order: Order) -> bool:
    if withdrawal.intent == "cancel":
        return withdrawal.phase is None or order.phase in (None, withdrawal.phase)
    return withdrawal.verb == order.verb and _may_be_alike(withdrawal, order)


def _fewest_to_drop(earlier: list[Order], later: list[Order], means: Means) -> list[list[Order]]:
    """The different smallest sets of earlier orders without which the later ones can be played."""
    for count in range(len(earlier) + 1 if len(earlier) <= _MOST_WEIGHED else 1):
        ways = {
            tuple(sorted(repr(_gist(order)) for order in dropped)): list(dropped)
            for dropped in combinations(earlier, count)
            if means.suffice([order for order in earlier if not among(order, dropped)], later)
        }
        if ways:
            return list(ways.values())
    return [earlier]


def in_one_breath(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """With no word of correction, an order replaces only one for the very same die or good."""
    last = later[-1]
    if last.verb in ("start", "recruit"):
        dropped = earlier
    elif last.family not in _WORKERS or not means.are_certain or not means.suffice([], later):
        return []
    else:
        later = [structs.replace(o, every="rest") if o.every else o for o in later]
        dropped, *others = _fewest_to_drop(earlier, later, means)
        if all(_gist(order) in map(_gist, later) for order in dropped):
            return []
        same = all(
            any(_same_place(order, new) or (order.dice and order.dice == new.dice) for new in later)
            for order in dropped
        )
        exception = all(new.when for new in later) and not any(order.when for order in dropped)
        if others or not (same or exception):
            raise unclear(last, "orders.too_many")
    # An `UPD` may stand above the order that it replaces, which is then no later word.
    if not last.when and any(order.intent == "edit" for order in dropped):
        raise unclear(last, "orders.unclear_correction")
    if any(order.when for order in dropped):
        raise unclear(last, "orders.condition_reach")
    return dropped


def _workers_replaced(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    intent, last = later[0].intent, later[-1]
    if means.workers is None:
        return [] if intent == "also" else earlier
    ways = _fewest_to_drop(earlier, later, means)
    latest = [
        order
        for order in earlier
        if (order.lines, order.text) == (earlier[-1].lines, earlier[-1].text)
    ]
    answers = [order for order in later if order.intent == "retract"]
    if intent == "retract" and len(latest) == len(answers) and (ways == [[]] or latest in ways):
        return latest
    if intent:
        # A correction changes something, so it does not replace its own twin.
        ways = [way for way in ways if list(map(_gist, way)) != list(map(_gist, later))] or ways
    if len(ways) > 1:
        raise unclear(last)
    if ways[0] or intent == "also" or any(order.every for order in later):
        return ways[0]
    if intent is None:
        # A post that is pasted again does not give its orders twice.
        return [old for old in earlier if any(old.text == new.text for new in later)]
    named = all(order.dice for order in earlier + later)
    if (
        intent == "edit"
        and named
        and not any(old.dice == new.dice for old in earlier for new in later)
    ):
        return []
    raise unclear(last)


def on_second_thought(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """What a correction, or a later post, replaces among the orders of its family."""
    first = later[0]
    corrects = first.intent in ("edit", "retract")
    if first.family in _WORKERS:
        return _workers_replaced(earlier, later, means)
    if first.verb in ("start", "recruit"):
        return earlier
    if first.intent == "also":
        return []
    alike = [old for old in earlier if any(_may_be_alike(old, new) for new in later)]
    if first.verb == "build":
        return alike or [old for old in earlier if old.phase == first.phase and not old.tiles]
    if first.verb == "recall":
        same = [old for old in earlier if any(_same_place(old, new) for new in later)] or alike
        if not (corrects or same):
            raise unclear(first)
        return earlier if corrects else same
    return earlier if corrects or first.verb == "remove" else []


def with_followers(orders: Sequence[Order], dropped: Sequence[Order]) -> list[Order]:
    """The dropped orders, and each dropped scout's rolls and placements."""
    gone: list[Order] = []
    scout = None
    for order in orders:
        scout = order if order.verb == "scout" else scout
        follows = order.verb in ("draw", "place") and scout and among(scout, dropped)
        if follows or among(order, dropped):
            gone.append(order)
    return gone


def tiles_replaced(earlier: list[Order], later: list[Order], means: Means) -> list[Order]:
    """The placements that later ones replace, when they come with no scout of their own."""
    own = next((at for at, order in enumerate(later) if order.verb == "scout"), len(later))
    expected = sum(1 + len(order.tiles) for order in earlier if order.verb == "scout")
    dropped = []
    for verb, due in (("draw", means.draws_due), ("place", means.places_due)):
        old = [order for order in earlier if order.verb == verb]
        new = [order for order in later[:own] if order.verb == verb and not order.withdraws]
        surplus = len(old) + len(new) > expected + due
        if not (old and new and (surplus or new[0].intent == "retract")):
            continue
        if verb == "draw":
            raise unclear(new[0], "orders.roll_corrected")
        if len(old) > len(new):
            raise unclear(new[0])
        dropped += old
    return dropped
