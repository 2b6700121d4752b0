"""Hints and grades. Both take their figures from one search of a fixed size, so they agree."""

from typing import Final

from rftg_core.bots import decide
from rftg_core.bots.search.tally import Weighed
from rftg_core.coach.chances import DIGITS
from rftg_core.coach.findings import Advice, Grade, Hint, Mark, Reason
from rftg_core.coach.options import options_for, same_tile, view_after
from rftg_core.coach.reasons import compare
from rftg_core.endgame import last_round
from rftg_core.moves import Assign, Lift, Move
from rftg_core.view import View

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


def _loss(better: Weighed, worse: Weighed) -> float:
    by_chance = _POINTS_A_GAME * (better.chance - worse.chance)
    return round(max(better.lead - worse.lead, by_chance, 0.0), 2)


def _runner_up(best: Weighed, options: list[Weighed]) -> Weighed | None:
    """The move that says most about the best one: another selection, or one that really differs."""

    def alike(option: Weighed) -> bool:
        if isinstance(best.move, Assign) and isinstance(option.move, Assign):
            return option.move.selected == best.move.selected
        return type(option.move) is type(best.move) and _loss(best, option) < _NOTICEABLE

    others = [option for option in options if option.move != best.move]
    return min(others, key=lambda o: (alike(o), not same_tile(o.move, best.move)), default=None)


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
    best = next((option for option in as_good if same_tile(option.move, move)), best)
    loss, chance_lost = _loss(best, played), round(max(best.chance - played.chance, 0.0), DIGITS)
    if loss < _NOTICEABLE:
        advice = _advice(view, played, _runner_up(played, options), better=True)
        return Grade(advice, advice, 0.0, 0.0, "best", settled)
    # A move that throws a won game open has not left it settled.
    settled = settled and chance_lost < _MARKS[-1][2]
    marks = (mark for mark, points, chance in _MARKS if loss >= points or chance_lost >= chance)
    mark: Mark = next(marks, "good")
    return Grade(
        _advice(view, played, best, better=False),
        _advice(view, best, played, better=True),
        loss,
        chance_lost,
        "mistake" if settled and mark == "blunder" else mark,
        settled,
    )


def grade(view: View, move: Move, *more: Move) -> Grade:
    found = _grade(view, move, *options_for(view, [move]))
    if more and (after := view_after(view, move)):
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
    """The first move is `expert`'s, unless the game is settled before its last round."""
    experts = decide("expert", view, seed)
    options, settled = options_for(view, [experts, own] if own else [experts])
    # Only `expert` knows when to stop lifting, which is free, and which moves win for certain.
    if not settled or isinstance(options[0].move, Lift) or last_round(view):
        options.sort(key=lambda option: option.move != experts)
    best, *others = _varied(options, count)
    advice = [_advice(view, best, _runner_up(best, options), better=True)]
    for option in others:
        # Near ties are settled in more ways than one. A later move must not show better figures.
        shown = option._replace(chance=min(option.chance, advice[-1].chance))
        if settled:
            shown = shown._replace(lead=min(option.lead, advice[-1].lead))
        advice.append(_advice(view, shown, best, better=False))
    graded = _grade(view, own, options, settled) if own else None
    if graded and graded.best.move == best.move:
        # What the player most wants to know is how the best move differs from their own.
        advice[0] = graded.best
    return Hint(advice, graded, settled)
