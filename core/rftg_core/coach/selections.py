"""Each phase's chance of happening: the network's guess, bent by what each rival has selected."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.search.evaluator import Floats, softmax
from rftg_core.bots.search.network import shipped_network
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.chances import DIGITS, worlds_of
from rftg_core.coach.findings import PastRound
from rftg_core.dice import PHASES, Phase
from rftg_core.state import Board
from rftg_core.view import View

_RAREST: Final = 0.002
_PRIOR_ROUNDS: Final = 4
"""A rival counts as having played so many rounds just as the network foresaw."""


def _wishes(boards: Sequence[Board]) -> Floats:
    """By board, seat and phase."""
    network = shipped_network()
    rows = [network.encode(board, player) for board in boards for player in board.players]
    positions = np.arange(len(rows)).reshape(len(boards), -1)
    return np.maximum(network.judge(rows, positions).wishes(), _RAREST)


def selection_signs(view: View, earlier: Sequence[PastRound]) -> Floats:
    """By seat and phase, the terms that `CALIBRATION.selection` weighs.

    They are the network's guess; that guess times how well it has foreseen the seat; how much more
    often than foreseen the seat has selected the phase; and a constant for each phase.
    """
    guess = np.log(_wishes(worlds_of(view)).mean(0))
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
    wishes = softmax(selection_signs(view, earlier) @ np.array(CALIBRATION.selection)).tolist()
    del wishes[view.seat]
    return {
        phase: round(odds, DIGITS) for phase, odds in zip(PHASES, phase_odds(wishes), strict=True)
    }
