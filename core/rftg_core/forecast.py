"""What moves would pay, and what each phase of a layout would yield if it were active."""

from collections.abc import Iterable
from copy import copy
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from rftg_core.dice import PHASES, Dice, Phase, distinct, plus, without
from rftg_core.events import Built, Event, GotCredits, Returned
from rftg_core.holdings import earn_credits, hire_extras, take_gift
from rftg_core.moves import Assign, Consume, Move, Stock, Trade
from rftg_core.phases import build, explore, produce, ship
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES


class Yield(Struct, frozen=True):
    """One phase's outcome. The fields that do not apply to it stay empty."""

    actions: int = 0
    """Explorations, goods made, or shipments."""
    credits: int = 0
    """If every explorer stocks, or every shipper trades. The cap is applied."""
    vp: int = 0
    """If every shipper consumes."""
    finished: tuple[str, ...] = ()
    started: str | None = None
    """The tile on which dice would be left waiting."""
    missing: int = 0
    """The dice that `started` would still need."""
    idle: int = 0
    """Dice that would find nothing to do."""
    lost: int = 0
    """The credits that the cap would take, besides `credits`."""


class Gain(NamedTuple):
    credits: int
    """What the player would really get, the cap applied."""
    vp: int
    lost: int
    """The credits that the cap would take."""


def gain(board: Board, player: Player, moves: Iterable[Move]) -> Gain:
    """What a player's stocks and shipments would pay, played in turn. Other moves pay nothing."""
    after, events = copy(player), list[Event]()
    for move in moves:
        if isinstance(move, Stock):
            for source, amount in explore.stock_income(after, move.color):
                earn_credits(after, amount, source, events)
        elif isinstance(move, Trade):
            ship.trade(board, after, move, events)
        elif isinstance(move, Consume):
            ship.consume(board, after, move, events)
    lost = sum(event.lost for event in events if isinstance(event, GotCredits))
    return Gain(after.credits - player.credits, after.vp - player.vp, lost)


def stock_all(player: Player) -> list[Move]:
    return [Stock(player.seat, color) for color in plus(player.explore, player.extras)]


def trade_all(player: Player, bank: bool = False) -> list[Move]:
    """The trades that pay the most credits. Extra workers go first, so real dice are spared."""
    goods = sorted(player.goods, key=lambda held: -ship.trade_price(player, held[0]))
    pairs = zip(player.extras + player.ship, goods, strict=False)
    return [Trade(player.seat, shipper, world, good, bank) for shipper, (world, good) in pairs]


def consume_all(player: Player) -> list[Move]:
    """The consumptions that pay the most VP, and among those the most credits."""

    @cache
    def best(index: int, shippers: Dice) -> tuple[tuple[int, int, int], tuple[Move, ...]]:
        if index == len(player.goods) or not shippers:
            return (0, 0, 0), ()
        world, good = player.goods[index]
        plans = [best(index + 1, shippers)]
        for shipper in distinct(shippers):
            (vp, credits, spared), rest = best(index + 1, without(shippers, shipper))
            paid = ship.consume_income(player, shipper, world, good)
            worth = (
                vp + sum(pay[2] for pay in paid),
                credits + sum(pay[1] for pay in paid),
                spared + (shipper in player.extras),
            )
            plans.append((worth, (Consume(player.seat, shipper, world, good), *rest)))
        return max(plans, key=lambda plan: plan[0])

    return list(best(0, plus(player.ship, player.extras))[1])


def _explore(board: Board, player: Player) -> Yield:
    hire_extras(player, "explore", [])
    stocks = stock_all(player)
    player.extras = ()
    paid = gain(board, player, stocks)
    return Yield(len(stocks), paid.credits, lost=paid.lost)


def _build(board: Board, player: Player) -> Yield:
    events: list[Event] = []
    build.begin(board, player, events)
    while player.task == "build":
        build.build(board, player, next(iter(build.builds(board, player))), events)
        if (gift := SQUARES[player.influence[-1]].gift) and gift.remove_die:
            # The die given up is taken to be one that this round does not need.
            take_gift(player, SQUARES[player.influence[-1]], events)
            build.begin(board, player, events)
    finished = tuple(event.tile for event in events if isinstance(event, Built))
    side = build.side_of(board.step)
    if waiting := player.waiting(side):
        tile = player.stack(side)[0]
        missing = build.cost(player, SQUARES[tile]) - len(waiting)
        return Yield(finished=finished, started=tile, missing=missing)
    idle = sum(len(event.dice) for event in events if isinstance(event, Returned))
    return Yield(finished=finished, idle=idle)


def _produce(board: Board, player: Player) -> Yield:
    made = 0
    produce.begin(board, player, [])
    while player.task:
        produce.produce(board, player, next(iter(produce.productions(board, player))), [])
        made += 1
    return Yield(made, idle=len(player.produce))


def _ship(board: Board, player: Player) -> Yield:
    ship.begin(board, player, [])
    trades = trade_all(player)
    traded, consumed = gain(board, player, trades), gain(board, player, consume_all(player))
    idle = min(len(player.ship), len(player.ship + player.extras) - len(trades))
    return Yield(len(trades), traded.credits, consumed.vp, idle=idle, lost=traded.lost)


_PHASES = dict(zip(PHASES, (_explore, _build, _build, _produce, _ship), strict=True))


def forecast(board: Board, layout: Assign) -> dict[Phase, Yield]:
    """Each phase by itself, counting on the selected phase only, as no other is sure to happen."""
    board, start = copy(board), board.players[layout.seat]
    yields = {}
    for phase, dice in zip(PHASES, layout.phases, strict=True):
        player = copy(start)
        board.step = phase
        setattr(player, phase, dice)
        yields[phase] = _PHASES[phase](board, player)
        if phase == layout.selected:
            start = player
    return yields
