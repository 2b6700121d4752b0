"""Weighs a seat's options by playing everyone's round to its end, over guesses at what is hidden.

Every option meets the same guesses, so luck cancels out of their differences. The work is fixed by
the constants here, never by the clock.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple, TypeAlias

import numpy as np

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.options import options
from rftg_core.bots.search.rivals import Rival, Work, round_ends, work_of
from rftg_core.dice import PHASES, Phase
from rftg_core.moves import Assign, Move
from rftg_core.state import Player
from rftg_core.tiles import FACES
from rftg_core.view import View, imagine

_WORLDS: Final = 2
"""How many times the hidden tiles are imagined."""
_ROLLS: Final = 5
"""Rolls of each rival's dice in each of those worlds."""
_REVEALS: Final = 10
"""Sets of the rivals' layouts in each of those worlds."""
_LAYOUTS_A_PHASE: Final = 4
_HOPELESS: Final = 2.5
"""A layout this many points behind at first sight is not searched."""
_POINT: Final = 0.002
"""The worth of a point as a chance of winning, so that a settled game is still played well."""

_Futures: TypeAlias = Counter[tuple[int, ...]]
"""How often the rivals end the round in each way, as the index of every rival's row."""


class Weighed(NamedTuple):
    move: Move
    chance: float
    utility: float


class _Tally:
    """Collects every position to be judged, so that the evaluator runs once."""

    def __init__(self, evaluator: Evaluator, view: View) -> None:
        self._evaluator, self._view = evaluator, view
        self._rows: dict[bytes, int] = {}
        self._positions: list[tuple[int, ...]] = []
        self._weights: list[int] = []
        self._starts: list[int] = []

    def row(self, player: Player) -> int:
        return self._rows.setdefault(self._evaluator.encode(self._view, player), len(self._rows))

    def add(self, ends: Sequence[Player], futures: _Futures) -> range:
        """The places in `totals` of these ends of the seat's own round, each in all futures."""
        first, seat = len(self._starts), self._view.seat
        for own in dict.fromkeys(map(self.row, ends)):
            self._starts.append(len(self._positions))
            self._positions += [(*rivals[:seat], own, *rivals[seat:]) for rivals in futures]
            self._weights += futures.values()
        return range(first, len(self._starts))

    def totals(self) -> list[tuple[float, float]]:
        """The utility and the chance of winning of each end, summed over its futures."""
        outlook = self._evaluator.judge(list(self._rows), np.array(self._positions, np.intp))
        seat, weights = self._view.seat, np.array(self._weights, np.float64)
        chances = np.add.reduceat(outlook.chances()[:, seat] * weights, self._starts)
        margins = np.add.reduceat(outlook.margins(seat) * weights, self._starts)
        return list(zip((chances + _POINT * margins).tolist(), chances.tolist(), strict=True))

    def weighed(self, moves: dict[Move, list[range]], futures: int) -> list[Weighed]:
        """Each move by the best end in each of its ranges, the best move first."""
        totals, found = self.totals(), []
        for move, ranges in moves.items():
            utilities, chances = zip(*(max(totals[r.start : r.stop]) for r in ranges), strict=True)
            found.append(Weighed(move, sum(chances) / futures, sum(utilities) / futures))
        return sorted(found, key=lambda weighed: -weighed.utility)


def _hopeful(gains: list[list[float]], useful: list[int]) -> list[list[float]]:
    """Gains that count on an earlier phase to make work for one die more."""
    hopeful = [gains[0]]
    for row, most in zip(gains[1:], useful[1:], strict=True):
        hopeful.append([gain + 0.8 if count > most else gain for count, gain in enumerate(row)])
    return hopeful


