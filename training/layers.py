"""The network's layers without rounding, and with the activations that a gradient needs."""

from typing import NamedTuple

import numpy as np

from rftg_core.bots.search.network import SHARPNESS, Array, Rows, Weights, clock, clock_inputs


class Layers(NamedTuple):
    inputs: Array
    clocks: Array
    first: Array
    second: Array
    outputs: Array


def centered(points: Array) -> Array:
    """Each seat's points above the mean of its position."""
    above: Array = points - points.mean(1, keepdims=True)
    return above


def softmax(logits: Array) -> Array:
    shares = np.exp(logits - logits.max(-1, keepdims=True))
    normalized: Array = shares / shares.sum(-1, keepdims=True)
    return normalized


def sharpness_of(outputs: Array) -> Array:
    """Of each position, as a column."""
    sharpness: Array = np.exp(np.minimum(outputs[:, :, SHARPNESS].mean(1, keepdims=True), 0))
    return sharpness


def forward(weights: Weights, rows: Rows) -> Layers:
    count, seats, width = rows.shape
    inputs = rows.reshape(-1, width).astype(np.float32)
    clocks = clock_inputs(seats).astype(np.float32)[clock(rows)[0]]
    first = (inputs @ weights.from_row).reshape(count, seats, -1)
    first += (clocks @ weights.from_clock)[:, None]
    np.maximum(first, 0, out=first)
    second = (first.reshape(count * seats, -1) @ weights.from_own).reshape(count, seats, -1)
    second += (first.mean(1) @ weights.from_all + weights.bias)[:, None]
    np.maximum(second, 0, out=second)
    outputs = second.reshape(count * seats, -1) @ weights.to_outputs
    return Layers(inputs, clocks, first, second, outputs.reshape(count, seats, -1))
