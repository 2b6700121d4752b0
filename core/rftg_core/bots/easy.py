"""A beginner: sensible moves, but no eye for rivals, and a rough sense of what pays best."""

from random import Random

from rftg_core.bots.appraisal import Appraisal, phase_odds
from rftg_core.bots.layouts import LayoutSearch
from rftg_core.bots.normal import NormalBot
from rftg_core.dice import PHASES
from rftg_core.moves import Assign, Move, Start
from rftg_core.tiles import TILES
from rftg_core.view import View

_MISJUDGMENT = 0.6
"""The spread of the factor by which it overrates or underrates a phase, as a logarithm."""


class EasyBot(NormalBot):
    def start(self, view: View, rng: Random) -> Move:
        return Start(view.seat, TILES[rng.choice(view.me.hand)][0].id)

    def assign(self, view: View, rng: Random) -> Assign:
        # Scaling leaves a useless phase useless, so a mistake is never an absurd move.
        gains = []
        for row in Appraisal(view, view.me).gains():
            whim = rng.lognormvariate(0, _MISJUDGMENT)
            gains.append([whim * gain for gain in row])
        anything = [[1 / len(PHASES)] * len(PHASES)] * (len(view.players) - 1)
        search = LayoutSearch(view, view.me, gains, phase_odds(anything))
        return max((search.best(phase, 1)[0] for phase in PHASES), key=lambda best: best[0])[1]

    def unwanted(self, prices: Appraisal) -> tuple[str, ...]:
        return ()
