"""A post's orders, put as the game will ask for them."""

from msgspec import structs

from rftg_core.dice import plus
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import shortened


def _as_one(first: Order, second: Order) -> Order:
    same = first.text == second.text and first.lines == second.lines
    return structs.replace(
        second,
        dice=plus(first.dice, second.dice),
        tiles=first.tiles + second.tiles,
        lines=(first.lines[0], second.lines[-1]),
        text=first.text if same else shortened(f"{first.text}; {second.text}"),
    )


def abandoning_with_scouts(orders: list[Order], abandons: set[int]) -> list[Order]:
    """`abandon` on its own, at one of these indexes, is part of the scout next to it."""
    arranged: list[Order] = []
    for at, order in enumerate(orders):
        last = arranged[-1] if arranged else None
        if last and (last.verb, last.seat) == ("scout", order.seat) and order.verb == "scout":
            one_scout = len(last.dice + order.dice) < 2 and abandons & {at - 1, at}
            order = _as_one(arranged.pop(), order) if one_scout else order
        arranged.append(order)
    return arranged


def placing_as_start(orders: list[Order]) -> list[Order]:
    """In the set-up, saying which side each dealt tile takes is the choice of a start."""
    arranged: list[Order] = []
    playing: set[int] = set()
    for order in orders:
        if order.verb == "place" and order.seat not in playing:
            order = structs.replace(order, verb="start", top=False)
            if arranged and (arranged[-1].verb, arranged[-1].seat) == ("start", order.seat):
                order = _as_one(arranged.pop(), order)
        elif "setup" not in order.steps:
            playing.add(order.seat)
        arranged.append(order)
    return arranged


def recruiting_last(orders: list[Order]) -> list[Order]:
    """Recruiting ends a round, so a seat's lines of it become one, after the recalls."""
    arranged: list[Order | None] = []
    recruits: dict[int, int] = {}
    for order in orders:
        at = recruits.pop(order.seat, -1)
        earlier = arranged[at] if at >= 0 else None
        if earlier and order.verb == "recall":
            arranged[at], order = order, earlier
        elif earlier and order.verb == "recruit" and earlier.dice and order.dice:
            arranged[at] = None
            order = _as_one(earlier, order)
        if order.verb == "recruit":
            recruits[order.seat] = len(arranged)
        arranged.append(order)
    return [order for order in arranged if order]
