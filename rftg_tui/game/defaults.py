"""What a question is set to before a person touches it."""

from copy import copy

from rftg_core import bots, endgame, scoring
from rftg_core.bots.heuristics import habits
from rftg_core.bots.normal import suggested_layouts
from rftg_core.moves import Assign, Move, Recall
from rftg_core.phases import manage
from rftg_core.state import Player
from rftg_core.view import View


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


def basic_layouts(view: View) -> list[Assign]:
    """The `normal` bot's layout for each phase that could be selected, the best first."""
    return suggested_layouts(view)
