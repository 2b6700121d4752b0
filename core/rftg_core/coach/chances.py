"""Everyone's chance of winning, and each phase's chance of happening."""

from collections.abc import Sequence
from math import fsum
from random import Random
from typing import Final

import numpy as np

from rftg_core.bots.heuristics import habits
from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.search.evaluator import Floats, outlook_of, softmax
from rftg_core.bots.search.guesses import hides_tiles, typical_worlds
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.options import abandonments
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.findings import DIGITS, PastRound
from rftg_core.dice import PHASES, Phase
from rftg_core.moves import Scout
from rftg_core.state import Board, Player, State
from rftg_core.view import View

_GUESSES: Final = 6
"""How many times the hidden tiles are imagined."""
_RAREST: Final = 0.002
_PRIOR_ROUNDS: Final = 4
"""A rival counts as having played so many rounds just as the network foresaw."""


def _worlds_of(view: View) -> list[State]:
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
    for world in _worlds_of(view):
        under_way = view.step not in ("assign", "extra")
        players = [_round_end(world, seat) for seat in seats] if under_way else world.players
        rows += [evaluator.encode(world, player) for player in players]
    positions = np.arange(len(rows)).reshape(-1, len(seats))
    outlook = evaluator.judge(rows, positions).among_stayers(view)
    chances: list[float] = outlook.chances().mean(0).tolist()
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
    return [round(chance, DIGITS) for chance in tempered(raw_win_chances(view))]


def _wishes(boards: Sequence[Board]) -> Floats:
    """By board, seat and phase."""
    return np.maximum(outlook_of(shipped_network(), boards).wishes(), _RAREST)


def selection_signs(view: View, earlier: Sequence[PastRound]) -> Floats:
    """By seat and phase, the terms that `CALIBRATION.selection` weighs.

    They are the network's guess; that guess times how well it has foreseen the seat; how much more
    often than foreseen the seat has selected the phase; and a constant for each phase.
    """
    guess = np.log(_wishes(_worlds_of(view)).mean(0))
    foreseen = np.zeros((len(guess), 1))
    habit = np.zeros_like(guess)
    if earlier:
        called = _wishes([past.view for past in earlier])
        selected = np.array([past.selected for past in earlier])[:, :, None] == np.array(PHASES)
        surprise = (selected - called) / (len(earlier) + _PRIOR_ROUNDS)
        foreseen = (surprise * np.log(called)).sum((0, 2))[:, None]
        habit = surprise.sum(0)
    constants = [np.broadcast_to(row, guess.shape) for row in np.eye(len(PHASES))]
    return np.stack([guess, guess * foreseen, habit, *constants], -1)


def phase_chances(view: View, earlier: Sequence[PastRound]) -> dict[Phase, float]:
    """The network's guess, bent by what each rival has selected."""
    wishes = softmax(selection_signs(view, earlier) @ np.array(CALIBRATION.selection)).tolist()
    del wishes[view.seat]
    return {
        phase: round(odds, DIGITS) for phase, odds in zip(PHASES, phase_odds(wishes), strict=True)
    }
