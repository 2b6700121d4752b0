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
from training.layers import centered, forward, sharpness_of, softmax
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
    chances: Array
    selected: NDArray[np.int8]
    """-1 where the phases are not to be learned."""


class _Estimate(NamedTuple):
    """By position and seat. At the end of a game it is the result."""

    lead: Array
    chance: Array
    sources: Array
    """The final points from each source."""
    sharpness: Array


def _estimate(weights: Weights, rows: Rows) -> _Estimate:
    outputs = forward(weights, rows).outputs
    over = clock(rows)[1]
    outputs[over] = 0
    lead = centered(outputs[:, :, GROWTH] + rows[:, :, SCORE])
    sharpness = sharpness_of(outputs)
    sources = (outputs[:, :, SOURCES] + points_by_source(rows)).astype(np.float32)
    return _Estimate(lead, softmax(lead * sharpness), sources, sharpness)


def _returns(said: Array, luck: Array, over: NDArray[np.bool_], memory: float) -> Array:
    """A position's target blends what is said of the next one with that one's target, less luck."""
    targets = said.copy()
    at = np.flatnonzero(over)
    while len(at := at[~over[at - 1]] - 1):
        targets[at] = (1 - memory) * said[at + 1] + memory * targets[at + 1] - luck[at]
    return targets


def lessons(weights: Weights, games: Games, memory: float = _LAMBDA) -> Lessons:
    over = clock(games.rows)[1]
    said = _estimate(weights, games.rows)
    said.chance[over] = games.wins[over]

    where, seats = games.draws_at.T
    blind = games.rows[where]
    seen = games.rows[where]
    blind[np.arange(len(where)), seats] = games.draws[:, 0]
    seen[np.arange(len(where)), seats] = games.draws[:, 1]
    drawn = _estimate(weights, seen)
    luck = centered(games.luck)
    np.add.at(luck, where - 1, _TRUST_IN_DRAWS * (drawn.lead - _estimate(weights, blind).lead))
    # The same luck as a chance of winning, by the slope of the softmax.
    relative = luck - (said.chance * luck).sum(1, keepdims=True)
    chance_luck = said.sharpness * said.chance * relative

    leads = _returns(said.lead, luck, over, memory)
    chances = _returns(said.chance, chance_luck, over, memory)
    # The points by source keep their luck: with the draws' taken off, they run away.
    sources = _returns(said.sources, np.zeros_like(said.sources), over, memory)

    # A position before a draw is worth what the same one is after it, on average.
    unfinished = ~clock(blind)[1]
    where = where[unfinished]
    rows = np.concatenate([games.rows[~over], blind[unfinished]])
    sources = np.concatenate([sources[~over], sources[where]]) - points_by_source(rows)
    return Lessons(
        rows,
        np.concatenate([leads[~over], drawn.lead[unfinished]]),
        sources.astype(np.float32),
        np.concatenate([chances[~over], drawn.chance[unfinished]]),
        np.concatenate([games.selected[~over], np.full_like(games.selected[where], -1)]),
    )
