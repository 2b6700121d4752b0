"""Whether an order's moment can still come."""

from collections.abc import Sequence

from rftg_core.dice import PHASES, minus, plus
from rftg_core.moves import TABLE
from rftg_core.state import Board, Player, Step
from rftg_tui.orders.order import STEPS, Order


def phases_known(board: Board) -> bool:
    return STEPS.index(board.step) > STEPS.index("extra")


def has_finished_round(board: Board, seat: int) -> bool:
    return board.step == "manage" and board.players[seat].task is None


def next_round_of(board: Board, seat: int) -> int:
    """The round in which the seat makes its next move."""
    return board.round + 1 if has_finished_round(board, seat) else board.round


def _has_builders(order: Order, player: Player, step: Step) -> bool:
    if step == "develop":
        return minus(plus(player.developers, player.develop), order.dice) is not None
    return minus(plus(player.settlers, player.settle), order.dice) is not None


def _comes_in_this_step(order: Order, board: Board, kept: Sequence[Order]) -> bool:
    player = board.players[order.seat]
    if order.verb in ("draw", "place") and player.task not in ("draw", order.task):
        if player.powers.extra_tile and not board.explore_closed:
            return True
        scouting = any(other.verb == "scout" and other.seat == order.seat for other in kept)
        return scouting and player.task is not None
    return player.task == "deal" if order.verb == "deal" else player.task is not None


def may_come(order: Order, board: Board, kept: Sequence[Order]) -> bool:
    """Whether the game can still ask for what the order gives."""
    if board.step == "over" or order.round != board.round:
        return board.step != "over" and order.round > board.round
    if order.seat == TABLE:
        return len(board.players) == 2 and not phases_known(board)
    for step in order.steps:
        if phases_known(board) and step in PHASES:
            player = board.players[order.seat]
            lacks_dice = order.verb == "build" and not _has_builders(order, player, step)
            if step not in board.active or lacks_dice:
                continue
        if STEPS.index(step) > STEPS.index(board.step):
            return True
        if step == board.step and _comes_in_this_step(order, board, kept):
            return True
    return False
