"""The baseline: any legal move."""

from random import Random

from rftg_core.moves import Move
from rftg_core.playout import random_decision
from rftg_core.view import View


class RandomBot:
    def choose(self, view: View, rng: Random) -> Move:
        return random_decision(view, view.seat, rng)
