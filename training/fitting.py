"""Fits the network to recorded games, with gradients by hand and Adam."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from rftg_core.bots.search.features import SCORE
from rftg_core.bots.search.network import (
    GROWTH,
    SHARPNESS,
    SOURCES,
    WISHES,
    Array,
    Rows,
    Weights,
    clock_inputs,
)
from training.layers import centered, forward, sharpness_of, softmax
from training.lessons import Lessons, lessons
from training.selfplay import Games

FIRST_LAYER = 128
SECOND_LAYER = 48
_BATCH: Final = 256
_RATE: Final = 0.0003
_DECAY: Final = 0.05
"""With too little weight decay the network learns games by heart, and then scouts for ever after
tiles that were merely lucky."""
_AVERAGING: Final = 0.002
_CHANCES_WEIGHT = 3.0
_SOURCES_WEIGHT = 0.1
"""How much the chances and the points by source count in the loss, beside the lead."""


def gradient(weights: Weights, batch: Lessons) -> tuple[Weights, float]:
    """The loss's gradient for each array of weights, and the mean squared error in points."""
    count, seats, _ = batch.rows.shape
    inputs, clocks, first, second, outputs = forward(weights, batch.rows)

    points = centered(outputs[:, :, GROWTH] + batch.rows[:, :, SCORE])
    error = points - batch.points
    sharpness = sharpness_of(outputs)
    surprise = _CHANCES_WEIGHT * (softmax(points * sharpness) - batch.chances)
    phases = np.arange(WISHES.stop - WISHES.start)
    wishes = softmax(outputs[:, :, WISHES]) - (batch.selected[:, :, None] == phases)
    d_outputs = np.empty_like(outputs)
    d_outputs[:, :, GROWTH] = error
    d_outputs[:, :, SHARPNESS] = (surprise * points * sharpness).sum(1, keepdims=True) / seats
    d_outputs[:, :, WISHES] = np.where((batch.selected >= 0)[:, :, None], wishes, 0)
    d_outputs[:, :, SOURCES] = _SOURCES_WEIGHT * (outputs[:, :, SOURCES] - batch.sources)
    d_flat = d_outputs.reshape(count * seats, -1) / (count * seats)

    flat_first = first.reshape(count * seats, -1)
    flat_second = second.reshape(count * seats, -1)
    d_second = (d_flat @ weights.to_outputs.T) * (flat_second > 0)
    d_shared = d_second.reshape(count, seats, -1).sum(1)
    d_first = (d_second @ weights.from_own.T).reshape(first.shape)
    d_first += (d_shared @ weights.from_all.T / seats)[:, None]
    d_first *= first > 0
    slopes = Weights(
        from_row=inputs.T @ d_first.reshape(count * seats, -1),
        from_clock=clocks.T @ d_first.sum(1),
        from_own=flat_first.T @ d_second,
        from_all=first.mean(1).T @ d_shared,
        bias=d_shared.sum(0),
        to_outputs=flat_second.T @ d_flat,
    )
    return slopes, float((error**2).mean())


def _scale(sample: Rows) -> Array:
    sizes = np.sqrt((sample.astype(np.float32) ** 2).mean((0, 1)))
    scale: Array = (1 / np.maximum(sizes, 1))[:, None]
    return scale


def random_weights(sample: Rows, rng: np.random.Generator) -> Weights:
    def noise(rows: int, columns: int, spread: float) -> Array:
        return rng.normal(0, spread, (rows, columns)).astype(np.float32)

    weights = Weights(
        noise(sample.shape[2], FIRST_LAYER, 0.05) * _scale(sample),
        noise(clock_inputs(sample.shape[1]).shape[-1], FIRST_LAYER, 0.1),
        noise(FIRST_LAYER, SECOND_LAYER, 0.1),
        noise(FIRST_LAYER, SECOND_LAYER, 0.03),
        np.full(SECOND_LAYER, 0.1, np.float32),
        noise(SECOND_LAYER, SOURCES.stop, 0.05),
    )
    weights.to_outputs[:, SHARPNESS] = -0.1
    return weights


class Learner(NamedTuple):
    """Everything that fitting carries from one step to the next. The arrays change in place."""

    weights: Weights
    average: Weights
    """A running mean of `weights`. It is steadier, so it is the one that plays."""
    momentum: Weights
    variance: Weights
    scale: Array
    """For each input, 1 over its usual size: weights of large inputs take small steps."""

    @classmethod
    def starting(cls, weights: Weights, sample: Rows) -> "Learner":
        return cls(
            Weights(*map(np.copy, weights)),
            Weights(*map(np.copy, weights)),
            Weights(*map(np.zeros_like, weights)),
            Weights(*(np.full_like(array, 1e-3) for array in weights)),
            _scale(sample),
        )

    def _step(self, slopes: Weights) -> None:
        arrays = zip(self.weights, self.average, self.momentum, self.variance, slopes, strict=True)
        for weights, average, momentum, variance, slope in arrays:
            momentum += 0.1 * (slope - momentum)
            variance += 0.005 * (slope * slope - variance)
            step = momentum / (np.sqrt(variance) + 1e-6)
            if weights is self.weights.from_row:
                step *= self.scale
            weights -= _RATE * (step + _DECAY * weights)
            average += _AVERAGING * (weights - average)
            for array in (weights, average, momentum, variance):
                # Numbers on their way to zero would become subnormal, which is very slow.
                array += 1e-20

    def error(self, games: Sequence[Games]) -> float:
        """The typical error in points. On games not yet fitted, it shows overfitting."""
        squares = [gradient(self.average, lessons(self.average, some))[1] for some in games]
        return float(np.sqrt(np.mean(squares)))

    def fit(self, games: Sequence[Games], rng: np.random.Generator) -> None:
        """Learn from as many positions as the games hold, drawn evenly from them."""
        by_seats: dict[int, list[Lessons]] = {}
        for some in games:
            by_seats.setdefault(some.rows.shape[1], []).append(lessons(self.average, some))
        pools = [Lessons(*map(np.concatenate, zip(*p, strict=True))) for p in by_seats.values()]
        sizes = np.array([len(pool.rows) for pool in pools])
        steps = sizes.sum() // _BATCH + 1
        for which in rng.choice(len(pools), steps, p=sizes / sizes.sum()):
            picked = rng.integers(sizes[which], size=_BATCH)
            self._step(gradient(self.weights, Lessons(*(part[picked] for part in pools[which])))[0])
