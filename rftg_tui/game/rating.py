"""The model behind the record at home and a club's ratings: Bradley-Terry, by openskill."""

import math
from collections.abc import Sequence
from typing import NamedTuple

# With this spread, 400 points are odds of ten to one, as on the levels' Elo scale.
_BETA = 400 / math.log(10) / math.sqrt(2)
_DRIFT_A_GAME = 20.0
_LEAST_VARIANCE_KEPT = 0.0001
_RIVALS_DOUBT = math.sqrt(3) / math.pi
"""As in Glicko. Counted in full, a rival's uncertainty stretches the gaps between people."""


class Strength(NamedTuple):
    mu: float
    sigma: float


class Rival(NamedTuple):
    strength: Strength
    place: int
    weight: float = 1.0
    """How much the result against this rival counts, from 0 to 1."""
    score: float | None = None
    """In place of `place`, a result between 0 for a loss and 1 for a win."""


def after_game(own: Strength, place: int, rivals: Sequence[Rival]) -> Strength:
    """A game is a duel with each rival."""
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

    counted = [rival for rival in rivals if rival.weight]
    if not counted:
        return own
    model = BradleyTerryFull(beta=_BETA, tau=_DRIFT_A_GAME)
    drifted = math.hypot(own.sigma, _DRIFT_A_GAME)

    def duel(rival: Rival) -> list[list[BradleyTerryFullRating]]:
        other = model.rating(rival.strength.mu, _RIVALS_DOUBT * rival.strength.sigma)
        return [[model.rating(*own)], [other]]

    gain = 0.0
    variance_kept = 1.0
    for rival in counted:
        rated = model.rate(duel(rival), ranks=[place, rival.place])[0][0]
        mu = rated.mu
        if rival.score is not None:
            won, lost = (model.rate(duel(rival), ranks=[at, 1 - at])[0][0].mu for at in (0, 1))
            mu = lost + rival.score * (won - lost)
        gain += rival.weight * (mu - own.mu)
        variance_kept -= rival.weight * (1 - (rated.sigma / drifted) ** 2)
    sigma = drifted * math.sqrt(max(variance_kept, _LEAST_VARIANCE_KEPT))
    # The duels are not independent: one lucky game wins them all.
    share = 3 / (len(counted) + 2)
    return Strength(own.mu + share * gain, own.sigma + share * (sigma - own.sigma))
