"""Plays each option to the end of its own round, and takes what the network likes best.

The rivals are left as they stand. `expert` plays their rounds too.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.options import options
from rftg_core.dice import PHASES
from rftg_core.moves import Lift, Move, Recall
from rftg_core.view import View

_INERTIA: Final = 0.02
"""What a free move must gain, in points. It keeps rearranging from going round in circles."""


class HardBot:
    def __init__(self, evaluator: Evaluator, noise: float = 0.0) -> None:
        """`noise`, in points, makes it try other moves while it learns."""
        self.evaluator = evaluator
        self._noise = noise

    def choose(self, view: View, rng: Random) -> Move:
        judge = Judge(self.evaluator, view, view.me, NARROW)
        weighed = self._layouts(judge) if view.step == "assign" else self._moves(judge)
        if self._noise:
            weighed = [(worth + rng.gauss(0, self._noise), move) for worth, move in weighed]
        return max(weighed, key=lambda pair: pair[0])[1]

    def _layouts(self, judge: Judge) -> Sequence[tuple[float, Move]]:
        gains = judge.gains(judge.unwanted())
        search = LayoutSearch(judge.board, judge.player, gains, judge.odds())
        return [search.best(phase, 3)[0] for phase in PHASES]

    def _moves(self, judge: Judge) -> Sequence[tuple[float, Move]]:
        found = options(judge.board, judge.player)
        best = judge.best([judge.ahead.from_now(judge.player, move) for move in found])
        inertia = _INERTIA + self._noise
        return [
            (margin - inertia if isinstance(move, Lift | Recall) else margin, move)
            for (margin, _), move in zip(best, found, strict=True)
        ]
