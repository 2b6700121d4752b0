"""A beginner: every move has a point, but it reads no rivals and often overlooks a better one."""

from random import Random
from typing import Final

from rftg_core.bots.heuristics.appraisal import Appraisal, phase_odds
from rftg_core.bots.heuristics.exact import rounded_exp
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.normal import NormalBot
from rftg_core.dice import PHASES
from rftg_core.moves import Assign, Move, Place, Start
from rftg_core.phases.build import cost
from rftg_core.tiles import SQUARES, TILES
from rftg_core.view import View

_MISJUDGMENT: Final = 0.9
"""The spread of the factor by which it overrates or underrates a phase, as a logarithm."""
_REMEMBERS_POWERS: Final = 0.25
"""The share of rounds in which it thinks of Dictate and its Reassign powers."""


class EasyBot(NormalBot):
    def start(self, view: View, rng: Random) -> Move:
        return Start(view.seat, TILES[rng.choice(view.me.hand)][0].id)

    def assign(self, view: View, rng: Random) -> Assign:
        # Scaling leaves a useless phase useless, so a mistake is never an absurd move.
        gains = []
        for row in Appraisal(view, view.me).gains():
            whim = rounded_exp(rng.normalvariate(0, _MISJUDGMENT))
            gains.append([whim * gain for gain in row])
        anything = [[1 / len(PHASES)] * len(PHASES)] * (len(view.players) - 1)
        search = LayoutSearch(view, view.me, gains, phase_odds(anything))
        powers = rng.random() < _REMEMBERS_POWERS
        layouts = (search.best(phase, 2, powers)[0] for phase in PHASES)
        return max(layouts, key=lambda best: best[0])[1]

    def unwanted(self, prices: Appraisal) -> tuple[str, ...]:
        """Only the tiles that all of its dice could not finish."""
        me = prices.player
        stacked = me.developments + me.worlds
        return tuple(tile for tile in stacked if cost(me, SQUARES[tile]) > len(me.all_dice()))

    def place(self, view: View, rng: Random) -> Move:
        """On the shorter stack, whatever the tile."""
        me = view.me
        side = min(TILES[me.hand[0]], key=lambda side: (len(me.stack(side.side)), rng.random()))
        return Place(me.seat, side.id)
