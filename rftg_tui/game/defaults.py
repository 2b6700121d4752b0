"""What a question is set to before a person touches it, and answers to a whole phase."""

from copy import copy
from typing import Literal, NamedTuple, TypeAlias

from rftg_core import bots, coach, endgame, scoring
from rftg_core.bots.heuristics import habits
from rftg_core.bots.normal import suggested_layouts
from rftg_core.forecast import Gain, consume_all, gain, stock_all, trade_all
from rftg_core.moves import Assign, Move, Recall
from rftg_core.phases import manage, produce
from rftg_core.state import Player
from rftg_core.view import View
from rftg_tui.game.draft import Draft
from rftg_tui.settings.preferences import OpeningLayout

BatchKind: TypeAlias = Literal["stock", "produce", "trade", "bank", "consume"]


def default_move(view: View) -> Move:
    """The `normal` bot's move. In the last round's Manage, it plays for the tie-break."""
    if view.me.task == "manage" and scoring.ending(view):
        return next(iter(endgame.best_last_recalls(view.me)), habits.recruits(view.me))
    return bots.decide("normal", view, 0)


def default_manage(view: View, first: Move | None = None) -> list[Move]:
    """A whole Manage that begins with `first`: any recalls, and then the recruit."""
    view = copy(view)
    view.players = list(map(copy, view.players))
    moves = [first or default_move(view)]
    while isinstance(last := moves[-1], Recall):
        manage.recall(view, view.me, last, [])
        moves.append(default_move(view))
    return moves


def quiet_manage(player: Player) -> Move:
    """The next move of a Manage that recalls nothing unless it must."""
    return habits.recruits(player) if habits.may_recruit(player) else next(manage.recalls(player))


def opening_in_force(setting: OpeningLayout, hints: bool) -> OpeningLayout:
    return "basic" if setting == "coach" and not hints else setting


def opening_layout(view: View, opening: OpeningLayout) -> Assign:
    """The coach's takes a moment and loads numpy, so ask for it off the interface's thread."""
    if opening == "rolled":
        return Draft(view).layout
    if opening == "basic":
        return basic_layouts(view)[0]
    best = coach.hint(view, count=1).best[0].move
    assert isinstance(best, Assign)
    return best


def basic_layouts(view: View) -> list[Assign]:
    """The `normal` bot's layout for each phase that could be selected, the best first."""
    return suggested_layouts(view)


class Batch(NamedTuple):
    """Moves that answer all that is left of a phase."""

    kind: BatchKind
    moves: list[Move]
    gain: Gain


def _produce_all(view: View) -> list[Move]:
    player, moves = copy(view.me), list[Move]()
    while player.task:
        moves.append(move := habits.production(player))
        produce.produce(view, player, move, [])
    return moves


def batches(view: View) -> list[Batch]:
    """The ways to answer Explore, Produce or Ship at once. None if one move would do."""
    me, found = view.me, list[Batch]()

    def offer(kind: BatchKind, moves: list[Move]) -> None:
        if len(moves) > 1:
            found.append(Batch(kind, moves, gain(view, me, moves)))

    if me.task == "explore":
        offer("stock", stock_all(me))
    elif me.task == "produce":
        offer("produce", _produce_all(view))
    elif me.task == "ship":
        offer("trade", trade_all(me))
        offer("consume", consume_all(me))
        if me.powers.bank:
            offer("bank", trade_all(me, bank=True))
    return found
