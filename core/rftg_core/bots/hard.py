"""Plays each option to the end of its own round, and takes what the evaluator likes best.

The rivals are left as they stand. `expert` plays their rounds too.
"""

from random import Random

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge, priced_moves
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.dice import PHASES
from rftg_core.moves import Move
from rftg_core.view import View


class HardBot:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def choose(self, view: View, rng: Random) -> Move:
        judge = Judge(self.evaluator, view, view.me, NARROW)
        if view.step != "assign":
            return max(priced_moves(judge), key=lambda pair: pair[0])[1]
        search = LayoutSearch(view, view.me, judge.gains(judge.unwanted()), judge.odds())
        return max([search.best(phase, 3)[0] for phase in PHASES], key=lambda pair: pair[0])[1]
