"""Guesses at the rivals' secret layouts, and at where the round will leave them."""

from collections.abc import Iterable
from math import fsum
from random import Random
from typing import Final

from rftg_core.bots.heuristics.exact import rounded_exp
from rftg_core.bots.heuristics.layouts import LayoutSearch
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.work import Work, Workload
from rftg_core.dice import PHASES, in_order
from rftg_core.moves import Assign
from rftg_core.state import Board, Player, copy_player
from rftg_core.tiles import FACES

_DOUBT: Final = 0.3
"""In points: a rival is e times less likely to select a phase that looks this much worse."""
_TRUST_IN_ROLLS: Final = 0.5
"""The weight of the sampled rolls against the evaluator's own guess at the selected phase."""


class Rival:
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
        judge, distinct = self._judge, list(dict.fromkeys(works))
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


def round_ends(evaluator: Evaluator, board: Board, seats: Iterable[int]) -> list[Player]:
    """Where a round that is under way, with nothing hidden, leaves these seats."""
    ends = []
    for seat in seats:
        judge = Judge(evaluator, board, board.players[seat], NARROW)
        ends.append(judge.best([judge.ahead.from_now(judge.player)])[0][1])
    return ends
