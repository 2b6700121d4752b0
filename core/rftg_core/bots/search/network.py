"""The learned evaluator: one small network, applied to each player of a position.

A first layer reads a player's row and the game's clock. A second reads that, and its mean over all
players, so the same weights serve two to five seats.

The inputs are whole numbers and the weights are whole multiples of 1/4096. No product or sum is
ever rounded, so the answers do not depend on the order in which a BLAS library adds.
"""

import io
import pkgutil
from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from rftg_core.bots.heuristics.styles import Style
from rftg_core.bots.search import features
from rftg_core.bots.search.evaluator import Floats, Outlook, lead_over_best, rounded
from rftg_core.bots.search.features import DEVELOPED, SCORE, SHIPS, SQUARE_COUNT, TIE_BREAK, VP
from rftg_core.dice import PHASES
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS, SQUARES_TO_END, VP_PER_PLAYER, Board, Player

Rows: TypeAlias = NDArray[np.uint8]
Array: TypeAlias = NDArray[Any]

GROWTH, SHARPNESS = 0, 1
"""The first outputs: points still to come, and the log of how surely a lead wins."""
WISHES: Final = slice(2, 2 + len(PHASES))
"""The logits of the phase that the player will select."""
SOURCES: Final = slice(WISHES.stop, WISHES.stop + 3)
"""The points still to come from VP, from developments and from worlds."""

_STEPS: Final = 4096
_FINAL_SHARPNESS: Final = 2.0
"""At a foreseen end a one-point lead is not quite safe: the rivals' moves are a guess."""
_DULLEST: Final = -4.0
_TIE_BREAK_POINTS: Final = 1 / 64
_SAFE_LEAD: Final = 3
"""In points: about what a rival makes in a round."""


class Weights(NamedTuple):
    from_row: Array
    from_clock: Array
    from_own: Array
    from_all: Array
    bias: Array
    to_outputs: Array


def as_rows(rows: Sequence[bytes]) -> Rows:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def _in_steps(array: Array) -> Floats:
    stepped: Floats = np.rint(array.astype(np.float64) * _STEPS) / _STEPS
    return stepped


@cache
def clock_inputs(seats: int) -> Floats:
    """The clock's inputs for each longest influence zone and each total of VP earned."""
    pool = VP_PER_PLAYER * seats
    squares, earned = np.ogrid[: SQUARES_TO_END + 1, : pool + 1]
    left = (pool - earned) / seats
    columns = [
        *(squares > count for count in range(3, SQUARES_TO_END - 1)),
        *(np.clip(left - count, 0, 1) for count in range(6)),
        np.clip(left - 6, 0, 6) / 3,
        *(np.array(seats == count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)),
    ]
    return _in_steps(np.stack(np.broadcast_arrays(*columns), -1))


def clock(positions: Rows) -> tuple[tuple[Array, Array], NDArray[np.bool_]]:
    """Each position's index in `clock_inputs`, and whether the game is over there."""
    pool = VP_PER_PLAYER * positions.shape[1]
    squares = np.minimum(positions[:, :, SQUARE_COUNT].max(1), SQUARES_TO_END)
    earned = np.minimum(positions[:, :, VP].sum(1), pool)
    return (squares, earned), (squares == SQUARES_TO_END) | (earned == pool)


def points_by_source(positions: Rows) -> Floats:
    """The points so far from VP, from developments and from worlds, along a new last axis."""
    sources = positions[:, :, (VP, DEVELOPED, SCORE)].astype(np.float64)
    sources[:, :, 2] -= sources[:, :, 0] + sources[:, :, 1]
    return sources


class _Taste(NamedTuple):
    by_source: tuple[float, float, float]
    """What is added to a point from VP, from developments and from worlds."""
    patience: float
    """The share of that for a point still to come. At 1, a style would put off the end for more."""
    most_haste: int = 0
    """The most points that it adds for ending the game while it is safely ahead."""


_TASTES: Final[dict[Style, _Taste]] = {
    "shipper": _Taste((1.6, 0.0, 0.0), patience=0.53, most_haste=8),
    "builder": _Taste((0.0, 0.15, -0.15), patience=0.8),
    "settler": _Taste((0.0, -0.2, 0.3), patience=0.8),
}


