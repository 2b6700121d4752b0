"""Turns recorded games into what the network should say of each position, by TD(λ)."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots.search.features import SCORE
from rftg_core.bots.search.network import (
    GROWTH,
    SOURCES,
    Array,
    Rows,
    Weights,
    clock,
    points_by_source,
)
from training.layers import centered, forward
from training.selfplay import Games

_LAMBDA: Final = 0.5
_TRUST_IN_DRAWS: Final = 0.8
"""The share of what a draw seems to bring that it really does, on average."""


class Lessons(NamedTuple):
    """Unfinished positions, each with what the network should say of it."""

    rows: Rows
    points: Array
    sources: Array
    """The points still to come, by source."""
    wins: Array
    selected: NDArray[np.int8]
    """-1 where the phases are not to be learned."""


def _said(weights: Weights, rows: Rows) -> Array:
    """By position and seat: the final lead, and the final points from each source."""
    outputs = forward(weights, rows).outputs
    outputs[clock(rows)[1]] = 0
    lead = centered(outputs[:, :, GROWTH] + rows[:, :, SCORE])
    sources = outputs[:, :, SOURCES] + points_by_source(rows)
    return np.concatenate([lead[:, :, None], sources], -1, dtype=np.float32)


def lessons(weights: Weights, games: Games, memory: float = _LAMBDA) -> Lessons:
    """A position's target blends what is said of the next one with that one's target, less luck."""
    over = clock(games.rows)[1]
    said = _said(weights, games.rows)

    # A position before a draw is worth what the same one is after it, on average.
    where, seats = games.draws_at.T
    blind, seen = games.rows[where], games.rows[where]
    blind[np.arange(len(where)), seats] = games.draws[:, 0]
    seen[np.arange(len(where)), seats] = games.draws[:, 1]
    after_draw = _said(weights, seen)[:, :, 0]
    # Only the lead has its luck taken off. The points by source run away if theirs is.
    luck = np.zeros_like(said)
    luck[:, :, 0] = centered(games.luck)
    surprise = after_draw - _said(weights, blind)[:, :, 0]
    np.add.at(luck[:, :, 0], where - 1, _TRUST_IN_DRAWS * surprise)

    targets = said.copy()
    at = np.flatnonzero(over)
    while len(at := at[~over[at - 1]] - 1):
        targets[at] = (1 - memory) * said[at + 1] + memory * targets[at + 1] - luck[at]

    unfinished = ~clock(blind)[1]
    where = where[unfinished]
    rows = np.concatenate([games.rows[~over], blind[unfinished]])
    before_draw = targets[where]
    before_draw[:, :, 0] = after_draw[unfinished]
    targets = np.concatenate([targets[~over], before_draw])
    return Lessons(
        rows,
        targets[:, :, 0],
        (targets[:, :, 1:] - points_by_source(rows)).astype(np.float32),
        np.concatenate([games.wins[~over], games.wins[where]]),
        np.concatenate([games.selected[~over], np.full_like(games.selected[where], -1)]),
    )
