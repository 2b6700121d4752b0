"""A post's orders, put as the game will ask for them."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from rftg_core.dice import plus
from rftg_core.state import Board
from rftg_tui.orders.grammar import ANY_DEVELOPMENT
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine, shortened
from rftg_tui.text.catalogue import Problem


def as_one(first: Order, second: Order) -> Order:
    """Two orders of one verb as one, in the place of the first."""
    same = first.text == second.text and first.lines == second.lines
    lines = first.lines + second.lines
    return structs.replace(
        first,
        dice=plus(first.dice, second.dice),
        tiles=first.tiles + second.tiles,
        lines=(min(lines), max(lines)),
        text=first.text if same else shortened(f"{first.text}; {second.text}"),
    )


def _is_scout(order: Order) -> bool:
    return order.verb == "scout" and order.intent != "abandon" and not order.withdraws


def _without_implied_scouts(orders: list[Order], board: Board) -> list[Order]:
    """A roll's comment stands for a scout only where none was given, here or before."""
    given = any(_is_scout(order) and not order.doubtful for order in orders)
    given = given or board.drawing == orders[0].seat
    spare = sum(len(order.tiles) for order in orders if order.intent == "abandon")
    kept: list[Order] = []
    for order in orders:
        if not order.doubtful:
            kept.append(order)
        elif spare and any(map(_is_scout, kept)):
            spare -= 1
        elif not given:
            kept.append(structs.replace(order, doubtful=False))
    return kept


def _scout_for(orders: list[Order], at: int) -> int | None:
    """The scout that an abandonment belongs to: the one next to it, or the only one."""
    order = orders[at]
    scouts = [
        place
        for place, other in enumerate(orders)
        if other.verb == "scout" and other.when == order.when and not other.withdraws
        if _is_scout(other) or place < at
        if not (other.dice and order.dice) or other.dice == order.dice
    ]
    follows = [
        place
        for place in scouts
        if place < at and all(o.verb in ("draw", "place") for o in orders[place + 1 : at])
    ]
    near = follows + [place for place in scouts if place == at + 1]
    if len(near or scouts) > 1:
        raise AtLine(order.lines, order.text, Problem("orders.which_scout"))
    return next(iter(near or scouts), None)


def _abandoning_with_scouts(orders: list[Order]) -> list[Order]:
    """An abandonment is part of a scout, even when it is written after the scout's first roll."""
    orders, at = list(orders), 0
    while at < len(orders):
        order = orders[at]
        place = _scout_for(orders, at) if order.intent == "abandon" else None
        if place is None:
            at += 1
            continue
        scout = orders[place]
        if scout.tiles and order.revision != scout.revision:
            raise AtLine(order.lines, order.text, Problem("orders.unclear_correction"))
        orders[place] = structs.replace(as_one(scout, order), dice=scout.dice or order.dice)
        del orders[at]
    return orders


def _draws_after_scouts(orders: list[Order]) -> list[Order]:
    """Rolls that stand before the first scout, as a dice roller's may, are moved after it."""
    first = next((at for at, order in enumerate(orders) if order.verb == "scout"), 0)
    early = [order for order in orders[:first] if order.verb == "draw"]
    if any(order.verb == "place" for order in orders[:first]):
        return orders
    before = [order for order in orders[:first] if order.verb != "draw"]
    return before + orders[first : first + 1] + early + orders[first + 1 :]


def _placing_in_turn(orders: list[Order]) -> Iterator[Order]:
    """Of a scout's several tiles, `as a world` right after a roll is about that roll's tile."""
    drawn = placed = 0
    for order in orders:
        if order.verb == "scout":
            drawn = placed = 0
        drawn += order.verb == "draw"
        placed += order.verb == "place"
        yield (
            structs.replace(order, oldest=True)
            if order.names_no_tile and drawn == placed
            else order
        )


def _placing_as_start(orders: list[Order]) -> list[Order]:
    """In the set-up, saying which side each dealt tile takes is the choice of a start."""
    starts: list[Order] = []
    for order in orders:
        if order.verb == "place" and not order.withdraws:
            order = structs.replace(
                order, verb="start", top=False, tiles=(*order.tiles, ANY_DEVELOPMENT)
            )
            last = starts[-1] if starts else None
            if last and (last.verb, last.revision) == ("start", order.revision):
                order = as_one(starts.pop(), order)
        starts.append(order)
    return starts


def _recruiting_last(orders: list[Order]) -> list[Order]:
    """Recruiting ends a round, so it comes after the recalls."""
    last = max((at for at, order in enumerate(orders) if order.verb == "recall"), default=0)
    early = [order for order in orders[:last] if order.verb == "recruit"]
    others = [order for order in orders[: last + 1] if order.verb != "recruit" or not early]
    return others + early + orders[last + 1 :]


def _turns(orders: list[Order]) -> Iterator[list[Order]]:
    """The runs of orders that one seat gives for one round."""
    for _, run in groupby(orders, lambda order: order.seat):
        turn: list[Order] = []
        for order in run:
            if order.opens_round and turn and not turn[-1].opens_round:
                yield turn
                turn = []
            turn.append(order)
        yield turn


def arranged(orders: list[Order], board: Board) -> list[Order]:
    result: list[Order] = []
    playing: set[int] = set()
    for turn in _turns(orders):
        seat = turn[0].seat
        if board.step == "setup" and seat not in playing:
            count = next(
                (at for at, o in enumerate(turn) if o.verb not in ("deal", "start", "place")),
                len(turn),
            )
            playing |= {seat} if count < len(turn) else set()
            turn = _placing_as_start(turn[:count]) + turn[count:]
        turn = _abandoning_with_scouts(_without_implied_scouts(turn, board))
        if board.drawing != seat and not any(order.seat == seat for order in result):
            turn = _draws_after_scouts(turn)
        result += _recruiting_last(list(_placing_in_turn(turn)))
    return result
