"""Collects the positions that one batch of guesses reaches, and has them judged at once."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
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
    futures: Callable[[], Iterator[Future]]


@dataclass(eq=False)
class Branch:
    """One set of active phases, in which the seat takes the best of its own ends."""

    active: tuple[Phase, ...]
    own: OwnEnds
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


def _totals(index: RowIndex, branches: list[Branch]) -> list[list[float]]:
    """The chance, lead, margin, wins and losses of each own end, summed over the rivals' ends."""
    seat = index.view.seat
    reached: list[tuple[int, ...]] = []
    weights: list[int] = []
    starts = []
    for branch in branches:
        for own in branch.own:
            starts.append(len(reached))
            reached += [(*others[:seat], own, *others[seat:]) for others in branch.rivals]
            weights += [branch.guesses * weight for weight in branch.rivals.values()]
    positions = np.array(reached, np.intp)
    index.work += _WORK_OF_JUDGING * positions.size
    used, renumbered = np.unique(positions, return_inverse=True)
    rows = [index.rows[row] for row in used.tolist()]
    outlook = index.evaluator.judge(rows, renumbered.reshape(positions.shape))
    race = outlook.among_stayers(index.view)
    results = race.results(seat)
    figures = [race.chances()[:, seat], race.leads(seat), outlook.margins(seat)]
    weighted = np.stack([*figures, results > 0, results < 0]) * np.array(weights)
    totals: list[list[float]] = np.add.reduceat(weighted, starts, axis=1).tolist()
    return totals


def samples_of(index: RowIndex, moves: Sequence[list[Branch]], point: float) -> list[Sample]:
    """Each move by the best end in each of its branches. Moves may share a branch.

    `point` is what a point counts as in chance of winning, where the seat chooses its end.
    """
    distinct = list(dict.fromkeys(chain(*moves)))
    totals = _totals(index, distinct)
    chances, _, margins, _, _ = totals
    utilities = [c + point * m for c, m in zip(chances, margins, strict=True)]
    ends: list[Player] = []
    best: dict[Branch, int] = {}
    for branch in distinct:
        first = len(ends)
        ends += branch.own.values()
        best[branch] = max(range(first, len(ends)), key=utilities.__getitem__)

    def futures(branches: list[Branch], count: int) -> Iterator[Future]:
        for branch in branches:
            for rows, weight in branch.rivals.items():
                players = [index.players[row] for row in rows]
                players.insert(index.view.seat, ends[best[branch]])
                yield Future(branch.guesses * weight / count, branch.active, tuple(players))

    found = []
    for branches in moves:
        chosen = [best[branch] for branch in branches]
        count = sum([branch.guesses * branch.rivals.total() for branch in branches])
        chance, lead, margin, won, lost = [fsum([row[n] for n in chosen]) / count for row in totals]
        believed = _believed(chance, won, lost)
        found.append(Sample(believed, lead, margin, partial(futures, branches, count)))
    return found
