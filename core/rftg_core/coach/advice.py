"""Hints and grades. Both take their figures from one search of a fixed size, so they agree."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final

from rftg_core.bots import decide
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.tally import Weighed
from rftg_core.bots.search.weighing import Effort, weigh
from rftg_core.coach.calibration import CALIBRATION, Moment
from rftg_core.coach.chances import DIGITS
from rftg_core.coach.findings import Advice, Grade, Hint, Mark, Reason
from rftg_core.coach.reasons import compare
from rftg_core.engine import play
from rftg_core.moves import Assign, Move, Place
from rftg_core.scoring import ending
from rftg_core.state import Board
from rftg_core.tiles import flipped
from rftg_core.view import View, imagine, view_for

EFFORT: Final = Effort(worlds=4, rolls=6, reveals=16, draws=4)
"""The coach's own, so that a review takes no longer when `expert` thinks more."""
_SETTLED: Final = 0.02
"""With a chance this near to 0 or 1, the game is all but lost or won."""
_NOTICEABLE: Final = 0.05
"""In points. A smaller loss is within the error of the estimate."""
_POINTS_A_GAME: Final = 10
"""What the whole chance of winning counts as, when a move gives up chance but no points."""
_MARKS: Final[tuple[tuple[Mark, float, float], ...]] = (
    ("blunder", 3.0, 0.15),
    ("mistake", 2.0, 0.10),
    ("inaccuracy", 1.0, 0.05),
)
"""Each mark, with the points or the chance that a move must lose to get it."""
_SHORTLIST: Final = 4
_FOLLOW_UPS: Final = 3
"""How many further moves are searched after each of the first `_SHORTLIST` moves in a phase."""


def raw_search(view: View, also: Sequence[Move] = ()) -> list[Weighed]:
    return weigh(shipped_network(), view, Random(0), also, EFFORT)


def moment_of(view: View, best: Weighed) -> Moment:
    last = fsum(f.share for f in best.futures() if ending(Board(list(f.players)))) > 0.5
    if view.step == "assign":
        return "last_layout" if last else "layout"
    return "last_move" if last else "move"


def _search(view: View, also: Sequence[Move] = ()) -> list[Weighed]:
    """The moves worth weighing, with calibrated figures."""
    options = raw_search(view, also)
    moment = moment_of(view, options[0])
    correction, shift = CALIBRATION.chances[moment], CALIBRATION.leads[moment]
    return [
        option._replace(
            chance=round(correction.of(option.chance, len(view.players)), DIGITS),
            lead=round(option.lead + shift, 2),
        )
        for option in options
    ]


def _ranked(options: list[Weighed]) -> tuple[list[Weighed], bool]:
    """The best first, and whether the game is settled, so that the lead ranked them."""
    top = max(option.chance for option in options)
    if _SETTLED <= top <= 1 - _SETTLED:
        return sorted(options, key=lambda option: -option.utility), False
    return sorted(options, key=lambda o: (o.chance <= 1 - _SETTLED, -o.lead)), True


def _loss(better: Weighed, worse: Weighed) -> float:
    by_chance = _POINTS_A_GAME * (better.chance - worse.chance)
    return round(max(better.lead - worse.lead, by_chance, 0.0), 2)


def _after(view: View, move: Move) -> View | None:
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
    after = _after(view, option.move) if depth else None
    if after is None:
        return option
    # A hand is always placed to its end, or the order of its tiles would count.
    left = depth if after.me.task == "place" else depth - 1
    sequel = _followed_up(after, _ranked(_search(after))[0][0], left)
    if sequel.utility <= option.utility and after.me.task != "place":
        return option
    # A reason tells of one decision: not of a scout after the placing, nor of a second recall.
    one_decision = after.me.task == view.me.task != "manage"
    return sequel._replace(move=option.move, futures=(sequel if one_decision else option).futures)


def _same_tile(move: Move, other: Move) -> bool:
    """With several tiles in hand, the ways to place one of them are the ones to compare."""
    if isinstance(move, Place) and isinstance(other, Place):
        return other.tile in (move.tile, flipped(move.tile))
    return False


