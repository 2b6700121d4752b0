"""What chance gave a seat: the worth of what came, less the mean worth of what could have.

What came is one of the outcomes in that mean, drawn like the others, so luck averages zero however
well or badly the outcomes are judged.
"""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final

import numpy as np

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import softmax
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.network import shipped_network
from rftg_core.chance import derive
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.chances import win_chances
from rftg_core.dice import PHASES, Phase, Roll, in_order
from rftg_core.engine import play
from rftg_core.moves import TABLE, Extra
from rftg_core.state import Board, copy_player
from rftg_core.tiles import FACES
from rftg_core.view import View, imagine, view_for

_OTHER_ROLLS: Final = 20
_OTHER_TILES: Final = 20


def _rng(view: View, *purpose: object) -> Random:
    """One for each position. With a fixed seed, every game would meet the same samples' error."""
    return Random(derive("luck", view.round, [p.influence for p in view.players], *purpose))


def _gain(world: Board, seat: int, mover: int, worths: Sequence[float]) -> float:
    """The chance that `seat` gains when `mover` gets the first of these equally likely points."""
    evaluator = shipped_network()
    rows = [evaluator.encode(world, player) for player in world.players]
    outlook = evaluator.judge(rows, np.arange(len(rows))[None])
    points = np.repeat(outlook.points, len(worths), axis=0)
    points[:, mover] += np.array(worths) - fsum(worths) / len(worths)
    chances = softmax(points * outlook.sharpness[0] * CALIBRATION.chart_power)[:, seat].tolist()
    return float(chances[0] - fsum(chances) / len(chances))


def deal_luck(view: View) -> float:
    return win_chances(view)[view.seat] - 1 / len(view.players)


def roll_luck(view: View, roller: int, roll: Roll) -> float:
    rng = _rng(view, roller)
    world = imagine(view, rng)
    judge = Judge(shipped_network(), world, world.players[roller])
    gains, odds = judge.gains(judge.unwanted()), judge.odds()
    player = copy_player(judge.player)
    others = [[(die, rng.choice(FACES[die])) for die in player.pool] for _ in range(_OTHER_ROLLS)]
    worths = []
    for dice in (roll, *others):
        player.rolled = in_order(dice)
        search = LayoutSearch(world, player, gains, odds)
        worths.append(max(search.best(phase, 1)[0][0] for phase in PHASES))
    return _gain(world, view.seat, roller, worths)


def spare_die_luck(view: View, face: Phase) -> float:
    chances = {}
    for shown in dict.fromkeys(FACES["white"]):
        world = imagine(view, Random(0))
        play(world, Extra(TABLE, shown))
        chances[shown] = win_chances(view_for(world, view.seat))[view.seat]
    return chances[face] - fsum(chances[shown] for shown in FACES["white"]) / len(FACES["white"])


def draw_luck(view: View, number: int) -> float:
    rng = _rng(view, view.me.drawn)
    possible = view.unseen_tiles() if view.in_bag else list(view.abandoned)
    world = imagine(view, rng)
    judge, groups = Judge(shipped_network(), world, world.players[view.seat]), []
    for drawn in (number, *rng.choices(possible, k=_OTHER_TILES)):
        player = copy_player(view.me)
        # The lookahead tries both sides of the first tiles in the hand only.
        player.hand, player.to_draw = (drawn, *player.hand), player.to_draw - 1
        groups.append(judge.ahead.from_now(player))
    return _gain(world, view.seat, view.seat, [worth for worth, _ in judge.best(groups)])
