"""Weighs a seat's answers by playing everyone's round to its end, over guesses at what is hidden.

Guesses come in batches. Every answer meets the same ones, so luck cancels out of their differences,
and how the batches differ gives each figure's error.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import fsum, sqrt
from random import Random
from typing import Final, NamedTuple, TypeAlias

from rftg_core.bots.search import guesses
from rftg_core.bots.search.guesses import BatchSize
from rftg_core.bots.search.lookahead import Lookahead
from rftg_core.bots.search.tally import Branch, Future, OwnEnds, RowIndex, Sample, samples_of
from rftg_core.bots.search.work import Work, Workload
from rftg_core.dice import Phase
from rftg_core.moves import Assign, Move, Place
from rftg_core.state import Player

Line: TypeAlias = tuple[Move, ...]
"""A move, and those that the seat means to follow it with in the same step."""

_CHEAPER_AFTER_REVEAL: Final = 3


def standard_error(values: Sequence[float]) -> float:
    """Of their mean."""
    if len(values) < 2:
        return 0.0
    mean = fsum(values) / len(values)
    squares = fsum([(value - mean) * (value - mean) for value in values])
    return sqrt(squares / (len(values) - 1) / len(values))


class Weighed(NamedTuple):
    line: Line
    chance: float
    lead: float
    """The expected final lead over the best rival, in points."""
    utility: float
    """The chance, and a little for each point."""
    samples: Sequence[Sample]

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def error(self) -> float:
        return standard_error([sample.chance for sample in self.samples])

    def errors_against(self, other: "Weighed") -> tuple[float, float]:
        """Of the difference in chance, and in lead."""
        pairs = list(zip(self.samples, other.samples, strict=True))
        return (
            standard_error([own.chance - its.chance for own, its in pairs]),
            standard_error([own.lead - its.lead for own, its in pairs]),
        )

    def futures(self) -> list[Future]:
        return [
            future._replace(share=future.share / len(self.samples))
            for sample in self.samples
            for future in sample.futures()
        ]


class _Batch:
    def __init__(self, index: RowIndex, rng: Random, size: BatchSize) -> None:
        view = index.view
        draws = size.draws
        if view.step == "assign":
            self.reveals = guesses.reveals(index, rng, size)
        else:
            self.rivals = guesses.rival_ends(index, rng, size.worlds)
            draws *= _CHEAPER_AFTER_REVEAL
        self.aheads = guesses.draw_guesses(view, rng, draws)
        self.samples: dict[Line, Sample] = {}


class Search:
    """A line's figures do not depend on which others are weighed.

    After a layout, scouts give up the tiles in `abandon`.
    """

    def __init__(self, index: RowIndex, point: float, abandon: tuple[str, ...]) -> None:
        self._index = index
        self._view = index.view
        self._point = point
        self._abandon = abandon
        self._blind = Lookahead(index.view)
        self._batches: list[_Batch] = []
        self._ends_whatever_is_drawn: dict[Hashable, OwnEnds] = {}

    def add_batch(self, rng: Random, size: BatchSize) -> None:
        self._batches.append(_Batch(self._index, rng, size))

    def weigh(self, lines: Sequence[Line]) -> list[Weighed]:
        """Over all the batches so far, the best first."""
        lines = list(dict.fromkeys(lines))
        for batch in self._batches:
            if new := [line for line in lines if line not in batch.samples]:
                branching = self._of_layouts if self._view.step == "assign" else self._of_moves
                found = samples_of(self._index, branching(batch, new), self._point)
                batch.samples.update(zip(new, found, strict=True))
        return sorted(map(self._weighed, lines), key=lambda weighed: -weighed.utility)

    def _weighed(self, line: Line) -> Weighed:
        samples = [batch.samples[line] for batch in self._batches]
        chance = fsum([sample.chance for sample in samples]) / len(samples)
        lead = fsum([sample.lead for sample in samples]) / len(samples)
        margin = fsum([sample.margin for sample in samples]) / len(samples)
        return Weighed(line, chance, lead, chance + self._point * margin, samples)

    def _own_ends(
        self, batch: _Batch, key: Hashable, play: Callable[[Lookahead], list[Player]]
    ) -> list[tuple[int, OwnEnds]]:
        """Each with the number of guesses at the seat's draws that lead to it."""
        first, *others = batch.aheads or [self._blind]
        if key not in self._ends_whatever_is_drawn:
            first.used_draws = False
            ends = self._index.own_ends(play(first))
            if first.used_draws:
                return [(1, ends)] + [(1, self._index.own_ends(play(ahead))) for ahead in others]
            self._ends_whatever_is_drawn[key] = ends
        return [(1 + len(others), self._ends_whatever_is_drawn[key])]

    def _of_layouts(self, batch: _Batch, lines: list[Line]) -> list[list[Branch]]:
        me = self._view.me
        workload = Workload(me)
        ends: dict[Work, list[tuple[int, OwnEnds]]] = {}
        branches: dict[tuple[Phase, tuple[Phase, ...], Work], list[Branch]] = {}
        found: list[list[Branch]] = []
        for (layout,) in lines:
            assert isinstance(layout, Assign)
            found.append([])
            for active, rivals in batch.reveals[layout.selected].items():
                work = workload.of(layout, active)
                if work not in ends:
                    play = partial(
                        Lookahead.from_reveal, player=me, work=work, abandon=self._abandon
                    )
                    ends[work] = self._own_ends(batch, work, play)
                key = (layout.selected, active, work)
                if key not in branches:
                    branches[key] = [Branch(active, own, rivals, n) for n, own in ends[work]]
                found[-1] += branches[key]
        return found

    def _of_moves(self, batch: _Batch, lines: list[Line]) -> list[list[Branch]]:
        view = self._view
        found = []
        for line in lines:
            ends = self._own_ends(batch, line, partial(line_ends, player=view.me, line=line))
            found.append([Branch(view.active, own, batch.rivals, n) for n, own in ends])
        return found


def placings(line: Line) -> list[Place]:
    return [move for move in line if isinstance(move, Place)]


def line_ends(ahead: Lookahead, player: Player, line: Line) -> list[Player]:
    """The seat may yet think better of a follow-up, so it keeps its choice after the first move.

    Recalls and recruits are one answer, and so is placing a hand, or its order would count.
    """
    first = line if player.task == "manage" else placings(line) or line[:1]
    ends = ahead.from_now(player, *first)
    return ends if len(first) == len(line) else ends + ahead.from_now(player, *line)
