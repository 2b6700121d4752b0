"""Everyone's chance of winning."""

from math import fsum
from random import Random
from typing import Final

import numpy as np

from rftg_core.bots.heuristics import habits
from rftg_core.bots.search.guesses import hides_tiles, typical_worlds
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.options import abandonments
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.moves import Scout
from rftg_core.state import Player, State
from rftg_core.view import View

DIGITS: Final = 4
"""Chances are rounded to this many places, so that every machine gives the same."""
_GUESSES: Final = 6
"""How many times the hidden tiles are imagined."""


def worlds_of(view: View) -> list[State]:
    return typical_worlds(shipped_network(), view, Random(0), _GUESSES if hides_tiles(view) else 1)


def _round_end(world: State, seat: int) -> Player:
    """Habit alone would never abandon a tile."""
    judge = Judge(shipped_network(), world, world.players[seat], NARROW)
    player = judge.player
    ends = judge.ahead.from_now(player)
    if world.step == "explore" and (player.explore or player.extras):
        color = habits.explorer(player, scouting=True)
        for tiles in abandonments(player)[1:]:
            ends += judge.ahead.from_now(player, Scout(seat, color, tiles))
    return judge.best([ends])[0][1]


def raw_win_chances(view: View) -> list[float]:
    """As the evaluator has them. Rolls that are not yet revealed are ignored."""
    seats = range(len(view.players))
    evaluator = shipped_network()
    rows = []
    for world in worlds_of(view):
        under_way = view.step not in ("assign", "extra")
        players = [_round_end(world, seat) for seat in seats] if under_way else world.players
        rows += [evaluator.encode(world, player) for player in players]
    positions = np.arange(len(rows)).reshape(-1, len(seats))
    chances: list[float] = evaluator.judge(rows, positions).chances().astype(float).mean(0).tolist()
    return chances


def tempered(chances: list[float], power: float = CALIBRATION.chart_power) -> list[float]:
    shares = [chance**power for chance in chances]
    return [share / fsum(shares) for share in shares]


def win_chances(view: View) -> list[float]:
    """Each seat's chance of winning, among good players."""
    seats = range(len(view.players))
    if view.step == "over":
        return [1 / len(view.winners) if seat in view.winners else 0.0 for seat in seats]
    if any(player.task == "deal" for player in view.players):
        return [1 / len(seats)] * len(seats)
    chances = raw_win_chances(view)
    if not all(player.resigned for player in view.players):
        chances = [0.0 if player.resigned else chances[player.seat] for player in view.players]
    return [round(chance, DIGITS) for chance in tempered(chances)]
