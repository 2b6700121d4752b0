"""Checking what a player says that an order pays or costs."""

from collections.abc import Sequence

from rftg_core.moves import Consume, Move, Recruit, Stock, Trade
from rftg_core.phases.explore import stock_income
from rftg_core.phases.ship import consume_income, trade_income
from rftg_core.state import Player
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Problem


def _payments(move: Move, player: Player) -> list[tuple[int, int]]:
    """The credits and the VP of the move itself, and then of each tile's bonus."""
    match move:
        case Stock():
            return [(credits, 0) for _, credits in stock_income(player, move.color)]
        case Trade():
            paid = [(credits, 0) for _, credits in trade_income(player, move.world)]
            return [*paid, (-1, 1)] if move.bank else paid
        case Consume():
            return [
                each[1:] for each in consume_income(player, move.shipper, move.world, move.good)
            ]
        case Recruit():
            return [(len(move.dice), 0)]
    return [(0, 0)]


def amount_fault(order: Order, moves: Sequence[Move], player: Player) -> Problem | None:
    """What is wrong with the amount. A player may state it with the tiles' bonuses or without."""
    payments = [_payments(move, player) for move in moves]
    credits_key = "forum.costs_credits" if order.verb == "recruit" else "forum.pays_credits"
    for unit, (stated, key) in enumerate(
        [(order.credits, credits_key), (order.vp, "forum.pays_vp")]
    ):
        plain = sum(paid[0][unit] for paid in payments)
        whole = sum(payment[unit] for paid in payments for payment in paid)
        if stated not in (None, plain, whole):
            return Problem(key, n=whole, stated=stated)
    return None
