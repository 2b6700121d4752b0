"""One batch of guesses at what a seat cannot know: hidden tiles, the rivals' round, its draws."""

from collections import Counter
from collections.abc import Iterable
from math import fsum
from random import Random
from typing import Final, NamedTuple

from msgspec import structs

from rftg_core.bots.heuristics.exact import rounded_exp
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator, outlook_of
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW, WIDE, Lookahead
from rftg_core.bots.search.tally import RivalEnds, RowIndex
from rftg_core.bots.search.work import Work, Workload
from rftg_core.dice import PHASES, Phase, in_order
from rftg_core.moves import Assign
from rftg_core.state import HIDDEN, SQUARES_TO_END, Board, Player, State, copy_player
from rftg_core.tiles import FACES
from rftg_core.view import View, imagine

_FEW_SQUARES: Final = 3
_FEW_VP: Final = 4
"""The end is near with so few squares left to build, or so few VP left for each player."""
_GLANCES: Final = 8
"""How many worlds are glanced at for each one that is searched."""
_WORK_OF_A_RIVAL: Final = 25
_WORK_OF_A_RIVALS_DIE: Final = 9
"""In one world, after the reveal and before it."""
_DOUBT: Final = 0.3
"""In points: a rival is e times less likely to select a phase that looks this much worse."""
_TRUST_IN_ROLLS: Final = 0.5
"""The weight of the sampled rolls against the evaluator's own guess at the selected phase."""


class BatchSize(NamedTuple):
    worlds: int = 2
    """How many times the hidden tiles are imagined."""
    rolls: int = 5
    """Rolls of each rival's dice in each of those worlds."""
    reveals: int = 10
    """Sets of the rivals' layouts in each of those worlds."""
    draws: int = 0
    """Guesses at the seat's own draws near the end, where only a finished tile counts."""


def hides_tiles(view: View) -> bool:
    return any(HIDDEN in p.developments or HIDDEN in p.worlds or 0 in p.hand for p in view.players)


def _without_stacks(board: Board, seat: int) -> Board:
    players = list(board.players)
    if seat >= 0:
        players[seat] = structs.replace(players[seat], developments=(), worlds=())
    return structs.replace(board, players=players)


def typical_worlds(evaluator: Evaluator, view: View, rng: Random, count: int) -> list[State]:
    """At even steps from the kindest to the harshest, which errs far less than drawing them."""
    if not hides_tiles(view):
        return [imagine(view, rng)] * count
    worlds = [imagine(view, rng) for _ in range(count * _GLANCES)]
    # Rearranging the seat's own stacks must not change the worlds, or it might never end.
    boards = [_without_stacks(world, view.seat) for world in worlds]
    margins = outlook_of(evaluator, boards).margins(max(view.seat, 0)).tolist()
    order = sorted(range(len(worlds)), key=margins.__getitem__)
    first = rng.randrange(_GLANCES)
    # Alternate steps lean opposite ways.
    steps = [first if step % 2 else _GLANCES - 1 - first for step in range(count)]
    return [worlds[order[step * _GLANCES + offset]] for step, offset in enumerate(steps)]


