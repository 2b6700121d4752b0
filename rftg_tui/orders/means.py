"""What a seat has to work with in a step, as far as it is known when an order is received."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import structs

from rftg_core.dice import COLORS, PHASES, Dice, Phase, distinct, minus, picks, plus
from rftg_core.phases.explore import STOCK_CREDITS, stock_income
from rftg_core.phases.manage import recruit_count
from rftg_core.phases.produce import capacity
from rftg_core.powers import ExtraGood, ExtraWorkers
from rftg_core.state import Board, Player, Step
from rftg_core.tiles import SQUARES
from rftg_tui.orders.order import Order
from rftg_tui.orders.refusing import AtLine
from rftg_tui.text.catalogue import Problem

_ALL_SITUATIONS = [active for n in range(len(PHASES) + 1) for active in combinations(PHASES, n)]


def situations(orders: Sequence[Order]) -> list[tuple[Phase, ...]]:
    """Sets of active phases: one for each way in which these orders' conditions can fall."""
    conditions = {condition for order in orders for condition in order.when}
    ways = {tuple(c.holds(active) for c in conditions): active for active in _ALL_SITUATIONS}
    return list(ways.values())


class Means(NamedTuple):
    player: Player
    workers: Dice | None = None
    """The dice that the step can still use, or None if there is no layout yet."""
    goods: int | None = None
    """The most goods that there can be to ship."""
    are_certain: bool = False
    """Whether nothing can add to them before the step."""
    recruits: int | None = None
    draws_due: int = 0
    places_due: int = 0

    def suffice(self, earlier: Sequence[Order], later: Sequence[Order]) -> bool:
        """Whether there are dice and goods for all of these orders."""
        orders = [order for order in (*earlier, *later) if order.every is None]
        for order in (order for order in later if order.every == "all"):
            if any(not (old.dice and order.dice) or old.dice == order.dice for old in earlier):
                return False
        if later and any(order.every and order.family == "trade" for order in earlier):
            return False
        named = tuple(color for order in orders for color in order.dice)
        count = sum(map(_dice_needed, orders))
        if self.workers is not None and (
            minus(self.workers, named) is None or count > len(self.workers)
        ):
            return False
        held = {*self.player.influence, *self.player.worlds}
        worlds = [held & set(named) for o in orders if o.family != "stock" for named in o.tiles]
        taken = Counter(found.pop() for found in worlds if len(found) == 1)
        return max(taken.values(), default=0) <= capacity(self.player) and (
            self.goods is None or count <= self.goods
        )


def _by_amount(order: Order) -> bool:
    return order.verb == "stock" and not (order.dice or order.count) and bool(order.credits)


