"""The moves that are made for a person who does not choose."""

from rftg_core import bots, endgame, scoring
from rftg_core.bots.heuristics import habits
from rftg_core.moves import Move
from rftg_core.phases import manage
from rftg_core.state import Player
from rftg_core.view import View


def default_move(view: View) -> Move:
    """The `normal` bot's move. In the last round's Manage, it plays for the tie-break."""
    if view.me.task == "manage" and scoring.ending(view):
        return next(iter(endgame.best_last_recalls(view.me)), habits.recruits(view.me))
    return bots.decide("normal", view, 0)


def quiet_manage(player: Player) -> Move:
    """The next move of a Manage that recalls nothing unless it must."""
    return habits.recruits(player) if habits.may_recruit(player) else next(manage.recalls(player))
