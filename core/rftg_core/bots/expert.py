"""A network, with a search over the rivals' rolls, layouts and hidden tiles."""

from random import Random

from rftg_core.bots.search.deliberation import TOP_EFFORT, Deliberation, Effort
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.follow_ups import only_rearranging
from rftg_core.bots.search.judge import Judge, priced_moves
from rftg_core.bots.search.last_round import soundest_moves
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.moves import Move
from rftg_core.view import View


class ExpertBot:
    def __init__(self, evaluator: Evaluator, effort: Effort = TOP_EFFORT) -> None:
        self.evaluator = evaluator
        self.effort = effort

    def choose(self, view: View, rng: Random) -> Move:
        if only_rearranging(view):
            # Lifting is free, and guesses that differ from move to move could lift for ever.
            judge = Judge(self.evaluator, view, view.me, NARROW)
            return max(priced_moves(judge, soundest_moves(view)), key=lambda pair: pair[0])[1]
        return Deliberation(self.evaluator, view, rng, self.effort).ranked[0].move
