"""Finds a seat's best answers, and goes on guessing while that could change them.

The work is bounded by an `Effort`, never by the clock.
"""

from random import Random
from typing import Final, NamedTuple

from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.follow_ups import followed_up, only_rearranging, view_after
from rftg_core.bots.search.guesses import BatchSize, hides_tiles
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.last_round import Verdict, verdicts
from rftg_core.bots.search.options import options
from rftg_core.bots.search.tally import RowIndex
from rftg_core.bots.search.weighing import Line, Search, Weighed
from rftg_core.dice import PHASES
from rftg_core.endgame import last_round
from rftg_core.moves import Assign, Done, Lift, Move, Place
from rftg_core.tiles import flipped
from rftg_core.view import View

_HOPELESS: Final = 2.5
"""A layout this many points behind at first sight is not searched."""
_SHORTLIST: Final = 4
_MOST_CONTENDERS: Final = 10
_MOST_BATCHES: Final = 100
SURELY: Final = 2.0
"""A difference of this many standard errors is believed."""
_HAIR: Final = 0.002
"""A difference in chance that is not worth more work."""
_LEAST_GAIN_OF_A_LIFT: Final = 0.0005


class Effort(NamedTuple):
    batch: BatchSize = BatchSize()
    layouts_a_phase: int = 4
    least_batches: int = 1
    most_work: int = 0
    """Past this, no batch beyond the least is begun. A thousand takes about 45 ms."""
    precision: float = 1.0
    """The standard error that is wanted of each chance, beyond knowing which is the best."""
    follows_up: bool = False
    point: float = 0.002
    """What a point counts as, in chance of winning."""


TOP_EFFORT: Final = Effort(
    BatchSize(worlds=4, rolls=3, reveals=6, draws=4),
    least_batches=2,
    most_work=7000,
    follows_up=True,
    point=0.00002,
)


def _hopeful(gains: list[list[float]], useful: list[int]) -> list[list[float]]:
    """Gains that count on an earlier phase to make work for one die more."""
    hopeful = [gains[0]]
    for row, most in zip(gains[1:], useful[1:], strict=True):
        hopeful.append([gain + 0.8 if count > most else gain for count, gain in enumerate(row)])
    return hopeful


def _all_in(judge: Judge) -> list[Assign]:
    """The most dice that each phase can get. Ending the game can be right at any cost in points."""
    counts = range(len(judge.player.pool) + 1)
    gains = [[float(count) for count in counts]] * len(PHASES)
    search = LayoutSearch(judge.board, judge.player, gains, [0.0] * len(PHASES))
    return [search.best(phase, 2)[0][1] for phase in PHASES if judge.useful_dice(phase)]


def _candidate_layouts(judge: Judge, abandon: tuple[str, ...], each_phase: int) -> list[Assign]:
    """The layouts that look best phase by phase, and some that such a look underrates."""
    gains, odds = judge.gains(abandon), judge.odds()
    useful = [judge.useful_dice(phase) for phase in PHASES]
    thrifty = [[gain - 0.4 * count for count, gain in enumerate(row)] for row in gains]
    plain, *others = [
        LayoutSearch(judge.board, judge.player, table, odds)
        for table in (gains, thrifty, _hopeful(gains, useful))
    ]
    beams = [plain.best(phase, 3 * each_phase) for phase in PHASES]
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
            found += list(by_effect.values())[:each_phase]
            found += [search.best(phase, 2)[0][1] for search in others]
    return found + _all_in(judge) if last_round(judge.board) else found


def same_tile(one: Line, other: Line) -> bool:
    """With several tiles in hand, the ways to place one of them are the ones to compare."""
    if isinstance(one[0], Place) and isinstance(other[0], Place):
        return other[0].tile in (one[0].tile, flipped(one[0].tile))
    return False


def _kind(option: Weighed) -> object:
    return option.move.selected if isinstance(option.move, Assign) else type(option.move)


def _best_of_each_kind(found: list[Weighed]) -> list[Weighed]:
    kinds: dict[object, Weighed] = {}
    for option in found:
        kinds.setdefault(_kind(option), option)
    return list(kinds.values())


