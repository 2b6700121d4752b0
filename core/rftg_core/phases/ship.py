"""Ship: goods become credits or VP."""

from collections.abc import Iterator
from typing import Final

from rftg_core.dice import Color, distinct, plus
from rftg_core.errors import IllegalMove
from rftg_core.events import Banked, Event, Shipped
from rftg_core.holdings import (
    check_worker,
    earn_credits,
    earn_vp,
    hire_extras,
    spend_worker,
    take_die,
)
from rftg_core.moves import Consume, Trade
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

PRICES: Final[dict[str | None, int]] = {"blue": 3, "brown": 4, "green": 5, "yellow": 6}


def begin(state: Board, player: Player, events: list[Event]) -> None:
    if player.powers.extra_workers and player.goods:
        hire_extras(player, "ship", events)
    _carry_on(player)


def _carry_on(player: Player) -> None:
    player.task = "ship" if player.goods and (player.ship or player.extras) else None


def trade_income(player: Player, world: str) -> list[tuple[str, int]]:
    """The credits for trading a good from a world, each with its source."""
    color = SQUARES[world].color
    income = [("trade", PRICES[color])]
    for power in player.powers.trade_bonus:
        if not power.worlds or color in power.worlds:
            income.append((power.tile, power.credits))
    return income


def trade_price(player: Player, world: str) -> int:
    return sum([credits for _, credits in trade_income(player, world)])


def matches(color: Color, world: str) -> bool:
    """Whether a die earns a VP more on this world, as a good or as its shipper."""
    return color in (SQUARES[world].color, "purple")


def consume_income(
    player: Player, shipper: Color, world: str, good: Color
) -> list[tuple[str, int, int]]:
    """The source, credits and VP of each payment for consuming a good."""
    color = SQUARES[world].color
    matching = (color, "purple")
    income = [("consume", 0, 1 + (good in matching) + (shipper in matching))]
    for power in player.powers.consume_bonus:
        if not power.worlds or color in power.worlds:
            income.append((power.tile, power.credits, power.vp))
    return income


def _deliver(player: Player, move: Trade | Consume) -> None:
    check_worker(player, "ship", move.shipper)
    take_die(player, move.world, move.good)
    spend_worker(player, "ship", move.shipper)
    player.population = plus(player.population, (move.good,))
    _carry_on(player)


def _check_world(player: Player, world: str) -> None:
    if world not in player.influence:
        offered = tuple(dict.fromkeys(stocked for stocked, _ in player.goods))
        raise IllegalMove("not_your_world", tile=world, offered=offered)


def trade(state: Board, player: Player, move: Trade, events: list[Event]) -> None:
    _check_world(player, move.world)
    if move.bank and not player.powers.bank:
        raise IllegalMove("cannot_bank")
    _deliver(player, move)
    events.append(Shipped(player.seat, "trade", move.shipper, move.world, move.good))
    for source, amount in trade_income(player, move.world):
        earn_credits(player, amount, source, events)
    if move.bank:
        player.credits -= 1
        player.vp += 1
        events.append(Banked(player.seat, player.powers.bank[0].tile))


def consume(state: Board, player: Player, move: Consume, events: list[Event]) -> None:
    _check_world(player, move.world)
    _deliver(player, move)
    events.append(Shipped(player.seat, "consume", move.shipper, move.world, move.good))
    for source, credits, vp in consume_income(player, move.shipper, move.world, move.good):
        if vp:
            earn_vp(player, vp, source, events)
        if credits:
            earn_credits(player, credits, source, events)


def shipments(board: Board, player: Player) -> Iterator[Trade | Consume]:
    shippers = distinct(plus(player.ship, player.extras))
    for world, good in dict.fromkeys(player.goods):
        for shipper in shippers:
            yield Consume(player.seat, shipper, world, good)
            yield Trade(player.seat, shipper, world, good)
            if player.powers.bank:
                yield Trade(player.seat, shipper, world, good, True)
