"""Plays each option to the end of its own round, and takes what the evaluator likes best.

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
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def choose(self, view: View, rng: Random) -> Move:
        judge = Judge(self.evaluator, view, view.me, NARROW)
        if view.step != "assign":
            return max(priced_moves(judge), key=lambda pair: pair[0])[1]
        search = LayoutSearch(view, view.me, judge.gains(judge.unwanted()), judge.odds())
        return max([search.best(phase, 3)[0] for phase in PHASES], key=lambda pair: pair[0])[1]


def priced_moves(judge: Judge, only: Sequence[Move] = ()) -> list[tuple[float, Move]]:
    """The options at a decision other than the layout, each with the lead that it promises."""
    found = only or options(judge.board, judge.player)
    best = judge.best([judge.ahead.from_now(judge.player, move) for move in found])
    return [
        (margin - _INERTIA if isinstance(move, Lift | Recall) else margin, move)
        for (margin, _), move in zip(best, found, strict=True)
    ]
