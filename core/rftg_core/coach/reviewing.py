"""Does the steps of a review."""

from math import fsum
from random import Random
from typing import Final

from rftg_core.bots import decide
from rftg_core.coach import steps
from rftg_core.coach.account import Ends, Finding, Reveal
from rftg_core.coach.advice import Adviser, Loss, loss_of
from rftg_core.coach.chances import DIGITS, win_chances
from rftg_core.coach.findings import Decision, RoundChances, Swing
from rftg_core.coach.options import EFFORT, Options
from rftg_core.engine import play
from rftg_core.moves import TABLE, Extra
from rftg_core.tiles import FACES
from rftg_core.view import imagine, view_for

_GLANCE: Final = EFFORT._replace(least_batches=2, most_work=0)
_WORTH_A_SEARCH: Final = 0.04
"""A rival's error that seems smaller at a glance is taken as it seems."""


def _rivals_loss(step: steps.RivalAnswer) -> Loss:
    for effort in (_GLANCE, EFFORT):
        options = Options(step.view, effort=effort)
        played = options.of(step.moves)
        if options.ranked[0].chance - played.chance < _WORTH_A_SEARCH:
            break
    return loss_of(played, options.ranked[0])


def _rivals_error(step: steps.RivalAnswer) -> Swing:
    """What a rival gives up goes to the others, by their chances."""
    view = step.view
    gift = _rivals_loss(step).chance
    if gift and len(view.players) > 2:
        chances = win_chances(view)
        others = fsum(chances) - chances[view.seat]
        gift *= chances[step.seat] / others if others else 1 / (len(chances) - 1)
    return Swing(view.round, step.count, "error", round(gift, DIGITS), view.seat, view.me.task)


def _reveal(step: steps.Rolls) -> Reveal:
    before = win_chances(step.before)[step.seat]
    if step.spare_die is None:
        change = win_chances(step.after)[step.seat] - before
        return Reveal(step.before.round, step.count, change, None)
    chances = {}
    for face in dict.fromkeys(FACES["white"]):
        world = imagine(step.after, Random(0))
        play(world, Extra(TABLE, face))
        chances[face] = win_chances(view_for(world, step.after.seat))[step.seat]
    mean = fsum(chances[face] for face in FACES["white"]) / len(FACES["white"])
    spare_die = round(chances[step.spare_die.face] - mean, DIGITS)
    return Reveal(step.before.round, step.count, mean - before, spare_die)


def run_step(step: steps.ReviewStep) -> Finding:
    match step:
        case steps.ChartPoint(view, number, count):
            return RoundChances(number, count, win_chances(view))
        case steps.OwnAnswer(view, count, moves, earlier):
            grade = Adviser(view, earlier).grade(moves)
            suggested = moves[0] == decide("normal", view, 0)
            return Decision(count, view.round, view.step, grade, suggested)
        case steps.RivalAnswer():
            return _rivals_error(step)
        case steps.Change(before, after, count, seat, cause, by):
            change = round(win_chances(after)[seat] - win_chances(before)[seat], DIGITS)
            return Swing(before.round, count, cause, change, by)
        case steps.Rolls():
            return _reveal(step)
    return Ends(win_chances(step.start)[step.seat], win_chances(step.end)[step.seat])
