"""The levels that judge by a network: `hard`, `expert` and the ladder."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final, TypeVar

from rftg_core.bots.heuristics.appraisal import blind_odds, misjudged
from rftg_core.bots.heuristics.exact import rounded_exp
from rftg_core.bots.heuristics.habits import best_of
from rftg_core.bots.heuristics.layouts import Gains, LayoutSearch
from rftg_core.bots.levels import RUNGS, Level, plain_level, style_of
from rftg_core.bots.search.deliberation import TOP_EFFORT, Deliberation, Effort
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.follow_ups import only_rearranging
from rftg_core.bots.search.guesses import BatchSize
from rftg_core.bots.search.judge import Judge, best_move, priced_moves
from rftg_core.bots.search.last_round import soundest_moves
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import ladder_network, shipped_network
from rftg_core.dice import PHASES
from rftg_core.moves import Assign, Lift, Move, Scout
from rftg_core.view import View

_Option = TypeVar("_Option")

# At a carelessness of 1:
_MISJUDGMENT: Final = 0.8
"""The spread of the factor by which it overrates or underrates a phase, as a logarithm."""
_OVERSIGHT: Final = 0.6
"""The chance that it forgets its powers, its rivals, or that tiles can be abandoned."""
_DOUBT: Final = 0.7
"""In points: it is e times less likely to take an option that is this much worse."""
_WORST_SLIP: Final = 2.5
"""In points: an option that is this much worse than the best it saw is never taken."""

_GLANCE: Final = Effort(BatchSize(worlds=1, rolls=3, reveals=8), layouts_a_phase=3)
_LOOK: Final = Effort(BatchSize(worlds=2, rolls=6, reveals=16, draws=6))

_OPEN_TO_ERROR: Final = ("start", "explore", "place", "produce", "ship")
"""Nobody recalls a die or gives up the wrong one by accident."""


class HardBot:
    """Plays each option to the end of its own round, with the rivals left as they stand."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def choose(self, view: View, rng: Random) -> Move:
        if view.step != "assign":
            return best_move(self.evaluator, view)
        judge = Judge(self.evaluator, view, view.me, NARROW)
        search = LayoutSearch(view, view.me, judge.gains(judge.unwanted()), judge.odds())
        return best_of(search.of_each_phase(3))


class ExpertBot:
    """Plays the rivals' rounds too, in a search over their rolls, layouts and hidden tiles."""

    def __init__(self, evaluator: Evaluator, effort: Effort = TOP_EFFORT) -> None:
        self.evaluator = evaluator
        self.effort = effort

    def choose(self, view: View, rng: Random) -> Move:
        if only_rearranging(view):
            # Lifting is free, and guesses that differ from move to move could lift for ever.
            return best_move(self.evaluator, view, soundest_moves(view))
        return Deliberation(self.evaluator, view, rng, self.effort).ranked[0].move


class LadderBot:
    """A level below the top: `hard` with a style, and with as much care as its rung says."""

    def __init__(self, level: Level) -> None:
        self._level = level

    def choose(self, view: View, rng: Random) -> Move:
        style = style_of(self._level, view, view.seat)
        assert style
        rung = RUNGS[plain_level(self._level)]
        carelessness: float = getattr(rung, style)
        zeal = rung.zeal if style == "shipper" else 1.0
        evaluator = shipped_network() if zeal < 1 else ladder_network()
        # Lifting is free, and a style's liking is counted anew after each lift.
        if not only_rearranging(view):
            evaluator = evaluator.in_style(view, view.seat, style, zeal)
        if carelessness > 0:
            return CarelessBot(evaluator, carelessness).choose(view, rng)
        if carelessness < -1:
            return ExpertBot(evaluator, _LOOK).choose(view, rng)
        if rng.random() < -carelessness:
            return ExpertBot(evaluator, _GLANCE).choose(view, rng)
        return HardBot(evaluator).choose(view, rng)


class CarelessBot:
    """Makes the small errors of a person, and never errs where a person would not.

    It misjudges the phases, overlooks its powers and its rivals, keeps tiles that it should
    abandon, and takes the second-best of two close options.
    """

    def __init__(self, evaluator: Evaluator, carelessness: float) -> None:
        self._evaluator, self._carelessness = evaluator, carelessness

    def choose(self, view: View, rng: Random) -> Move:
        judge = Judge(self._evaluator, view, view.me, NARROW)
        return self._layout(judge, rng) if view.step == "assign" else self._move(judge, rng)

    def _overlooks(self, rng: Random) -> bool:
        return rng.random() < _OVERSIGHT * self._carelessness

    def _plausible(self, priced: Sequence[tuple[float, _Option]]) -> list[tuple[float, _Option]]:
        """The options that are no blunder, each with what it loses."""
        best = max([worth for worth, _ in priced])
        most = _WORST_SLIP * self._carelessness
        return [(best - worth, option) for worth, option in priced if best - worth <= most]

    def _layout(self, judge: Judge, rng: Random) -> Assign:
        gains = judge.gains(judge.unwanted())
        odds = judge.odds()
        believed_odds = blind_odds(judge.board) if self._overlooks(rng) else odds
        believed = misjudged(gains, _MISJUDGMENT * self._carelessness, rng)
        search = LayoutSearch(judge.board, judge.player, believed, believed_odds)
        found = search.of_each_phase(3, powers=not self._overlooks(rng))
        priced = [(_worth(pair[1], gains, odds), pair) for pair in found]
        return best_of(pair for _, pair in self._plausible(priced))

    def _move(self, judge: Judge, rng: Random) -> Move:
        priced = priced_moves(judge)
        best = best_of(priced)
        # Lifting is free, and lifts made by chance could go on for ever.
        if judge.player.task not in _OPEN_TO_ERROR or isinstance(best, Lift):
            return best
        # It may keep a poor tile, but never abandons a good one.
        poor = set(best.abandon) if isinstance(best, Scout) and not self._overlooks(rng) else set()
        seen = [
            (worth, move)
            for worth, move in priced
            if not isinstance(move, Lift)
            and (not isinstance(move, Scout) or poor >= {*move.abandon})
        ]
        losses = self._plausible(seen)
        appeal = [rounded_exp(-loss / (_DOUBT * self._carelessness)) for loss, _ in losses]
        return rng.choices(losses, appeal)[0][1]


def _worth(layout: Assign, gains: Gains, odds: Sequence[float]) -> float:
    return fsum(
        row[len(layout.under(phase))] * (1.0 if phase == layout.selected else chance)
        for phase, row, chance in zip(PHASES, gains, odds, strict=True)
    )
