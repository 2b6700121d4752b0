"""Weighs a seat's options by playing everyone's round to its end, over guesses at what is hidden.

Every option meets the same guesses, so luck cancels out of their differences. The work is fixed by
an `Effort`, never by the clock.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Final, NamedTuple

from rftg_core.bots.search.candidates import candidate_layouts
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import WIDE, Lookahead
from rftg_core.bots.search.options import options
from rftg_core.bots.search.rivals import Rival, round_ends
from rftg_core.bots.search.tally import OwnEnds, PhaseBranch, RivalEnds, SearchTally, Weighed
from rftg_core.bots.search.work import Work, Workload
from rftg_core.dice import PHASES, Phase
from rftg_core.moves import Assign, Move
from rftg_core.state import SQUARES_TO_END, Player
from rftg_core.tiles import FACES
from rftg_core.view import View, imagine

_FEW_SQUARES, _FEW_VP = 3, 4
"""The end is near with so few squares left to build, or so few VP left for each player."""


class Effort(NamedTuple):
    """How much the search does. The defaults take about 50 ms for a layout at two seats."""

    worlds: int = 2
    """How many times the hidden tiles are imagined."""
    rolls: int = 5
    """Rolls of each rival's dice in each of those worlds."""
    reveals: int = 10
    """Sets of the rivals' layouts in each of those worlds."""
    layouts_a_phase: int = 4
    draws: int = 0
    """Guesses at the seat's own draws near the end, where only a finished tile counts."""


EXPERT_EFFORT: Final = Effort(worlds=2, rolls=6, reveals=16, layouts_a_phase=4, draws=6)


class _OwnRound:
    """The ways in which the seat's own round can end, for each guess at its draws."""

    def __init__(self, view: View, tally: SearchTally, rng: Random, effort: Effort) -> None:
        self._tally = tally
        squares = max([len(player.influence) for player in view.players])
        near_end = squares >= SQUARES_TO_END - _FEW_SQUARES or view.vp_pool <= _FEW_VP * len(
            view.players
        )
        unseen = view.unseen_tiles()
        self._aheads = [Lookahead(view)]
        if effort.draws and near_end and unseen:
            # Each guess starts further on in one shuffle, so that they cover the bag evenly.
            rng.shuffle(unseen)
            starts = [len(unseen) * guess // effort.draws for guess in range(effort.draws)]
            self._aheads = [Lookahead(view, WIDE, unseen[at:] + unseen[:at]) for at in starts]

    def ends(self, play: Callable[[Lookahead], list[Player]]) -> list[tuple[int, OwnEnds]]:
        """Each with the number of guesses that lead to it."""
        first = self._aheads[0]
        first.used_draws = False
        ends = self._tally.own_ends(play(first))
        if not first.used_draws:
            return [(len(self._aheads), ends)]
        return [(1, ends)] + [(1, self._tally.own_ends(play(ahead))) for ahead in self._aheads[1:]]


def _reveals(
    evaluator: Evaluator, view: View, tally: SearchTally, rng: Random, effort: Effort
) -> dict[Phase, dict[tuple[Phase, ...], RivalEnds]]:
    """For each phase that the seat may select: the sets of active phases, and the rivals' ends."""
    seats = [player.seat for player in view.players if player.seat != view.seat]
    spare_die = Counter(FACES["white"] if len(seats) == 1 else [None])
    reveals: dict[Phase, dict[tuple[Phase, ...], RivalEnds]] = {phase: {} for phase in PHASES}
    for _ in range(effort.worlds):
        world = imagine(view, rng)
        rivals = [Rival(evaluator, world, seat) for seat in seats]
        guesses = [rival.layouts(effort.rolls, effort.reveals, rng) for rival in rivals]
        rounds = []
        for layouts, count in Counter(zip(*guesses, strict=True)).items():
            theirs = {layout.selected for layout in layouts}
            for own in PHASES:
                for extra, faces in spare_die.items():
                    active = tuple([p for p in PHASES if p in theirs or p in (own, extra)])
                    works = [
                        r.workload.of(one, active) for r, one in zip(rivals, layouts, strict=True)
                    ]
                    rounds.append((own, active, count * faces, works))
        rows = []
        for at, rival in enumerate(rivals):
            ends = rival.ends([works[at] for _, _, _, works in rounds])
            rows.append({work: tally.row(end) for work, end in ends.items()})
        for own, active, weight, works in rounds:
            ending = tuple([row[work] for row, work in zip(rows, works, strict=True)])
            reveals[own].setdefault(active, Counter())[ending] += weight
    return reveals


def _weigh_layouts(
    evaluator: Evaluator, view: View, rng: Random, also: Sequence[Move], effort: Effort
) -> list[Weighed]:
    judge, tally = Judge(evaluator, view, view.me), SearchTally(evaluator, view)
    abandon = judge.unwanted()
    layouts = candidate_layouts(judge, abandon, effort.layouts_a_phase)
    layouts += [move for move in also if isinstance(move, Assign)]
    reveals = _reveals(evaluator, view, tally, rng, effort)
    own = _OwnRound(view, tally, rng, effort)
    ends: dict[Work, list[tuple[int, OwnEnds]]] = {}
    workload = Workload(view.me)
    branches: dict[tuple[Phase, tuple[Phase, ...], Work], list[PhaseBranch]] = {}
    moves: dict[Move, list[PhaseBranch]] = {}
    for layout in dict.fromkeys(layouts):
        for active, rivals in reveals[layout.selected].items():
            work = workload.of(layout, active)
            if work not in ends:
                play = partial(Lookahead.from_reveal, player=view.me, work=work, abandon=abandon)
                ends[work] = own.ends(play)
            key = (layout.selected, active, work)
            if key not in branches:
                branches[key] = tally.branches(active, ends[work], rivals)
            moves.setdefault(layout, []).extend(branches[key])
    return tally.weighed(moves)


def _weigh_moves(
    evaluator: Evaluator, view: View, rng: Random, also: Sequence[Move], effort: Effort
) -> list[Weighed]:
    tally = SearchTally(evaluator, view)
    seats = [player.seat for player in view.players if player.seat != view.seat]
    rivals: RivalEnds = Counter()
    for _ in range(effort.worlds):
        ends = round_ends(evaluator, imagine(view, rng), seats)
        rivals[tuple([tally.row(end) for end in ends])] += 1
    own = _OwnRound(view, tally, rng, effort._replace(draws=3 * effort.draws))
    moves = {}
    for move in dict.fromkeys([*options(view, view.me), *also]):
        play = partial(Lookahead.from_now, player=view.me, move=move)
        moves[move] = tally.branches(view.active, own.ends(play), rivals)
    return tally.weighed(moves)


def weigh(
    evaluator: Evaluator,
    view: View,
    rng: Random,
    also: Sequence[Move] = (),
    effort: Effort = EXPERT_EFFORT,
) -> list[Weighed]:
    """The seat's most promising moves and those of `also`, the best first.

    `also` may hold any legal moves, and changes no other move's figures.
    """
    weigher = _weigh_layouts if view.step == "assign" else _weigh_moves
    return weigher(evaluator, view, rng, also, effort)
