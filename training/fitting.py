"""Fits the network to recorded games: TD(λ) targets, gradients by hand, and Adam."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots.search.evaluator import Floats, softmax
from rftg_core.bots.search.features import SCORE
from rftg_core.bots.search.network import GROWTH, SHARPNESS, WISHES, Network, Rows, clock
from training.selfplay import STYLES, Games

FIRST_LAYER, SECOND_LAYER = 128, 48
_LAMBDA = 0.4
_BATCH = 256
_RATE = 0.0015
_DECAY = 50
"""Weight decay, times the square root of the games fitted. With too little the network learns
games by heart, and then scouts for ever after tiles that were merely lucky."""
_AVERAGING = 0.004


class Lessons(NamedTuple):
    """Unfinished positions, each with what the network should say of it."""

    rows: Rows
    points: Floats
    wins: Floats
    selected: NDArray[np.int8]
    """-1 where the phases are not to be learned."""


def _centered(points: Floats) -> Floats:
    centered: Floats = points - points.mean(1, keepdims=True)
    return centered


def _said(network: Network, positions: Rows) -> Floats:
    count, seats, width = positions.shape
    everyone = np.arange(count * seats).reshape(count, seats)
    return _centered(network.outlook(positions.reshape(-1, width), everyone).points)


def leads(games: Sequence[Games]) -> Floats:
    """The points a round by which each style of play outscores its table."""
    ahead, rounds = np.zeros((2, len(STYLES)))
    for some in games:
        over = clock(some.rows)[1]
        scores = _centered(some.rows[over, :, SCORE].astype(np.float32))
        ahead += np.bincount(some.styles[over].ravel(), scores.ravel(), len(STYLES))
        rounds += np.bincount(some.styles[~over].ravel(), minlength=len(STYLES))
    per_round: Floats = (ahead / np.maximum(rounds, 1)).astype(np.float32)
    return per_round


def lessons(network: Network, games: Games, lead: Floats, memory: float = _LAMBDA) -> Lessons:
    """A position's target blends what the network says of the next one with that one's target.

    Each style's `lead` is taken off, or positions would be blamed for who tends to reach them.
    """
    over = clock(games.rows)[1]
    said = _said(network, games.rows)
    handicaps = _centered(lead[games.styles])
    targets = said.copy()
    at = np.flatnonzero(over)
    while len(at := at[~over[at - 1]] - 1):
        targets[at] = (1 - memory) * said[at + 1] + memory * targets[at + 1] - handicaps[at]

    # A position before a draw is worth what the same one is after it, on average.
    where, seats = games.draws_at.T
    blind, seen = games.rows[where], games.rows[where]
    blind[np.arange(len(where)), seats] = games.draws[:, 0]
    seen[np.arange(len(where)), seats] = games.draws[:, 1]
    unfinished = ~clock(blind)[1]
    where = where[unfinished]
    return Lessons(
        np.concatenate([games.rows[~over], blind[unfinished]]),
        np.concatenate([targets[~over], _said(network, seen)[unfinished]]),
        np.concatenate([games.wins[~over], games.wins[where]]),
        np.concatenate([games.selected[~over], np.full_like(games.selected[where], -1)]),
    )


def gradient(network: Network, batch: Lessons) -> tuple[Network, float]:
    """The loss's gradient for each array of weights, and the mean squared error in points."""
    count, seats, width = batch.rows.shape
    inputs = batch.rows.reshape(-1, width).astype(np.float32)
    clocks = clock(batch.rows)[0]
    read = (inputs @ network.from_row).reshape(count, seats, -1)
    first, second, outputs = network.layers(read, clocks)

    points = _centered(outputs[:, :, GROWTH] + batch.rows[:, :, SCORE])
    error = points - batch.points
    sharpness = np.exp(np.minimum(outputs[:, :, SHARPNESS].mean(1, keepdims=True), 0))
    surprise = softmax(points * sharpness) - batch.wins
    phases = np.arange(WISHES.stop - WISHES.start)
    wishes = softmax(outputs[:, :, WISHES]) - (batch.selected[:, :, None] == phases)
    d_outputs = np.empty_like(outputs)
    d_outputs[:, :, GROWTH] = error
    d_outputs[:, :, SHARPNESS] = (surprise * points * sharpness).sum(1, keepdims=True) / seats
    d_outputs[:, :, WISHES] = wishes * (batch.selected >= 0)[:, :, None]
    d_flat = d_outputs.reshape(count * seats, -1) / (count * seats)

    flat_first, flat_second = first.reshape(count * seats, -1), second.reshape(count * seats, -1)
    d_second = (d_flat @ network.to_outputs.T) * (flat_second > 0)
    d_shared = d_second.reshape(count, seats, -1).sum(1)
    d_first = (d_second @ network.from_own.T).reshape(first.shape)
    d_first += (d_shared @ network.from_all.T / seats)[:, None]
    d_first *= first > 0
    slopes = Network(
        from_row=inputs.T @ d_first.reshape(count * seats, -1),
        from_clock=clocks.T @ d_first.sum(1),
        from_own=flat_first.T @ d_second,
        from_all=first.mean(1).T @ d_shared,
        bias=d_shared.sum(0),
        to_outputs=flat_second.T @ d_flat,
    )
    return slopes, float((error**2).mean())


