"""What the search asks of whatever judges positions for it."""

from collections.abc import Sequence
from typing import Final, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots.heuristics.exact import GRID
from rftg_core.state import Board, Player

Floats: TypeAlias = NDArray[np.float64]

_OUT_OF_THE_RACE: Final = 10_000
"""In points: so far behind that no chance is left."""


def rounded(numbers: Floats) -> Floats:
    """On the grid of `exact`, which drops whatever differs from machine to machine."""
    on_grid: Floats = np.rint(numbers * GRID) / GRID
    return on_grid


def softmax(logits: Floats) -> Floats:
    shares = rounded(np.exp(logits - logits.max(-1, keepdims=True)))
    return rounded(shares / shares.sum(-1, keepdims=True))


def lead_over_best(points: Floats, seat: int) -> Floats:
    lead: Floats = points[:, seat] - np.delete(points, seat, 1).max(1)
    return lead


class Outlook(NamedTuple):
    """What is expected of some positions. The first two axes are position and seat."""

    points: Floats
    """Final scores, up to a constant for each position."""
    sharpness: Floats
    wish_logits: Floats
    over: NDArray[np.bool_]
    """Whether the game has ended there."""

    def among_stayers(self, board: Board) -> "Outlook":
        """With those who have resigned out of the race, whatever their seats go on to score."""
        gone = [player.resigned is not None for player in board.players]
        if not any(gone):
            return self
        return self._replace(points=self.points - _OUT_OF_THE_RACE * np.array(gone))

    def results(self, seat: int) -> Floats:
        """1 where a seat has won on points, -1 where it has lost on points, and otherwise 0."""
        return np.where(self.over, np.sign(np.rint(lead_over_best(self.points, seat))), 0)

    def chances(self) -> Floats:
        return softmax(self.points * self.sharpness[:, None])

    def margins(self, seat: int) -> Floats:
        """A seat's expected lead over the mean of its rivals."""
        seats = self.points.shape[1]
        return rounded((self.points[:, seat] * seats - self.points.sum(1)) / (seats - 1))

    def leads(self, seat: int) -> Floats:
        """A seat's expected lead over whichever rival will turn out best."""
        rivals = np.delete(self.points, seat, 1)
        best = rivals.max(1)
        spread = np.exp((rivals - best[:, None]) * self.sharpness[:, None]).sum(1)
        return rounded(self.points[:, seat] - best - np.log(spread) / self.sharpness)

    def wishes(self) -> Floats:
        """Each seat's chance of selecting each phase in the coming round."""
        return softmax(self.wish_logits)


class Evaluator(Protocol):
    """Judges positions between two rounds, many at a time."""

    def encode(self, board: Board, player: Player) -> bytes:
        """All that the evaluator needs to know of one player, as a row."""

    def judge(self, rows: Sequence[bytes], positions: NDArray[np.intp]) -> Outlook:
        """The outlook of positions, each given as the index in `rows` of every seat's row."""


def outlook_of(evaluator: Evaluator, boards: Sequence[Board]) -> Outlook:
    rows = [evaluator.encode(board, player) for board in boards for player in board.players]
    return evaluator.judge(rows, np.arange(len(rows)).reshape(len(boards), -1))
