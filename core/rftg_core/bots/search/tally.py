"""Collects the positions that one batch of guesses reaches, and has them judged at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import fsum
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.dice import Phase
from rftg_core.state import Player
from rftg_core.view import View

RivalEnds: TypeAlias = Counter[tuple[int, ...]]
"""How often the rivals end the round in each way, as the index of every rival's row."""
OwnEnds: TypeAlias = dict[int, Player]
"""The ends between which the seat can choose, by the index of their rows."""

_WORK_OF_JUDGING: Final = 0.09
_UNANIMITY: Final = 4
"""How many times the share of guesses that agree on the result is squared."""


class Future(NamedTuple):
    """One way in which the round may end."""

    share: float
    active: tuple[Phase, ...]
    players: tuple[Player, ...]
    """By seat. Tiles that are yet to be drawn lie in a hand as 0."""


class Sample(NamedTuple):
    """What one batch of guesses makes of a move."""

    chance: float
    lead: float
    margin: float
    futures: Callable[[], list[Future]]


class PhaseBranch(NamedTuple):
    """One set of active phases, in which the seat takes the best of its own ends."""

    active: tuple[Phase, ...]
    ends: range
    rivals: RivalEnds
    guesses: int
    """How many of the guesses at the seat's draws lead here."""


class RowIndex:
    """Every way in which a player has been seen to end the round."""

    def __init__(self, evaluator: Evaluator, view: View) -> None:
        self.evaluator = evaluator
        self.view = view
        self.rows: list[bytes] = []
        self.players: list[Player] = []
        self.work = 0.0
        """What the search has cost so far, counted in rounds played to their end."""
        self._indexes: dict[tuple[int, bytes], int] = {}

    def of(self, player: Player) -> int:
        self.work += 1
        row = self.evaluator.encode(self.view, player)
        index = self._indexes.setdefault((player.seat, row), len(self.rows))
        if index == len(self.rows):
            self.rows.append(row)
            self.players.append(player)
        return index

    def own_ends(self, players: Sequence[Player]) -> OwnEnds:
        return {self.of(player): player for player in players}


def _believed(chance: float, won: float, lost: float) -> float:
    """A narrow win in one guess may be an accident of the guess. In all of them it is none."""
    for _ in range(_UNANIMITY):
        won *= won
        lost *= lost
    return chance + (1 - chance) * won - chance * lost


class SearchTally:
    """`point` is what a point counts as in chance of winning, where the seat chooses its end."""

    def __init__(self, index: RowIndex, point: float) -> None:
        self._index = index
        self._seat = index.view.seat
        self._point = point
        self._positions: list[tuple[int, ...]] = []
        self._weights: list[int] = []
        self._starts: list[int] = []
        """Where the positions of each of the seat's own ends begin."""
        self._ends: list[Player] = []

    def branches(
        self, active: tuple[Phase, ...], guessed: Sequence[tuple[int, OwnEnds]], rivals: RivalEnds
    ) -> list[PhaseBranch]:
        """Add the seat's own ends for each guess at its draws, beside each of the rivals'."""
        seat = self._seat
        branches = []
        for guesses, ends in guessed:
            first = len(self._starts)
            for own, end in ends.items():
                self._starts.append(len(self._positions))
                self._ends.append(end)
                self._positions += [(*others[:seat], own, *others[seat:]) for others in rivals]
                self._weights += [guesses * weight for weight in rivals.values()]
            branches.append(PhaseBranch(active, range(first, len(self._starts)), rivals, guesses))
        return branches

    def _totals(self) -> list[list[float]]:
        """The chance, lead, margin, wins and losses of each end, summed over the rivals' ends."""
        seat = self._seat
        positions = np.array(self._positions, np.intp)
        self._index.work += _WORK_OF_JUDGING * positions.size
        used, renumbered = np.unique(positions, return_inverse=True)
        rows = [self._index.rows[row] for row in used.tolist()]
        outlook = self._index.evaluator.judge(rows, renumbered.reshape(positions.shape))
        results = outlook.results(seat)
        figures = [outlook.chances()[:, seat], outlook.leads(seat), outlook.margins(seat)]
        weighted = np.stack([*figures, results > 0, results < 0]) * np.array(self._weights)
        totals: list[list[float]] = np.add.reduceat(weighted, self._starts, axis=1).tolist()
        return totals

    def samples(self, moves: Sequence[list[PhaseBranch]]) -> list[Sample]:
        """Each move by the best end in each of its branches."""
        totals = self._totals()
        chances, _, margins, _, _ = totals
        utilities = [c + self._point * m for c, m in zip(chances, margins, strict=True)]
        found = []
        for branches in moves:
            ends = [max(branch.ends, key=utilities.__getitem__) for branch in branches]
            count = sum([branch.guesses * branch.rivals.total() for branch in branches])
            means = [fsum([row[end] for end in ends]) / count for row in totals]
            chance, lead, margin, won, lost = means
            futures = partial(self._futures, branches, ends, count)
            found.append(Sample(_believed(chance, won, lost), lead, margin, futures))
        return found

    def _futures(self, branches: list[PhaseBranch], ends: list[int], count: int) -> list[Future]:
        futures = []
        for branch, end in zip(branches, ends, strict=True):
            for rows, weight in branch.rivals.items():
                players = [self._index.players[row] for row in rows]
                players.insert(self._seat, self._ends[end])
                futures.append(
                    Future(branch.guesses * weight / count, branch.active, tuple(players))
                )
        return futures