def _candidates(judge: Judge, abandon: tuple[str, ...]) -> list[Assign]:
    """The layouts that look best phase by phase, and some that such a look underrates."""
    gains, odds = judge.gains(abandon), judge.odds()
    useful = [judge.useful_dice(phase) for phase in PHASES]
    thrifty = [[gain - 0.4 * count for count, gain in enumerate(row)] for row in gains]
    plain, *others = (
        LayoutSearch(judge.board, judge.player, table, odds)
        for table in (gains, thrifty, _hopeful(gains, useful))
    )
    beams = [plain.best(phase, 3 * _LAYOUTS_A_PHASE) for phase in PHASES]
    # The three best phases always stay: a coach has to have alternatives to show.
    tops = sorted([beam[0][0] for beam in beams], reverse=True)
    floor = min(tops[0] - _HOPELESS, tops[2])
    found: list[Assign] = []
    for phase, beam in zip(PHASES, beams, strict=True):
        by_effect: dict[tuple[int, ...], Assign] = {}
        for worth, layout in beam:
            if worth >= floor:
                at_work = tuple(map(min, map(len, layout.phases), useful))
                by_effect.setdefault(at_work, layout)
        if by_effect:
            found += list(by_effect.values())[:_LAYOUTS_A_PHASE]
            found += [search.best(phase, 2)[0][1] for search in others]
    return found


def _futures(
    evaluator: Evaluator, view: View, tally: _Tally, selections: Sequence[Phase], rng: Random
) -> dict[Phase, dict[tuple[Phase, ...], _Futures]]:
    """For each phase that the seat may select: the sets of active phases, and the rivals' ends."""
    seats = [player.seat for player in view.players if player.seat != view.seat]
    spare_die = Counter(FACES["white"] if len(seats) == 1 else [None])
    futures: dict[Phase, dict[tuple[Phase, ...], _Futures]] = {phase: {} for phase in selections}
    for _ in range(_WORLDS):
        world = imagine(view, rng)
        rivals = [Rival(evaluator, world, seat) for seat in seats]
        rounds = []
        for layouts in zip(
            *[rival.layouts(_ROLLS, _REVEALS, rng) for rival in rivals], strict=True
        ):
            theirs = {layout.selected for layout in layouts}
            for own in selections:
                for extra, faces in spare_die.items():
                    active = tuple([p for p in PHASES if p in theirs or p in (own, extra)])
                    rounds.append((own, active, faces, [work_of(one, active) for one in layouts]))
        rows = []
        for at, rival in enumerate(rivals):
            ends = rival.ends(works[at] for *_, works in rounds)
            rows.append({work: tally.row(end) for work, end in ends.items()})
        for own, active, faces, works in rounds:
            future = tuple([row[work] for row, work in zip(rows, works, strict=True)])
            futures[own].setdefault(active, Counter())[future] += faces
    return futures


def _weigh_layouts(
    evaluator: Evaluator, view: View, rng: Random, also: Move | None
) -> list[Weighed]:
    judge, tally = Judge(evaluator, view, view.me), _Tally(evaluator, view)
    abandon = judge.unwanted()
    layouts = _candidates(judge, abandon) + ([also] if isinstance(also, Assign) else [])
    selections = list(dict.fromkeys(layout.selected for layout in layouts))
    futures = _futures(evaluator, view, tally, selections, rng)
    ends: dict[Work, list[Player]] = {}
    places: dict[tuple[Phase, Work], range] = {}
    moves: dict[Move, list[range]] = {}
    for layout in dict.fromkeys(layouts):
        for active, rivals in futures[layout.selected].items():
            work = work_of(layout, active)
            if work not in ends:
                ends[work] = judge.ahead.from_reveal(view.me, work, abandon)
            if (layout.selected, work) not in places:
                places[layout.selected, work] = tally.add(ends[work], rivals)
            moves.setdefault(layout, []).append(places[layout.selected, work])
    return tally.weighed(moves, sum(rivals.total() for rivals in futures[selections[0]].values()))


def _weigh_moves(evaluator: Evaluator, view: View, rng: Random, also: Move | None) -> list[Weighed]:
    judge, tally = Judge(evaluator, view, view.me), _Tally(evaluator, view)
    seats = [player.seat for player in view.players if player.seat != view.seat]
    futures: _Futures = Counter(
        tuple(map(tally.row, round_ends(evaluator, imagine(view, rng), seats)))
        for _ in range(_WORLDS)
    )
    found = dict.fromkeys([*options(view, view.me), *([also] if also else [])])
    moves = {move: [tally.add(judge.ahead.from_now(view.me, move), futures)] for move in found}
    return tally.weighed(moves, _WORLDS)


def weigh(evaluator: Evaluator, view: View, rng: Random, also: Move | None = None) -> list[Weighed]:
    """The seat's most promising moves, and `also`, the best first."""
    weigher = _weigh_layouts if view.step == "assign" else _weigh_moves
    return weigher(evaluator, view, rng, also)
