"""Fits the network to recorded games: TD(λ) targets, gradients by hand, and Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots.features import SCORE
from rftg_core.bots.network import GROWTH, SHARPNESS, WISHES, Floats, Network, Rows, clock, softmax
from training.selfplay import Games

FIRST_LAYER, SECOND_LAYER = 128, 48
_LAMBDA = 0.6
_BATCH = 256
_DECAY = 0.2
_WISH_WEIGHT = 1.0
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


def lessons(network: Network, games: Games, memory: float = _LAMBDA) -> Lessons:
    """A position's target blends what the network says of the next one with that one's target."""
    count, seats, width = games.rows.shape
    over = clock(games.rows)[1]
    everyone = np.arange(count * seats).reshape(count, seats)
    said = _centered(network.judge(games.rows.reshape(-1, width), everyone).points)
    targets = said.copy()
    at = np.flatnonzero(over)
    while len(at := at[~over[at - 1]] - 1):
        targets[at] = (1 - memory) * said[at + 1] + memory * targets[at + 1]

    blind = games.rows[games.blind_at[:, 0]]
    blind[np.arange(len(blind)), games.blind_at[:, 1]] = games.blind_rows
    unfinished = ~clock(blind)[1]
    real, stands_for = np.flatnonzero(~over), games.blind_at[unfinished, 0]
    # Only the draw separates a blind position from the real one, whose value is already smooth.
    return Lessons(
        np.concatenate([games.rows[real], blind[unfinished]]),
        np.concatenate([targets[real], (said[stands_for] + targets[stands_for]) / 2]),
        games.wins[np.concatenate([real, stands_for])],
        np.concatenate([games.selected[real], np.full((len(stands_for), seats), -1, np.int8)]),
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
    d_outputs[:, :, WISHES] = _WISH_WEIGHT * wishes * (batch.selected >= 0)[:, :, None]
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

    def _step(self, slopes: Network, rate: float) -> None:
        arrays = zip(self.weights, self.average, self.momentum, self.variance, slopes, strict=True)
        for weights, average, momentum, variance, slope in arrays:
            momentum += 0.1 * (slope - momentum)
            variance += 0.005 * (slope * slope - variance)
            step = momentum / (np.sqrt(variance) + 1e-6)
            if weights is self.weights.from_row:
                step *= self.scale
            weights -= rate * (step + _DECAY * weights)
            average += _AVERAGING * (weights - average)

    def error(self, games: Games) -> float:
        """The typical error in points. On games not yet fitted, it shows overfitting."""
        return float(np.sqrt(gradient(self.average, lessons(self.average, games))[1]))

    def fit(
        self, games: Sequence[Games], steps: int, rate: float, rng: np.random.Generator
    ) -> None:
        """Take some steps on positions drawn evenly from the games."""
        by_seats: dict[int, list[Lessons]] = {}
        for some in games:
            by_seats.setdefault(some.rows.shape[1], []).append(lessons(self.average, some))
        pools = [Lessons(*map(np.concatenate, zip(*p, strict=True))) for p in by_seats.values()]
        sizes = np.array([len(pool.rows) for pool in pools])
        for which in rng.choice(len(pools), steps, p=sizes / sizes.sum()):
            picked = rng.integers(sizes[which], size=_BATCH)
            batch = Lessons(*(part[picked] for part in pools[which]))
            self._step(gradient(self.weights, batch)[0], rate)
