"""Everyone's chance of winning, and each phase's chance of happening."""

from math import fsum
from random import Random
from typing import Final

import numpy as np

from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.rivals import round_ends
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.dice import PHASES, Phase
from rftg_core.view import View, imagine

DIGITS: Final = 4
"""Chances are rounded to this many places, so that every machine gives the same."""
_GUESSES: Final = 6
"""How many times the hidden tiles are imagined."""


def raw_win_chances(view: View) -> list[float]:
    """As the evaluator has them. Rolls that are not yet revealed are ignored."""
    seats = range(len(view.players))
    evaluator, rng = shipped_network(), Random(0)
    rows = []
    for _ in range(_GUESSES):
        world = imagine(view, rng)
        under_way = view.step not in ("assign", "extra")
        players = round_ends(evaluator, world, seats) if under_way else world.players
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


def raw_phase_chances(view: View) -> list[float]:
    evaluator, rng = shipped_network(), Random(0)
    worlds = [imagine(view, rng) for _ in range(_GUESSES)]
    odds = [Judge(evaluator, world, world.players[view.seat]).odds() for world in worlds]
    return [fsum(column) / _GUESSES for column in zip(*odds, strict=True)]


def phase_chances(view: View) -> dict[Phase, float]:
    chances = [round(CALIBRATION.phase.of(raw, 2), DIGITS) for raw in raw_phase_chances(view)]
    return dict(zip(PHASES, chances, strict=True))
