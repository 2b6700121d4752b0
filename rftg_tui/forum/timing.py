"""Whether an order's moment can still come, or it only repeats what has already happened."""

from collections.abc import Iterator, Sequence

from rftg_core.dice import PHASES, Phase, minus, plus
from rftg_core.engine import forced_move, play
from rftg_core.errors import Refusal
from rftg_core.events import Activated, Event, Waiting
from rftg_core.moves import TABLE, Assign, Extra
from rftg_core.phases.build import side_of
from rftg_core.record import Record
from rftg_core.state import Board
from rftg_core.tiles import SQUARES
from rftg_tui.orders.order import STEPS, Order, verb_of
from rftg_tui.orders.phrasing import Phrase, in_words, move_words
from rftg_tui.orders.resolving import fits, resolve
from rftg_tui.text.catalogue import Problem


def phases_known(board: Board) -> bool:
    return STEPS.index(board.step) > STEPS.index("extra")


def next_round_of(board: Board, seat: int) -> int:
    """The round in which the seat makes its next move."""
    has_recruited = board.step == "manage" and board.players[seat].task is None
    return board.round + 1 if has_recruited else board.round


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
            builders = plus(player.waiting(side_of(step)), player.dice_in(step))
            lacks_dice = order.verb == "build" and minus(builders, order.dice) is None
            if step not in board.active or lacks_dice:
                continue
        if STEPS.index(step) > STEPS.index(board.step):
            return True
        if step == board.step and _comes_in_this_step(order, board, kept):
            return True
    return False


def own_moves(record: Record, order: Order) -> Iterator[int]:
    """The indexes of the moves with the order's seat, round and verb, latest first."""
    for index in range(len(record) - 1, -1, -1):
        entry = record.entries[index]
        if entry.round < order.round:
            return
        alike = entry.move.seat == order.seat and verb_of(type(entry.move)) == order.verb
        if alike and entry.round == order.round:
            yield index


def events_of(record: Record, number: int) -> Iterator[Event]:
    return (event for entry in record.entries if entry.round == number for event in entry.events)


def active_in(record: Record, number: int) -> tuple[Phase, ...] | None:
    """A round's active phases, once they are known."""
    return next((e.phases for e in events_of(record, number) if isinstance(e, Activated)), None)


def _names_waiting_dice(order: Order, phase: Phase, record: Record) -> bool:
    """Dice that finish nothing join their stack with no move, but players write that too."""
    return any(
        isinstance(event, Waiting)
        and event.seat == order.seat
        and SQUARES[event.tile].side == side_of(phase)
        and minus(event.dice, order.dice) is not None
        and all(event.tile in named for named in order.tiles)
        for event in events_of(record, order.round)
    )


def says_nothing_new(order: Order, record: Record) -> bool:
    """Whether an order that comes too late only repeats what could not have been otherwise."""
    if order.verb == "build" and order.phase and _names_waiting_dice(order, order.phase, record):
        return True
    for index in own_moves(record, order):
        move = record.entries[index].move
        if isinstance(move, Assign | Extra):
            return move == order.whole_move
        before = record.state_at(index)
        if fits(order, move, before) and forced_move(before, order.seat):
            return True
    return False


def contradiction(order: Order, record: Record, index: int) -> Problem:
    """Why an order could not have been played in place of a move that had no alternative."""
    before = record.state_at(index)
    only = record.entries[index].move
    cause: Problem | Refusal = Problem("orders.nothing_fits")
    try:
        play(before, resolve(order, before))
    except (Problem, Refusal) as refusal:
        cause = refusal
    move = Phrase(lambda t: move_words(t, only))
    return Problem("forum.only_move", cause=in_words(cause), move=move)