def _options(view: View, also: Sequence[Move]) -> tuple[list[Weighed], bool]:
    """The best moves, the best of each kind, and `also`, as `_ranked` gives them."""
    options, settled = _ranked(_search(view, also))
    if view.step == "assign":
        return options, settled
    of_each_kind = {type(option.move): option for option in reversed(options)}
    kept = {option.move for option in (*options[:_SHORTLIST], *of_each_kind.values())}
    kept |= {*also, *(o.move for o in options for move in also if _same_tile(o.move, move))}
    followed = [_followed_up(view, option) for option in options if option.move in kept]
    return _ranked(followed)


def _runner_up(best: Weighed, options: list[Weighed]) -> Weighed | None:
    """The move that says most about the best one: another selection, or one that really differs."""

    def alike(option: Weighed) -> bool:
        if isinstance(best.move, Assign) and isinstance(option.move, Assign):
            return option.move.selected == best.move.selected
        return type(option.move) is type(best.move) and _loss(best, option) < _NOTICEABLE

    others = [option for option in options if option.move != best.move]
    return min(others, key=lambda o: (alike(o), not _same_tile(o.move, best.move)), default=None)


def _advice(view: View, option: Weighed, other: Weighed | None, better: bool) -> Advice:
    if other is None:
        return Advice(option.move, option.chance, option.lead, Reason(option.move))
    points = _loss(option, other) if better else -_loss(other, option)
    if abs(points) < _NOTICEABLE:
        points = 0.0
    return Advice(option.move, option.chance, option.lead, compare(view, option, other, points))


def _grade(view: View, move: Move, options: list[Weighed], settled: bool) -> Grade:
    best, played = options[0], next(option for option in options if option.move == move)
    as_good = (option for option in options if _loss(best, option) < _NOTICEABLE)
    best = next((option for option in as_good if _same_tile(option.move, move)), best)
    loss, chance_lost = _loss(best, played), round(max(best.chance - played.chance, 0.0), DIGITS)
    if loss < _NOTICEABLE:
        advice = _advice(view, played, _runner_up(played, options), better=True)
        return Grade(advice, advice, 0.0, 0.0, "best", settled)
    marks = (mark for mark, points, chance in _MARKS if loss >= points or chance_lost >= chance)
    return Grade(
        _advice(view, played, best, better=False),
        _advice(view, best, played, better=True),
        loss,
        chance_lost,
        next(marks, "good"),
        settled,
    )


def grade(view: View, move: Move, *more: Move) -> Grade:
    found = _grade(view, move, *_options(view, [move]))
    if more and (after := _after(view, move)):
        return max(found, grade(after, *more), key=lambda grade: grade.loss)
    return found


def _varied(options: list[Weighed], count: int) -> list[Weighed]:
    """The first `count`, passing over those that come to the same as an earlier one."""
    distinct: dict[tuple[float, float], Weighed] = {}
    for option in options:
        distinct.setdefault((round(option.chance, 3), round(option.lead, 1)), option)
    moves = {option.move for option in distinct.values()}
    chosen = {o.move for o in sorted(options, key=lambda o: o.move not in moves)[:count]}
    return [option for option in options if option.move in chosen]


def hint(view: View, own: Move | None, count: int, seed: int) -> Hint:
    """The first move is `expert`'s, unless the game is settled."""
    experts = decide("expert", view, seed)
    options, settled = _options(view, [experts, own] if own else [experts])
    if not settled:
        options.sort(key=lambda option: option.move != experts)
    best, *others = _varied(options, count)
    advice = [_advice(view, best, _runner_up(best, options), better=True)]
    for option in others:
        # `expert` and the lead settle near ties. A worse move must not show a better chance.
        shown = option._replace(chance=min(option.chance, advice[-1].chance))
        advice.append(_advice(view, shown, best, better=False))
    graded = _grade(view, own, options, settled) if own else None
    if graded and graded.best.move == best.move:
        # What the player most wants to know is how the best move differs from their own.
        advice[0] = graded.best
    return Hint(advice, graded, settled)
