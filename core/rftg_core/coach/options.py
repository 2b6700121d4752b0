"""A seat's best moves with calibrated figures, from a search of the coach's own fixed size."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final, NamedTuple

from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.tally import Weighed
from rftg_core.bots.search.weighing import Effort, weigh
from rftg_core.coach.calibration import CALIBRATION, Moment
from rftg_core.coach.chances import DIGITS
from rftg_core.engine import play
from rftg_core.moves import Assign, Move, Place
from rftg_core.scoring import ending
from rftg_core.state import Board
from rftg_core.tiles import flipped
from rftg_core.view import View, imagine, view_for

_EFFORT: Final = Effort(worlds=4, rolls=6, reveals=16, draws=4)
"""The coach's own, so that a review takes no longer when `expert` thinks more."""
_SETTLED: Final = 0.02
"""With a chance this near to 0 or 1, the game is all but lost or won."""
_SHORTLIST: Final = 4
_FOLLOW_UPS: Final = 3
"""How many further moves are searched after each of the first `_SHORTLIST` moves in a phase."""


class RankedMoves(NamedTuple):
    ranked: list[Weighed]
    """The best first."""
    settled: bool
    """Whether the lead ranked them, because the game is all but won or lost."""


def search(view: View, also: Sequence[Move] = ()) -> list[Weighed]:
    """With the network's own figures."""
    return weigh(shipped_network(), view, Random(0), also, _EFFORT)


def moment_of(view: View, best: Weighed) -> Moment:
    last = fsum(f.share for f in best.futures() if ending(Board(list(f.players)))) > 0.5
    if view.step == "assign":
        return "last_layout" if last else "layout"
    return "last_move" if last else "move"


def view_after(view: View, move: Move) -> View | None:
    """The view after a move, if the seat then has another to make with nothing new to go on."""
    if isinstance(move, Assign):
        return None
    world = imagine(view, Random(0))
    play(world, move)
    after = view_for(world, view.seat)
    same_step = (after.round, after.step) == (view.round, view.step)
    return after if same_step and after.me.task not in (None, "draw") else None


def _followed_up(view: View, option: Weighed, depth: int = _FOLLOW_UPS) -> Weighed:
    """A move at the worth of the best that can follow it in the same step.

    The search finishes a step by habit, and would blame a move that only comes in another order,
    such as stocking before a scout that abandons a tile.
    """
    after = view_after(view, option.move) if depth else None
    if after is None:
        return option
    # A hand is always placed to its end, or the order of its tiles would count.
    placing = after.me.task == "place"
    sequel = _followed_up(after, search(after)[0], depth if placing else depth - 1)
    if sequel.utility <= option.utility and not placing:
        return option
    # A reason tells of one decision: not of a scout after the placing, nor of a second recall.
    one_decision = after.me.task == view.me.task != "manage"
    return sequel._replace(move=option.move, futures=(sequel if one_decision else option).futures)


def same_tile(move: Move, other: Move) -> bool:
    """With several tiles in hand, the ways to place one of them are the ones to compare."""
    if isinstance(move, Place) and isinstance(other, Place):
        return other.tile in (move.tile, flipped(move.tile))
    return False


def _shortlist(found: list[Weighed], also: Sequence[Move]) -> list[Weighed]:
    """The best moves, the best of each kind, the one with the best lead, and `also`."""
    of_each_kind = {type(option.move): option for option in reversed(found)}
    leading = max(found, key=lambda option: option.lead)
    kept = {option.move for option in (*found[:_SHORTLIST], *of_each_kind.values(), leading)}
    kept |= {*also, *(o.move for o in found for move in also if same_tile(o.move, move))}
    return [option for option in found if option.move in kept]


def _calibrated(view: View, found: list[Weighed]) -> list[Weighed]:
    moment = moment_of(view, found[0])
    correction, shift = CALIBRATION.chances[moment], CALIBRATION.leads[moment]
    return [
        option._replace(
            chance=round(correction.of(option.chance, len(view.players)), DIGITS),
            lead=round(option.lead + shift, 2),
        )
        for option in found
    ]


def options_for(view: View, also: Sequence[Move]) -> RankedMoves:
    found = search(view, also)
    if view.step != "assign":
        found = [_followed_up(view, option) for option in _shortlist(found, also)]
    found = _calibrated(view, sorted(found, key=lambda option: -option.utility))
    if _SETTLED <= max(option.chance for option in found) <= 1 - _SETTLED:
        return RankedMoves(found, settled=False)
    # A game that is won is not put at risk for points.
    return RankedMoves(
        sorted(found, key=lambda o: (o.chance <= 1 - _SETTLED, -o.lead)), settled=True
    )