class Deliberation:
    """`ranked` has the answers that stayed in the running, the best first."""

    def __init__(self, evaluator: Evaluator, view: View, rng: Random, effort: Effort) -> None:
        self._evaluator = evaluator
        self._view = view
        self._effort = effort
        self._verdicts = verdicts(view)
        abandon: tuple[str, ...] = ()
        if view.step == "assign":
            judge = Judge(evaluator, view, view.me)
            abandon = judge.unwanted()
            moves: list[Move] = [*_candidate_layouts(judge, abandon, effort.layouts_a_phase)]
        else:
            best = max(self._verdicts.values(), default=Verdict.OPEN)
            moves = options(view, view.me)
            if all(self._verdicts.get(move, best) < best for move in moves):
                moves += [move for move in self._verdicts if self._verdicts[move] == best]
        self._index = RowIndex(evaluator, view)
        self._search = Search(self._index, effort.point, abandon)
        self.ranked = self._deliberate([(move,) for move in moves], rng)

    def verdict(self, line: Line) -> Verdict:
        """Recalls and recruits count whole, and any other line by its first move."""
        view = self._view
        if view.step == "manage" and len(line) > 1:
            return verdicts(view_after(view, *line[:-1]), line[-1:]).get(line[-1], Verdict.OPEN)
        if self._verdicts and line[0] not in self._verdicts:
            return verdicts(view, line[:1])[line[0]]
        return self._verdicts.get(line[0], Verdict.OPEN)

    def weigh(self, line: Line) -> Weighed:
        """Any legal answer, by the same guesses."""
        if self._effort.follows_up:
            line = followed_up(self._evaluator, self._view, line)
        return self._search.weigh([line])[0]

    def _in_order(self, lines: list[Line]) -> list[Weighed]:
        found = self._search.weigh(lines)
        done = next((option for option in found if isinstance(option.move, Done)), None)
        if done:
            # Lifting is free, so without this it could go on for ever.
            floor = (self.verdict(done.line), done.utility + _LEAST_GAIN_OF_A_LIFT)
            found = [
                option
                for option in found
                if not isinstance(option.move, Lift)
                or (self.verdict(option.line), option.utility) > floor
                or option.utility < done.utility - _LEAST_GAIN_OF_A_LIFT
            ]
        return sorted(found, key=lambda option: -self._verdicts.get(option.move, Verdict.OPEN))

    def _deliberate(self, lines: list[Line], rng: Random) -> list[Weighed]:
        view = self._view
        self._search.add_batch(rng, self._effort.batch)
        found = self._in_order(lines)
        if self._effort.follows_up and view.step != "assign":
            short = [*found[:_SHORTLIST], *_best_of_each_kind(found)]
            short += [option for option in found if same_tile(option.line, found[0].line)]
            firsts = dict.fromkeys(option.line for option in short)
            found = self._in_order([followed_up(self._evaluator, view, line) for line in firsts])
        if view.step not in ("assign", "explore") and not hides_tiles(view):
            return found
        batches = 1
        while batches < self._effort.least_batches or self._wants_more(found, batches):
            batches += 1
            self._search.add_batch(rng, self._effort.batch)
            found = self._contenders(self._in_order([option.line for option in found]))
        return found

    def _wants_more(self, found: list[Weighed], batches: int) -> bool:
        # Each lift is judged by as many batches as the last, or they could go round in circles.
        if batches >= _MOST_BATCHES or only_rearranging(self._view):
            return False
        return self._index.work < self._effort.most_work and not self._is_clear(found)

    def _may_be_best(self, option: Weighed, best: Weighed) -> bool:
        error = best.errors_against(option)[0]
        return best.chance - option.chance < (SURELY + 1) * error + 2 * _HAIR

    def _contenders(self, found: list[Weighed]) -> list[Weighed]:
        """A few always stay, to be shown beside the best."""
        if only_rearranging(self._view):
            return found
        close = [option for option in found if self._may_be_best(option, found[0])]
        others = _best_of_each_kind(found)[:3]
        kept = {option.line for option in (*close[:_MOST_CONTENDERS], *found[:3], *others)}
        return [option for option in found if option.line in kept]

    def _is_clear(self, found: list[Weighed]) -> bool:
        best = found[0]
        for option in found[1:]:
            error = best.errors_against(option)[0]
            if best.chance - option.chance + _HAIR < SURELY * error:
                return False
        return max([option.error for option in found[:3]]) <= self._effort.precision
