"""Explore: stocking, scouting, placing and rearranging tiles."""

from collections.abc import Iterator
from typing import TypeVar

from rftg_core import bag
from rftg_core.dice import Color, distinct, plus
from rftg_core.errors import IllegalMove
from rftg_core.events import Drew, Event, Lifted, Placed, Scouted, Stocked
from rftg_core.holdings import check_worker, earn_credits, hire_extras, spend_worker
from rftg_core.moves import Done, Draw, Lift, Move, Place, Scout, Stock
from rftg_core.state import Board, Player, State
from rftg_core.tiles import SQUARES, TILES, Square, flipped

STOCK_CREDITS = 2
_Item = TypeVar("_Item")


def begin(state: State, player: Player, events: list[Event]) -> None:
    if player.powers.extra_workers:
        hire_extras(player, "explore", events)
    _carry_on(state, player)


def _carry_on(state: State, player: Player) -> None:
    more = player.explore or player.extras or player.powers.rearrange
    player.task = "explore" if more and not state.explore_closed else None


def stock_income(player: Player, color: Color) -> list[tuple[str, int]]:
    """The credits for stocking with a die, each with its source."""
    income = [("stock", STOCK_CREDITS)]
    for power in player.powers.stock_bonus:
        if power.color == color:
            income.append((power.tile, power.credits))
    return income


def stock(state: State, player: Player, move: Stock, events: list[Event]) -> None:
    check_worker(player, "explore", move.color)
    spend_worker(player, "explore", move.color)
    events.append(Stocked(player.seat, move.color))
    for source, amount in stock_income(player, move.color):
        earn_credits(player, amount, source, events)
    _carry_on(state, player)


def scout_draws(board: Board, abandoning: int) -> int:
    """How many tiles a scout draws."""
    return abandoning + (1 if board.in_bag or board.abandoned else 0)


def scout(state: State, player: Player, move: Scout, events: list[Event]) -> None:
    check_worker(player, "explore", move.color)
    stacked = player.developments + player.worlds
    for tile in move.abandon:
        if tile not in stacked:
            raise IllegalMove("not_in_stacks", tile=tile, stacked=stacked)
        if move.abandon.count(tile) > 1:
            raise IllegalMove("abandoned_twice", tile=tile)
    count = scout_draws(state, len(move.abandon))
    if not count:
        raise IllegalMove("nothing_to_draw")
    spend_worker(player, "explore", move.color)
    for tile in move.abandon:
        _unstack(player, tile)
        state.abandoned += (SQUARES[tile].number,)
    player.scouted_with += (move.color,)
    events.append(Scouted(player.seat, move.color, move.abandon))
    _ask_to_draw(state, player, count)


def _ask_to_draw(state: State, player: Player, count: int) -> None:
    player.to_draw, player.task, state.drawing = count, "draw", player.seat


def draw(state: State, player: Player, move: Draw, events: list[Event]) -> None:
    bag.check_roll(move.roll)
    number = bag.draw(state, move.roll)
    player.hand += (number,)
    player.drawn += 1
    player.to_draw -= 1
    source = player.powers.extra_tile[0].tile if state.explore_closed else ""
    events.append(Drew(player.seat, number, source))
    if not player.to_draw:
        player.task, state.drawing = "place", None


def may_place_on_top(board: Board, player: Player) -> bool:
    return bool(player.powers.scout_on_top) and not board.explore_closed


def place(state: State, player: Player, move: Place, events: list[Event]) -> None:
    square = SQUARES.get(move.tile)
    if square is None or square.number not in player.hand:
        offered = tuple(side.id for number in player.hand for side in TILES[number])
        raise IllegalMove("not_in_hand", tile=move.tile, offered=offered)
    if move.top and not may_place_on_top(state, player):
        raise IllegalMove("not_on_top")
    player.hand = _dropped(player.hand, square.number)
    on_top = _stack(player, square, move.top)
    events.append(Placed(player.seat, square.id, square.side, on_top))
    if not player.hand:
        _carry_on(state, player)


def lift(state: State, player: Player, move: Lift, events: list[Event]) -> None:
    if not player.powers.rearrange or state.explore_closed:
        raise IllegalMove("cannot_rearrange")
    square = SQUARES.get(move.tile)
    stacked = player.developments + player.worlds
    if not square or not square.number or not {move.tile, flipped(move.tile)} & set(stacked):
        raise IllegalMove("not_in_stacks", tile=move.tile, stacked=stacked)
    _unstack(player, move.tile if move.tile in stacked else flipped(move.tile))
    _stack(player, square, True)
    events.append(Lifted(player.seat, move.tile))


def done(state: State, player: Player, move: Done, events: list[Event]) -> None:
    if player.explore or player.extras:
        raise IllegalMove("explorers_left", dice=plus(player.explore, player.extras))
    player.task = None


def _stack(player: Player, square: Square, on_top: bool) -> bool:
    """Put a tile on or under its stack, and say whether it is now the top one."""
    tile = (square.id,)
    if square.side == "development":
        stack = player.developments
        player.developments = tile + stack if on_top else stack + tile
    else:
        stack = player.worlds
        player.worlds = tile + stack if on_top else stack + tile
    return on_top or not stack


def _unstack(player: Player, tile: str) -> None:
    if tile in player.developments:
        player.developments = _dropped(player.developments, tile)
    else:
        player.worlds = _dropped(player.worlds, tile)


def _dropped(items: tuple[_Item, ...], item: _Item) -> tuple[_Item, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def offer_extra_tile(state: State) -> bool:
    """Once everyone has finished, ask for an extra tile's draw. False when Explore is over."""
    if not state.explore_closed:
        for player in state.players:
            if player.powers.extra_tile and scout_draws(state, 0):
                state.explore_closed = True
                _ask_to_draw(state, player, 1)
                return True
    state.explore_closed = False
    if state.abandoned:
        bag.return_abandoned(state)
    return False


def explorations(board: Board, player: Player) -> Iterator[Move]:
    """Scouts that abandon several tiles are legal too, but too many to list."""
    seat, stacked = player.seat, player.developments + player.worlds
    colors = distinct(plus(player.explore, player.extras))
    for color in colors:
        yield Stock(seat, color)
        if scout_draws(board, 0):
            yield Scout(seat, color)
        for tile in stacked:
            yield Scout(seat, color, (tile,))
    if player.powers.rearrange:
        if not colors:
            yield Done(seat)
        for tile in (*player.developments[1:], *player.worlds[1:], *map(flipped, stacked)):
            yield Lift(seat, tile)


def placements(board: Board, player: Player) -> Iterator[Place]:
    on_top = may_place_on_top(board, player)
    for number in player.hand:
        for square in TILES[number]:
            yield Place(player.seat, square.id)
            if on_top and player.stack(square.side):
                yield Place(player.seat, square.id, True)