def _dice_needed(order: Order) -> int:
    return max(1, (order.credits or 0) // STOCK_CREDITS) if _by_amount(order) else 1


def means_of(
    board: Board, seat: int, step: Step, layout: Sequence[Dice] | None, now: bool
) -> Means:
    """`layout` is the seat's for the orders' round, and `now` tells that this round is running."""
    player = board.players[seat]
    current = now and board.step == step
    if step == "manage":
        return Means(player, recruits=recruit_count(player) if current else None)
    if step not in PHASES:
        return Means(player)
    extra_tiles = len(player.powers.extra_tile)
    means = Means(player, draws_due=extra_tiles, places_due=extra_tiles)
    if current:
        return means._replace(
            workers=plus(player.dice_in(step), player.extras),
            goods=len(player.goods) if step == "ship" else None,
            are_certain=True,
            draws_due=extra_tiles + player.to_draw,
            places_due=extra_tiles + player.to_draw + len(player.hand),
        )
    if layout is None:
        return means
    lent = tuple(
        c for power in player.powers.extra_workers if power.phase == step for c in power.colors
    )
    settles = layout[PHASES.index("settle")] or player.settlers
    gifts = len(player.worlds) if settles else 0
    coming = len(layout[PHASES.index("produce")]) + gifts
    powers = [power for tile in player.developments for power in SQUARES[tile].powers]
    may_grow = step != "explore" and any(isinstance(p, ExtraWorkers | ExtraGood) for p in powers)
    return means._replace(
        workers=plus(layout[PHASES.index(step)], lent),
        goods=len(player.goods) + coming if step == "ship" and now else None,
        are_certain=now and not may_grow,
    )


def stock_pay(player: Player, dice: Dice) -> int:
    return sum(amount for color in dice for _, amount in stock_income(player, color))


def _stocks(order: Order, dice: Dice, named: bool) -> list[Order]:
    """An order for each of the dice, or for as many dice if it is open which they are."""
    return [
        structs.replace(
            order,
            every=None,
            dice=(color,) if named else (),
            count=None if named else len(dice) - at,
        )
        for at, color in enumerate(dice)
    ]


def _spelled_out(order: Order, free: Dice, unnamed: int, means: Means) -> list[Order]:
    """`free` are the dice that no order names, and `unnamed` other orders want one of them."""
    sure = not unnamed or len(distinct(free)) == 1
    if order.every and order.dice:
        return _stocks(order, tuple(color for color in free if color in order.dice), named=True)
    if order.every:
        return _stocks(order, free[unnamed:], sure)
    if _by_amount(order):
        sets = [dice for n in range(1, len(free) + 1) for dice in picks(free, n)]
        paying = [dice for dice in sets if stock_pay(means.player, dice) == order.credits]
        if len({len(dice) for dice in paying}) != 1:
            raise Problem("orders.stock_amount", n=order.credits)
        return _stocks(order, paying[0], named=len(paying) == 1)
    if order.verb == "stock" and order.count and order.count <= len(free) == unnamed + 1:
        return [order]
    only_color = len(distinct(free)) == 1 and free != means.workers and not order.either
    return [structs.replace(order, dice=free[:1], count=None)] if only_color else [order]


def _with_any_explorers(orders: list[Order], kept: Sequence[Order], means: Means) -> list[Order]:
    """When every explorer has an order and no power tells them apart, any may take any order."""
    explorers = [order for order in (*kept, *orders) if order.family == "stock"]
    free = minus(means.workers or (), tuple(color for order in explorers for color in order.dice))
    unnamed = [order for order in orders if order.family == "stock" and not order.dice]
    counted = [order for order in unnamed if not order.every]
    needed = sum(map(_dice_needed, counted))
    covered = free and (needed == len(free) or (needed < len(free) and counted != unnamed))
    alike = not means.player.powers.stock_bonus and "yellow" not in (free or ())
    alike = alike and not any((order.credits or 0) % STOCK_CREDITS for order in counted)
    if not (free and covered and alike and len(unnamed) > 1) or any(o.when for o in explorers):
        return orders
    dice = iter(free)
    return [
        structs.replace(order, dice=(next(dice),), count=None)
        if any(order is o for o in counted)
        else order
        for each in orders
        for order in [each] * (_dice_needed(each) if any(each is o for o in counted) else 1)
    ]


def with_dice_named(orders: list[Order], kept: Sequence[Order], means: Means) -> list[Order]:
    """Say which dice an order is for, where the seat's other orders for the step settle that."""
    orders = _with_any_explorers(orders, kept, means)
    workers = [o for o in (*kept, *orders) if o.family in ("stock", "produce", "trade")]
    named: list[Order] = []
    for order in orders:
        counted = order.verb == "stock" and (order.every or _by_amount(order))
        vague = not order.dice and not order.every and any(order is other for other in workers)
        if not (counted or vague):
            named.append(order)
            continue
        cases = [active for active in situations(workers) if order.holds(active)]
        beside = [o for o in workers if o is not order and any(map(o.holds, cases))]
        settled = all(o.holds(active) for o in beside for active in cases)
        taken = tuple(color for other in beside if not other.every for color in other.dice)
        free = minus(means.workers or (), taken) if settled else None
        try:
            if free:
                unnamed = sum(_dice_needed(o) for o in beside if not (o.dice or o.every))
                named += _spelled_out(order, free, unnamed, means)
            elif order.every and (means.workers is None or not settled):
                raise Problem("orders.which_dice")
            elif order.every != "rest":
                named += (
                    _stocks(order, COLORS[:1] * _dice_needed(order), False) if counted else [order]
                )
        except Problem as problem:
            raise AtLine(order.lines, order.text, problem, order.seat) from None
    return named