class _Styled(NamedTuple):
    """What one seat's style makes of a position, in points beyond its true worth."""

    seat: int
    style: Style
    zeal: float
    liking_now: float = 0.0
    """Only a change in liking counts, so that a style does not take itself for the leader."""

    def liking(self, heads: Rows, outputs: Floats) -> Floats:
        """For each unfinished position."""
        taste = _TASTES[self.style]
        earned = points_by_source(heads)[:, self.seat]
        points = earned + taste.patience * outputs[:, self.seat, SOURCES]
        return rounded(self.zeal * rounded(points * taste.by_source).sum(1)) - self.liking_now

    def haste(self, points: Floats) -> Floats:
        """For each finished position."""
        spare = lead_over_best(points, self.seat) - _SAFE_LEAD
        return np.clip(spare, 0, _TASTES[self.style].most_haste)


class Network:
    """An `Evaluator`."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights = Weights(*map(_in_steps, weights))
        # The first layer's sums are small enough to be exact in single precision, which is faster.
        self._from_row = weights.from_row.astype(np.float32)
        self._clocks: dict[int, Floats] = {}
        self._styled: _Styled | None = None

    def in_style(self, board: Board, seat: int, style: Style, zeal: float = 1.0) -> "Network":
        """The same network, with what one seat gains from here on counted by a style's taste.

        `zeal` scales that taste.
        """
        styled = copy(self)
        styled._styled = _Styled(seat, style, zeal)
        rows = [self.encode(board, player) for player in board.players]
        heads, outputs, _ = styled._read(rows, np.arange(len(rows))[None])
        liking = styled._styled.liking(heads, outputs)
        styled._styled = _Styled(seat, style, zeal, liking_now=float(liking[0]))
        return styled

    def encode(self, board: Board, player: Player) -> bytes:
        return features.encode(board, player)

    def outputs(self, read: Floats, when: tuple[Array, Array]) -> Floats:
        """Both layers, given `rows @ from_row` by position and seat. It overwrites `read`."""
        weights, (count, seats, width) = self.weights, read.shape
        if seats not in self._clocks:
            self._clocks[seats] = _in_steps(clock_inputs(seats) @ weights.from_clock)
        read += self._clocks[seats][when][:, None]
        first = np.maximum(read, 0, out=read)
        second = (first.reshape(-1, width) @ weights.from_own).reshape(count, seats, -1)
        second += (rounded(first.sum(1) @ weights.from_all / seats) + weights.bias)[:, None]
        np.maximum(second, 0, out=second)
        outputs: Floats = second.reshape(count * seats, -1) @ weights.to_outputs
        return outputs.reshape(count, seats, -1)

    def _read(
        self, rows: Sequence[bytes], positions: NDArray[np.intp]
    ) -> tuple[Rows, Floats, NDArray[np.bool_]]:
        """Each position's first columns, its outputs, and whether the game is over there."""
        table = as_rows(rows)
        heads = table[:, :SHIPS][positions]
        when, over = clock(heads)
        read = (table.astype(np.float32) @ self._from_row).astype(np.float64)[positions]
        if self._styled and self._styled.style == "shipper":
            read[:, self._styled.seat] += self.weights.from_row[SHIPS]
        return heads, self.outputs(read, when), over

    def judge(self, rows: Sequence[bytes], positions: NDArray[np.intp]) -> Outlook:
        heads, outputs, over = self._read(rows, positions)
        log_sharpness = np.minimum(outputs[:, :, SHARPNESS].sum(1) / positions.shape[1], 0)
        sharpness = rounded(np.exp(np.maximum(log_sharpness, _DULLEST)))
        if over.any():
            outputs[over, :, GROWTH] = heads[over, :, TIE_BREAK] * _TIE_BREAK_POINTS
            sharpness[over] = _FINAL_SHARPNESS
        points = outputs[:, :, GROWTH] + heads[:, :, SCORE]
        if self._styled:
            liking = self._styled.liking(heads, outputs)
            points[:, self._styled.seat] += np.where(over, self._styled.haste(points), liking)
        return Outlook(points, sharpness, outputs[:, :, WISHES], over)


def load_weights(data: bytes) -> Weights:
    """From an .npz archive. Without pickle, loading can run no code."""
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        return Weights(*(archive[name].astype(np.float32) for name in Weights._fields))


@cache
def use_one_thread() -> None:
    """The batches are so small that more threads only get in each other's way."""
    ThreadpoolController().limit(limits=1, user_api="blas")


def _packaged(name: str) -> Network:
    use_one_thread()
    return Network(load_weights(pkgutil.get_data("rftg_core.bots.search", name) or b""))


@cache
def shipped_network() -> Network:
    """The strongest, for `expert` and the coach."""
    return _packaged("weights.npz")


@cache
def ladder_network() -> Network:
    """For the levels below. People's ratings are measured by those, so it is not trained on."""
    return _packaged("ladder.npz")
