"""The learned evaluation: one small network, applied to each player of a position.

A first layer reads a player's row and the game's clock. A second reads that, and its mean over all
players, so the same weights serve two to five seats. The weights are plain arrays of numbers.
"""

import io
import pkgutil
from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from rftg_core.bots.search import features
from rftg_core.bots.search.evaluator import Floats, Outlook
from rftg_core.bots.search.features import SCORE, SQUARE_COUNT, TIE_BREAK, VP
from rftg_core.dice import PHASES
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS, SQUARES_TO_END, VP_PER_PLAYER, Board, Player

Rows: TypeAlias = NDArray[np.uint8]

GROWTH, SHARPNESS, WISHES = 0, 1, slice(2, 2 + len(PHASES))
"""The outputs: points still to come, the log of how surely a lead wins, and phases' logits."""
_FINAL_SHARPNESS: Final = 2.0
"""At a foreseen end a one-point lead is not quite safe: the rivals' moves are a guess."""
_TIE_BREAK_POINTS: Final = 0.02


def as_rows(rows: Sequence[bytes]) -> Rows:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


@cache
def _clocks(seats: int) -> Floats:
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
    return np.stack(np.broadcast_arrays(*columns), -1).astype(np.float32)


def clock(positions: Rows) -> tuple[Floats, NDArray[np.bool_]]:
    """How near each position is to the end, and whether it is there."""
    seats = positions.shape[1]
    pool = VP_PER_PLAYER * seats
    squares = np.minimum(positions[:, :, SQUARE_COUNT].max(1), SQUARES_TO_END)
    earned = np.minimum(positions[:, :, VP].sum(1), pool)
    return _clocks(seats)[squares, earned], (squares == SQUARES_TO_END) | (earned == pool)


class Network(NamedTuple):
    from_row: Floats
    from_clock: Floats
    from_own: Floats
    from_all: Floats
    bias: Floats
    to_outputs: Floats

    def layers(self, read: Floats, clocks: Floats) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers and the outputs, given `rows @ from_row` by position and seat."""
        count, seats, width = read.shape
        first = np.maximum(read + (clocks @ self.from_clock)[:, None], 0)
        second = (first.reshape(-1, width) @ self.from_own).reshape(count, seats, -1)
        second += (first.sum(1) @ self.from_all / seats + self.bias)[:, None]
        np.maximum(second, 0, out=second)
        outputs = second.reshape(count * seats, -1) @ self.to_outputs
        return first, second, outputs.reshape(count, seats, -1)

    def encode(self, board: Board, player: Player) -> bytes:
        return features.encode(board, player)

    def judge(self, rows: Sequence[bytes], positions: NDArray[np.intp]) -> Outlook:
        return self.outlook(as_rows(rows), positions)

    def outlook(self, rows: Rows, positions: NDArray[np.intp]) -> Outlook:
        heads = rows[:, : TIE_BREAK + 1][positions]
        clocks, over = clock(heads)
        outputs = self.layers((rows.astype(np.float32) @ self.from_row)[positions], clocks)[2]
        growth = outputs[:, :, GROWTH]
        sharpness = np.exp(np.minimum(outputs[:, :, SHARPNESS].sum(1) / positions.shape[1], 0))
        if over.any():
            growth[over] = heads[over][:, :, TIE_BREAK] * _TIE_BREAK_POINTS
            sharpness[over] = _FINAL_SHARPNESS
        return Outlook(growth + heads[:, :, SCORE], sharpness, outputs[:, :, WISHES])


def load_network(data: bytes) -> Network:
    """Weights from an .npz archive. Without pickle, loading can run no code."""
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        return Network(*(archive[name].astype(np.float32) for name in Network._fields))


@cache
def use_one_thread() -> None:
    """The batches are so small that more threads only get in each other's way."""
    ThreadpoolController().limit(limits=1, user_api="blas")


@cache
def shipped_network() -> Network:
    use_one_thread()
    return load_network(pkgutil.get_data("rftg_core.bots.search", "weights.npz") or b"")