def draw_guesses(view: View, rng: Random, count: int) -> list[Lookahead]:
    """None until the end is near."""
    squares = max([len(player.influence) for player in view.players])
    few_vp = view.vp_pool <= _FEW_VP * len(view.players)
    unseen = view.unseen_tiles()
    if not (unseen and (few_vp or squares >= SQUARES_TO_END - _FEW_SQUARES)):
        return []
    # Each guess starts further on in one shuffle, so that they cover the bag evenly.
    rng.shuffle(unseen)
    starts = [len(unseen) * guess // count for guess in range(count)]
    return [Lookahead(view, WIDE, unseen[at:] + unseen[:at]) for at in starts]


class _Rival:
    """One rival before the reveal, in a board whose hidden tiles have been imagined."""

    def __init__(self, evaluator: Evaluator, board: Board, seat: int) -> None:
        self._judge = Judge(evaluator, board, board.players[seat], NARROW)
        self._abandon = self._judge.unwanted()
        self.workload = Workload(board.players[seat])

    def layouts(self, rolls: int, count: int, rng: Random) -> list[Assign]:
        """`count` equally likely layouts, found by rolling the rival's dice and playing them."""
        judge = self._judge
        gains, odds = judge.gains(self._abandon), judge.odds()
        by_phase: list[list[tuple[float, Assign]]] = [[] for _ in PHASES]
        player = copy_player(judge.player)
        # In six rolls each die shows each face once, which errs less than rolling freely.
        faces = [rng.sample(FACES[color], len(FACES[color])) for color in player.pool]
        for roll in range(rolls):
            shown = [die[roll % len(die)] for die in faces]
            player.rolled = in_order(zip(player.pool, shown, strict=True))
            search = LayoutSearch(judge.board, player, gains, odds)
            best = search.of_each_phase(1)
            top = max(worth for worth, _ in best)
            appeal = [rounded_exp((worth - top) / _DOUBT) + 1e-9 for worth, _ in best]
            for found, share, (_, layout) in zip(by_phase, appeal, best, strict=True):
                found.append((share / fsum(appeal) / rolls, layout))
        weighted = []
        for found, wish in zip(by_phase, judge.wishes()[player.seat], strict=True):
            sampled = fsum(weight for weight, _ in found)
            scale = _TRUST_IN_ROLLS + (1 - _TRUST_IN_ROLLS) * wish / sampled
            weighted += [(weight * scale, layout) for weight, layout in found]
        return _spread(weighted, count, rng)

    def ends(self, works: Iterable[Work]) -> dict[Work, Player]:
        """Where each of these rounds leaves the rival, playing its best."""
        judge = self._judge
        distinct = list(dict.fromkeys(works))
        best = judge.best(
            [judge.ahead.from_reveal(judge.player, w, self._abandon) for w in distinct]
        )
        return {work: end for work, (_, end) in zip(distinct, best, strict=True)}


def _spread(weighted: list[tuple[float, Assign]], count: int, rng: Random) -> list[Assign]:
    """Draws at even steps through the weights, so each phase gets very nearly its share."""
    drawn: list[Assign] = []
    reached = rng.random()
    for weight, layout in weighted:
        reached += weight * count
        drawn += [layout] * (min(int(reached), count) - len(drawn))
    drawn += [weighted[-1][1]] * (count - len(drawn))
    rng.shuffle(drawn)
    return drawn


def _round_end(evaluator: Evaluator, world: Board, seat: int) -> Player:
    """Where a round that is under way, with nothing hidden, leaves a seat."""
    judge = Judge(evaluator, world, world.players[seat], NARROW)
    return judge.best([judge.ahead.from_now(judge.player)])[0][1]


def rival_ends(index: RowIndex, rng: Random, worlds: int) -> RivalEnds:
    """After the reveal."""
    view = index.view
    seats = [player.seat for player in view.players if player.seat != view.seat]
    found: RivalEnds = Counter()
    for world in typical_worlds(index.evaluator, view, rng, worlds if hides_tiles(view) else 1):
        index.work += _WORK_OF_A_RIVAL * len(seats)
        found[tuple([index.of(_round_end(index.evaluator, world, seat)) for seat in seats])] += 1
    return found


def reveals(
    index: RowIndex, rng: Random, size: BatchSize
) -> dict[Phase, dict[tuple[Phase, ...], RivalEnds]]:
    """For each phase that the seat may select: the sets of active phases, and the rivals' ends."""
    view = index.view
    seats = [player.seat for player in view.players if player.seat != view.seat]
    spare_die = Counter(FACES["white"] if len(seats) == 1 else [None])
    found: dict[Phase, dict[tuple[Phase, ...], RivalEnds]] = {phase: {} for phase in PHASES}
    for world in typical_worlds(index.evaluator, view, rng, size.worlds):
        index.work += _WORK_OF_A_RIVALS_DIE * sum([len(world.players[s].pool) for s in seats])
        rivals = [_Rival(index.evaluator, world, seat) for seat in seats]
        guesses = [rival.layouts(size.rolls, size.reveals, rng) for rival in rivals]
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
            rows.append({work: index.of(end) for work, end in ends.items()})
        for own, active, weight, works in rounds:
            ending = tuple([row[work] for row, work in zip(rows, works, strict=True)])
            found[own].setdefault(active, Counter())[ending] += weight
    return found