class Learner(NamedTuple):
    """Everything that fitting carries from one step to the next. The arrays change in place."""

    weights: Network
    average: Network
    """A running mean of `weights`. It is steadier, so it is the one that plays."""
    momentum: Network
    variance: Network
    scale: Floats
    """For each input, 1 over its usual size: weights of large inputs take small steps."""

    @classmethod
    def fresh(cls, sample: Rows, rng: np.random.Generator) -> "Learner":
        sizes = np.sqrt((sample.astype(np.float32) ** 2).mean((0, 1)))
        scale = (1 / np.maximum(sizes, 1))[:, None]

        def noise(rows: int, columns: int, spread: float) -> Floats:
            return rng.normal(0, spread, (rows, columns)).astype(np.float32)

        weights = Network(
            noise(len(scale), FIRST_LAYER, 0.05) * scale,
            noise(clock(sample)[0].shape[1], FIRST_LAYER, 0.1),
            noise(FIRST_LAYER, SECOND_LAYER, 0.1),
            noise(FIRST_LAYER, SECOND_LAYER, 0.03),
            np.full(SECOND_LAYER, 0.1, np.float32),
            noise(SECOND_LAYER, WISHES.stop, 0.05),
        )
        weights.to_outputs[:, SHARPNESS] = -0.1
        return cls(
            weights,
            Network(*map(np.copy, weights)),
            Network(*map(np.zeros_like, weights)),
            Network(*(np.full_like(array, 1e-3) for array in weights)),
            scale,
        )

    def _step(self, slopes: Network, decay: float) -> None:
        arrays = zip(self.weights, self.average, self.momentum, self.variance, slopes, strict=True)
        for weights, average, momentum, variance, slope in arrays:
            momentum += 0.1 * (slope - momentum)
            variance += 0.005 * (slope * slope - variance)
            step = momentum / (np.sqrt(variance) + 1e-6)
            if weights is self.weights.from_row:
                step *= self.scale
            weights -= _RATE * (step + decay * weights)
            average += _AVERAGING * (weights - average)

    def error(self, games: Sequence[Games]) -> float:
        """The typical error in points. On games not yet fitted, it shows overfitting."""
        lead, network = leads(games), self.average
        squares = [gradient(network, lessons(network, some, lead))[1] for some in games]
        return float(np.sqrt(np.mean(squares)))

    def fit(self, games: Sequence[Games], steps: int, rng: np.random.Generator) -> None:
        """Take some steps on positions drawn evenly from the games."""
        by_seats: dict[int, list[Lessons]] = {}
        lead = leads(games)
        for some in games:
            by_seats.setdefault(some.rows.shape[1], []).append(lessons(self.average, some, lead))
        pools = [Lessons(*map(np.concatenate, zip(*p, strict=True))) for p in by_seats.values()]
        sizes = np.array([len(pool.rows) for pool in pools])
        decay = _DECAY / sqrt(sum(clock(some.rows)[1].sum() for some in games))
        for which in rng.choice(len(pools), steps, p=sizes / sizes.sum()):
            picked = rng.integers(sizes[which], size=_BATCH)
            batch = Lessons(*(part[picked] for part in pools[which]))
            self._step(gradient(self.weights, batch)[0], decay)
