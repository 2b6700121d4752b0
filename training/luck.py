"""Chooses a layout, and measures how lucky its round was.

Luck is what a round brought, less the mean over other rolls and other phases that might have
been. It averages zero, so taking it off a result leaves the same lesson with far less noise.
"""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import Final, NamedTuple

from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.dice import PHASES, Phase, in_order
from rftg_core.moves import Assign
from rftg_core.state import copy_player
from rftg_core.tiles import FACES
from rftg_core.view import View

_ROLLS: Final = 5
"""The real one included."""
_DOUBT: Final = 0.2
"""In points: a layout that looks this much worse is e times less likely to be played."""


class Plan(NamedTuple):
    layout: Assign
    gains: list[list[float]]
    might_have_been: list[tuple[float, Assign]]
    """The layouts of several rolls, each with its chance."""


def plan(evaluator: Evaluator, view: View, rng: Random) -> Plan:
    player = copy_player(view.me)
    player.rolled = ()
    judge = Judge(evaluator, view, player, NARROW)
    gains = judge.gains(judge.unwanted())
    odds = judge.odds()
    possible: list[tuple[float, Assign]] = []
    player.rolled = view.me.rolled
    for _ in range(_ROLLS):
        search = LayoutSearch(view, player, gains, odds)
        best = search.of_each_phase(2)
        top = max([worth for worth, _ in best])
        appeal = [exp((worth - top) / _DOUBT) for worth, _ in best]
        total = sum(appeal) * _ROLLS
        possible += [(share / total, pair[1]) for share, pair in zip(appeal, best, strict=True)]
        player.rolled = in_order([(color, rng.choice(FACES[color])) for color in player.pool])
    real = possible[: len(PHASES)]
    layout = rng.choices(real, [share for share, _ in real])[0][1]
    return Plan(layout, gains, possible)


def _worth(gains: list[list[float]], layout: Assign, odds: Sequence[float]) -> float:
    total = 0.0
    for at, phase in enumerate(PHASES):
        total += gains[at][len(layout.phases[at])] * (1.0 if phase == layout.selected else odds[at])
    return total


def luck_of_round(plans: Sequence[Plan], active: Sequence[Phase]) -> list[float]:
    """Each seat's, in points."""
    wishes = [
        [sum([p for p, one in made.might_have_been if one.selected == phase]) for phase in PHASES]
        for made in plans
    ]
    happened = [float(phase in active) for phase in PHASES]
    luck = []
    for seat, made in enumerate(plans):
        odds = phase_odds(wishes[:seat] + wishes[seat + 1 :])
        mean = sum([p * _worth(made.gains, one, odds) for p, one in made.might_have_been])
        luck.append(_worth(made.gains, made.layout, happened) - mean)
    return luck
