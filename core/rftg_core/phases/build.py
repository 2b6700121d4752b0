"""Develop and Settle, which differ only in the side of the tile that they finish."""

from collections.abc import Iterator

from rftg_core.dice import Dice, Phase, distinct, minus, picks, plus, tidy
from rftg_core.errors import IllegalMove
from rftg_core.events import Built, Event, Removed, Returned, Waiting
from rftg_core.holdings import add_square, earn_credits, take_die, take_gift
from rftg_core.moves import Build, Remove
from rftg_core.powers import Side
from rftg_core.state import DICE_ZONES, Board, Player
from rftg_core.tiles import SQUARES, Square


def side_of(step: str) -> Side:
    return "development" if step == "develop" else "world"


def cost(player: Player, square: Square) -> int:
    """The dice that this player needs to finish a tile."""
    needed = square.cost
    for power in player.powers.discount:
        if (
            power.side == square.side
            and needed > power.floor
            and (not power.worlds or square.color in power.worlds)
            and (square.reassigns or not power.reassign_only)
        ):
            needed = max(power.floor, needed - power.amount)
    return needed


def missing_dice(player: Player, tile: str) -> int:
    """How many more dice a tile on top of a stack needs. A new discount can leave it none."""
    square = SQUARES[tile]
    return max(0, cost(player, square) - len(player.waiting(square.side)))


def _site(player: Player, step: str) -> tuple[tuple[str, ...], Dice, Dice]:
    """The stack that a phase builds, the dice waiting on it, and this round's dice."""
    if step == "develop":
        return player.developments, player.developers, player.develop
    return player.worlds, player.settlers, player.settle


def _set_site(player: Player, step: str, stack: tuple[str, ...], waiting: Dice, new: Dice) -> None:
    if step == "develop":
        player.developments, player.developers, player.develop = stack, waiting, new
    else:
        player.worlds, player.settlers, player.settle = stack, waiting, new


def begin(state: Board, player: Player, events: list[Event]) -> None:
    """Ask for the next tile's dice if it can be finished; if not, put the dice away."""
    player.task = None
    stack, waiting, new = _site(player, state.step)
    if not (waiting or new):
        return
    dice = plus(waiting, new)
    if not stack:
        _set_site(player, state.step, stack, (), ())
        player.pool = plus(player.pool, dice)
        phase: Phase = "develop" if state.step == "develop" else "settle"
        events.append(Returned(player.seat, dice, "no_tile", phase))
    elif len(dice) >= (needed := cost(player, SQUARES[stack[0]])):
        player.task = "build"
    elif new:
        _set_site(player, state.step, stack, dice, ())
        events.append(Waiting(player.seat, stack[0], new, len(dice), needed))


def builder_options(board: Board, player: Player) -> tuple[Dice, Dice, int]:
    """The dice that must finish the top tile, those to pick the rest from, and how many to pick."""
    stack, waiting, new = _site(player, board.step)
    needed = cost(player, SQUARES[stack[0]])
    if len(waiting) >= needed:
        return (), waiting, needed
    return waiting, new, needed - len(waiting)


def keep_options(player: Player, side: Side, dice: Dice) -> tuple[Dice, int, int]:
    """The builders that may be named in `keep`, and the fewest and the most to name."""
    for by_color in player.powers.keep_color:
        if by_color.side == side:
            dice = tuple([color for color in dice if color != by_color.color])
    for power in player.powers.keep_builders:
        if power.side == side and dice:
            return dice, 1, min(power.dice, len(dice))
    return dice, 0, 0


def build(state: Board, player: Player, move: Build, events: list[Event]) -> None:
    stack, waiting, new = _site(player, state.step)
    square = SQUARES[stack[0]]
    required, offered, count = builder_options(state, player)
    if len(move.dice) != len(required) + count:
        raise IllegalMove("wrong_builder_count", tile=square.id, cost=len(required) + count)
    picked = minus(move.dice, required)
    left = None if picked is None else minus(offered, picked)
    if left is None:
        raise IllegalMove("wrong_builders", required=required, offered=offered, count=count)
    keepable, fewest, most = keep_options(player, square.side, move.dice)
    spent = minus(keepable, move.keep)
    if move.keep and not most:
        raise IllegalMove("cannot_keep")
    if spent is None or not fewest <= len(move.keep) <= most:
        raise IllegalMove("wrong_keep", offered=keepable, most=most)

    if len(waiting) >= len(move.dice):
        _set_site(player, state.step, stack[1:], left, new)
    else:
        _set_site(player, state.step, stack[1:], (), left)
    kept = minus(tidy(move.dice), spent) or ()
    player.pool = plus(player.pool, kept)
    player.population = plus(player.population, spent)
    events.append(Built(player.seat, square.id, tidy(move.dice), kept))
    for power in player.powers.build_income:
        if power.side == square.side and (not power.worlds or square.color in power.worlds):
            earn_credits(player, power.credits, power.tile, events)
    add_square(player, square)
    if square.gift and square.gift.remove_die:
        player.task = "remove"
    else:
        take_gift(player, square, events)
        begin(state, player, events)


def remove(state: Board, player: Player, move: Remove, events: list[Event]) -> None:
    take_die(player, move.zone, move.color)
    square = SQUARES[player.influence[-1]]
    events.append(Removed(player.seat, move.zone, move.color, square.id))
    take_gift(player, square, events)
    begin(state, player, events)


def builds(board: Board, player: Player) -> Iterator[Build]:
    required, offered, count = builder_options(board, player)
    for picked in picks(offered, count):
        dice = plus(required, picked)
        keepable, fewest, most = keep_options(player, side_of(board.step), dice)
        for kept in range(most, fewest - 1, -1):
            for keep in picks(keepable, kept):
                yield Build(player.seat, dice, keep)


def removals(board: Board, player: Player) -> Iterator[Remove]:
    for zone in DICE_ZONES:
        for color in distinct(player.dice_in(zone)):
            yield Remove(player.seat, zone, color)
    for world, color in dict.fromkeys(player.goods):
        yield Remove(player.seat, world, color)
