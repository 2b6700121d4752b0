"""Hints and grades. The chance of winning decides, and the lead parts moves of equal chance."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rftg_core.bots.search.deliberation import same_tile
from rftg_core.bots.search.follow_ups import view_after
from rftg_core.coach.findings import DIGITS, Advice, Grade, Hint, Mark, PastRound, Reason
from rftg_core.coach.options import EFFORT, Option, Options
from rftg_core.coach.reasons import compare
from rftg_core.moves import Assign, Move, Scout
from rftg_core.view import View

_NOTICEABLE_POINTS: Final = 0.05
_NOTICEABLE_CHANCE: Final = 0.002
_NEARLY_BEST: Final = 0.02
_POINTS_A_GAME: Final = 10
"""What the whole chance of winning counts as, when a move gives up chance but no points."""
_MARKS: Final[tuple[tuple[Mark, float], ...]] = (
    ("blunder", 0.15),
    ("mistake", 0.08),
    ("inaccuracy", 0.03),
)
"""Each mark, with the chance that a move must surely lose to get it."""
_GLANCE: Final = EFFORT._replace(least_batches=2, most_work=0)
_WORTH_A_SEARCH: Final = 0.04


class Loss(NamedTuple):
    points: float = 0.0
    chance: float = 0.0
    mark: Mark = "best"


def loss_of(played: Option, best: Option) -> Loss:
    if played.rank >= best.rank:
        return Loss()
    sure_chance, sure_lead = played.sure_loss(best)
    chance = best.chance - played.chance
    mark: Mark = next((mark for mark, least in _MARKS if sure_chance >= least), "good")
    if sure_chance >= _NOTICEABLE_CHANCE:
        points = max(best.lead - played.lead, _POINTS_A_GAME * chance)
        return Loss(round(points, 2), round(chance, DIGITS), mark)
    if sure_lead >= _NOTICEABLE_POINTS:
        return Loss(round(best.lead - played.lead, 2), 0.0, mark)
    return Loss(mark="best" if chance < _NEARLY_BEST else "good")


def chance_lost(view: View, moves: Sequence[Move]) -> float:
    """As in a grade, but without reasons, and by a shorter search unless the loss seems large."""
    for effort in (_GLANCE, EFFORT):
        options = Options(view, effort=effort)
        played = options.of(moves)
        if options.ranked[0].chance - played.chance < _WORTH_A_SEARCH:
            break
    return loss_of(played, options.ranked[0]).chance


def whole_answer(view: View, moves: Sequence[Move]) -> tuple[Move, ...]:
    """Recalls and recruits are one decision. In any other step, each move is one."""
    return tuple(moves if view.step == "manage" else moves[:1])


class Adviser:
    def __init__(self, view: View, earlier: Sequence[PastRound]) -> None:
        self._view = view
        self._earlier = earlier
        self._options = Options(view)

    def _runner_up(self, best: Option) -> Option | None:
        """The move that says most about the best: another selection, or one that differs."""

        def alike(option: Option) -> tuple[bool, bool]:
            apart = not same_tile(option.weighed.line, best.weighed.line)
            if isinstance(best.move, Assign) and isinstance(option.move, Assign):
                return option.move.selected == best.move.selected, apart
            return type(option.move) is type(best.move) and not loss_of(option, best).points, apart

        own = set(whole_answer(self._view, best.weighed.line))
        others = [
            option
            for option in self._options.ranked
            if set(whole_answer(self._view, option.weighed.line)) != own
        ]
        return min(others, key=alike, default=None)

    def _advice(self, option: Option, other: Option | None) -> Advice:
        reason = Reason(option.move)
        if other:
            points = loss_of(other, option).points - loss_of(option, other).points
            reason = compare(self._view, option.weighed, other.weighed, points, self._earlier)
        moves = whole_answer(self._view, option.weighed.line)
        return Advice(moves, option.chance, option.error, option.lead, reason)

    def grade(self, moves: Sequence[Move]) -> Grade:
        played = self._options.of(whole_answer(self._view, moves))
        best = self._options.ranked[0]
        loss = loss_of(played, best)
        if loss.mark == "best":
            advice = self._advice(played, self._runner_up(played))
            return Grade(advice, advice, 0.0, 0.0, "best")
        return Grade(self._advice(played, best), self._advice(best, played), *loss)

    def _varied(self, count: int) -> list[Option]:
        """The first `count`, passing over those that come to the same as an earlier one."""
        ranked = self._options.ranked
        distinct: dict[tuple[float, float], Move] = {}
        for option in ranked:
            distinct.setdefault((round(option.chance, 3), round(option.lead, 1)), option.move)
        chosen = sorted(ranked, key=lambda option: option.move not in distinct.values())[:count]
        moves = {option.move for option in chosen}
        return [option for option in ranked if option.move in moves]

    def hint(self, own: Sequence[Move], count: int) -> Hint:
        best, *others = self._varied(count)
        graded = self.grade(own) if own else None
        # What the player most wants to know is how the best move differs from their own.
        if graded and graded.best.moves == whole_answer(self._view, best.weighed.line):
            first = graded.best
        else:
            first = self._advice(best, self._runner_up(best))
        return Hint([first, *(self._advice(option, best) for option in others)], graded)


def worst_grade(view: View, moves: Sequence[Move], earlier: Sequence[PastRound]) -> Grade:
    grades = [Adviser(view, earlier).grade(moves)]
    while (rest := moves[len(whole_answer(view, moves)) :]) and not isinstance(moves[0], Scout):
        view = view_after(view, moves[0])
        moves = rest
        grades.append(Adviser(view, earlier).grade(moves))
    return max(grades, key=lambda grade: grade.gravity)
