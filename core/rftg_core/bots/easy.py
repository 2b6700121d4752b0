"""A beginner: every move has a point, but it reads no rivals and often overlooks a better one."""

from random import Random
from typing import Final

from rftg_core.bots.heuristics.appraisal import Appraisal, blind_odds, misjudged
from rftg_core.bots.heuristics.habits import best_of
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.normal import NormalBot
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
        gains = misjudged(Appraisal(view, view.me).gains(), _MISJUDGMENT, rng)
        search = LayoutSearch(view, view.me, gains, blind_odds(view))
        return best_of(search.of_each_phase(2, powers=rng.random() < _REMEMBERS_POWERS))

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
