"""Collects every position that a search reaches, has them judged at once, and sums them by move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import fsum
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.dice import Phase
from rftg_core.moves import Move
from rftg_core.state import Player
from rftg_core.view import View

_POINT: Final = 0.002
"""The worth of a point as a chance of winning, so that a settled game is still played well."""

RivalEnds: TypeAlias = Counter[tuple[int, ...]]
"""How often the rivals end the round in each way, as the index of every rival's row."""
OwnEnds: TypeAlias = dict[int, Player]
"""The ends between which the seat can choose, by the index of their rows."""


class Future(NamedTuple):
    """One way in which the round may end."""

    share: float
    active: tuple[Phase, ...]
    players: tuple[Player, ...]
    """By seat. Tiles that are yet to be drawn lie in a hand as 0."""


class Weighed(NamedTuple):
    move: Move
    chance: float
    lead: float
    """The expected final lead over the best rival, in points."""
    utility: float
    """What moves are ranked by: the chance, and a little for each point."""
    futures: Callable[[], list[Future]]
    foregone: int = 0
    """1 if the seat can end the game as its winner in every future, and -1 if it loses in all."""


class PhaseBranch(NamedTuple):
    """One set of active phases, in which the seat takes the best of its own ends."""

    active: tuple[Phase, ...]
    ends: range
    rivals: RivalEnds
    guesses: int
    """How many of the guesses at the seat's draws lead here."""


class SearchTally:
    def __init__(self, evaluator: Evaluator, view: View) -> None:
        self._evaluator, self._view = evaluator, view
        self._rows: dict[tuple[int, bytes], int] = {}
        self._players: list[Player] = []
        self._positions: list[tuple[int, ...]] = []
        self._weights: list[int] = []
        self._starts: list[int] = []
        """Where the positions of each of the seat's own ends begin."""
        self._ends: list[Player] = []

    def row(self, player: Player) -> int:
        key = player.seat, self._evaluator.encode(self._view, player)
        index = self._rows.setdefault(key, len(self._rows))
        if index == len(self._players):
            self._players.append(player)
        return index

    def own_ends(self, players: Sequence[Player]) -> OwnEnds:
        return {self.row(player): player for player in players}

    def branches(
        self, active: tuple[Phase, ...], guessed: Sequence[tuple[int, OwnEnds]], rivals: RivalEnds
    ) -> list[PhaseBranch]:
        """Add the seat's own ends for each guess at its draws, beside each of the rivals'."""
        seat, branches = self._view.seat, []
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
        """The chance, lead, utility and result of each end, summed over the rivals' ends."""
        rows, seat = [row for _, row in self._rows], self._view.seat
        outlook = self._evaluator.judge(rows, np.array(self._positions, np.intp))
        chances = outlook.chances()[:, seat]
        figures = np.stack(
            [chances, outlook.leads(seat), outlook.margins(seat), outlook.results(seat)]
        )
        sums = np.add.reduceat(figures * np.array(self._weights), self._starts, axis=1)
        sums[2] = sums[0] + _POINT * sums[2]
        totals: list[list[float]] = sums.tolist()
        return totals

    def weighed(self, moves: dict[Move, list[PhaseBranch]]) -> list[Weighed]:
        """Each move by the best end in each of its branches, the best move first."""
        *totals, results = self._totals()
        found = []
        for move, branches in moves.items():
            ends = [max(branch.ends, key=totals[2].__getitem__) for branch in branches]
            count = sum([branch.guesses * branch.rivals.total() for branch in branches])
            chance, lead, utility = [fsum([row[end] for end in ends]) / count for row in totals]
            futures = partial(self._futures, branches, ends, count)
            result = fsum([max(map(results.__getitem__, branch.ends)) for branch in branches])
            found.append(Weighed(move, chance, lead, utility, futures, int(result / count)))
        return sorted(found, key=lambda weighed: -weighed.utility)

    def _futures(self, branches: list[PhaseBranch], ends: list[int], count: int) -> list[Future]:
        futures = []
        for branch, end in zip(branches, ends, strict=True):
            for rows, weight in branch.rivals.items():
                players = [self._players[row] for row in rows]
                players.insert(self._view.seat, self._ends[end])
                futures.append(
                    Future(branch.guesses * weight / count, branch.active, tuple(players))
                )
        return futures
