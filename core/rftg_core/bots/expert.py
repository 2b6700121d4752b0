"""The network of `hard`, with a search over the rivals' rolls, layouts and hidden tiles."""

from random import Random

from rftg_core.bots.hard import priced_moves
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.last_round import soundest_moves
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.weighing import EXPERT_EFFORT, Effort, weigh
from rftg_core.moves import Move, Scout
from rftg_core.view import View


def only_rearranging(view: View) -> bool:
    return view.me.task == "explore" and not view.me.explore and not view.me.extras


class ExpertBot:
    def __init__(self, evaluator: Evaluator, effort: Effort = EXPERT_EFFORT) -> None:
        self.evaluator, self.effort = evaluator, effort

    def choose(self, view: View, rng: Random) -> Move:
        sound = soundest_moves(view)
        if only_rearranging(view):
            # Lifting is free, and guesses that differ from move to move could lift for ever.
            priced = priced_moves(Judge(self.evaluator, view, view.me, NARROW), sound)
            return max(priced, key=lambda pair: pair[0])[1]
        found = weigh(self.evaluator, view, rng, sound, self.effort)
        allowed = [option for option in found if not sound or option.move in sound]
        # A scout that wins in every guess is still a gamble, not a reason to give up points.
        results = [o.foregone for o in allowed if o.foregone < 1 or not isinstance(o.move, Scout)]
        wanted = max(results, default=1)
        return next(option.move for option in allowed if option.foregone >= wanted)
