"""The network of `hard`, with a search over the rivals' rolls, layouts and hidden tiles."""

from random import Random

from rftg_core.bots.hard import HardBot
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.weighing import EXPERT_EFFORT, Effort, weigh
from rftg_core.moves import Move
from rftg_core.view import View


def only_rearranging(view: View) -> bool:
    return view.me.task == "explore" and not view.me.explore and not view.me.extras


class ExpertBot:
    def __init__(self, evaluator: Evaluator, effort: Effort = EXPERT_EFFORT) -> None:
        self.evaluator, self.effort = evaluator, effort

    def choose(self, view: View, rng: Random) -> Move:
        if only_rearranging(view):
            # Lifting is free, and guesses that differ from move to move could lift for ever.
            return HardBot(self.evaluator).choose(view, rng)
        return weigh(self.evaluator, view, rng, effort=self.effort)[0].move
