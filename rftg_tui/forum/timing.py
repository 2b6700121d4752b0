"""When an order belongs: to which round, and whether its moment can still come."""

from collections.abc import Sequence

from rftg_core.dice import PHASES, minus, plus
from rftg_core.moves import TABLE
from rftg_core.record import Record
from rftg_core.state import Board, Player, Step
from rftg_tui.game.ledger import Pending
from rftg_tui.orders.order import STEPS, Order
from rftg_tui.orders.resolving import verb_of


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


class Calendar:
    """Gives each order of one post its round. A roll or a layout is what begins a seat's next."""

    def __init__(self, record: Record, pending: Pending, orders: Sequence[Order]) -> None:
        self._record, self._pending = record, pending
        self._first = record.state.round
        self._opening = {order.seat for order in orders if order.opens_round}
        self._rounds: dict[int, int] = {}
        self._recruited: dict[int, int] = {}

    def round_of(self, order: Order) -> int:
        state, seat = self._record.state, order.seat
        if seat == TABLE:
            return state.round
        if order.opens_round:
            laid_out = state.players[seat].layout is not None
            ended = laid_out and self._recruited.get(seat) == state.round
            self._rounds[seat] = state.round + (ended or has_finished_round(state, seat))
        number = self._rounds.get(seat) or self._without_opening(order)
        if order.verb == "recruit":
            self._recruited[seat] = number
        return number

    def _without_opening(self, order: Order) -> int:
        state, entries, seat = self._record.state, self._record.entries, order.seat
        if state.round != self._first:
            return self._first
        if has_finished_round(state, seat):
            return max([state.round, *(o.round for o in self._pending.kept if o.seat == seat)])
        if state.step == "assign" and state.players[seat].layout is None:
            late = any(
                entries[index].move.seat == seat
                and entries[index].round < state.round
                and verb_of(entries[index].move) == order.verb
                for index in self._pending.unasked
            )
            # One post often ends a round and begins the next.
            closing = order.task == "manage" and seat in self._opening
            if late or (closing and entries and entries[0].round < state.round):
                return state.round - 1
        return state.round
