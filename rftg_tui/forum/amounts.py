"""Checking what a player says that an order pays or costs."""

from collections.abc import Sequence

from rftg_core.moves import Consume, Move, Recruit, Trade
from rftg_core.phases.ship import PRICES, consume_income, trade_income
from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Problem


def amount_fault(order: Order, moves: Sequence[Move], player: Player) -> Problem | None:
    """What is wrong with the amount. A player may state it with the tiles' bonuses or without."""
    credits, vp = [0, 0], [0, 0]
    for move in moves:
        pay: list[tuple[int, int]] = []
        if isinstance(move, Trade):
            pay = [(amount, 0) for _, amount in trade_income(player, move.world)]
        elif isinstance(move, Consume):
            pay = [each[1:] for each in consume_income(player, move.shipper, move.world, move.good)]
        elif isinstance(move, Recruit):
            pay = [(len(move.dice), 0)]
        for at, counted in enumerate((pay[:1], pay)):
            credits[at] += sum(amount for amount, _ in counted)
            vp[at] += sum(amount for _, amount in counted)
    if order.credits not in (None, *credits):
        key = "forum.costs_credits" if order.verb == "recruit" else "forum.pays_credits"
        return Problem(key, n=credits[-1], stated=order.credits)
    banked = order.bank and order.vp == 1
    if order.vp not in (None, *vp) and not banked:
        return Problem("forum.pays_vp", n=vp[-1], stated=order.vp)
    return None


def stated_amount_fault(order: Order, player: Player) -> Problem | None:
    """The same before a trade is played, if its world is clear already."""
    held = (*player.influence, *player.worlds)
    named = [tile for tiles in order.tiles for tile in tiles if tile in held]
    if (
        order.verb != "trade"
        or order.every
        or len(named) != 1
        or SQUARES[named[0]].color not in PRICES
    ):
        return None
    return amount_fault(order, [Trade(order.seat, "white", named[0], "white")], player)
