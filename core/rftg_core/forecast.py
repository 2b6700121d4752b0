"""What each phase of a layout would yield if it were active."""

from copy import copy

from msgspec import Struct

from rftg_core.dice import PHASES, Phase, plus
from rftg_core.events import Built, Event, Returned
from rftg_core.holdings import hire_extras, take_gift
from rftg_core.moves import Assign, Consume, Trade
from rftg_core.phases import build, explore, produce, ship
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES


class Yield(Struct, frozen=True):
    """One phase's outcome. The fields that do not apply to it stay empty."""

    actions: int = 0
    """Explorations, goods made, or shipments."""
    credits: int = 0
    """If every explorer stocks, or every shipper trades; before the cap."""
    vp: int = 0
    """If every shipper consumes."""
    finished: tuple[str, ...] = ()
    started: str | None = None
    """The tile on which dice would be left waiting."""
    missing: int = 0
    """The dice that `started` would still need."""
    idle: int = 0
    """Dice that would find nothing to do."""


def _explore(board: Board, player: Player) -> Yield:
    hire_extras(player, "explore", [])
    dice = plus(player.explore, player.extras)
    player.extras = ()
    credits = sum(n for color in dice for _, n in explore.stock_income(player, color))
    return Yield(len(dice), credits)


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


def _payment(player: Player, move: Trade | Consume) -> int:
    if isinstance(move, Trade):
        return sum(credits for _, credits in ship.trade_income(player, move.world))
    return sum(vp for _, _, vp in ship.consume_income(player, move.shipper, move.world, move.good))


def _ship_all(board: Board, player: Player, kind: type[Trade | Consume]) -> list[int]:
    payments = []
    ship.begin(board, player, [])
    while player.task:
        options = [m for m in ship.shipments(board, player) if isinstance(m, kind)]
        # Purple shippers match anything, so they are kept for last.
        move = max(options, key=lambda m: (_payment(player, m), m.shipper != "purple"))
        payments.append(_payment(player, move))
        if isinstance(move, Trade):
            ship.trade(board, player, move, [])
        else:
            ship.consume(board, player, move, [])
    return payments


def _ship(board: Board, player: Player) -> Yield:
    credits = _ship_all(board, copy(player), Trade)
    vp = _ship_all(board, player, Consume)
    return Yield(len(vp), sum(credits), sum(vp), idle=len(player.ship))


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
