"""What the evaluator makes of one player's options, with the rivals left as they stand."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from rftg_core.bots.heuristics import habits
from rftg_core.bots.heuristics.appraisal import phase_odds
from rftg_core.bots.heuristics.layouts import free_moves
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.lookahead import NARROW, WIDE, Breadth, Lookahead
from rftg_core.bots.search.options import abandonments, options
from rftg_core.dice import PHASES, Phase
from rftg_core.moves import Lift, Move, Recall
from rftg_core.phases.build import side_of
from rftg_core.phases.explore import scout_draws
from rftg_core.phases.produce import vacancies
from rftg_core.state import Board, Player
from rftg_core.view import View

_MOST_DICE: Final = {"explore": 4, "develop": 12, "settle": 12, "produce": 6, "ship": 6}
_INERTIA: Final = 0.02
"""What a free move must gain, in points. It keeps rearranging from going round in circles."""


class Judge:
    """One player's prospects, with the rivals as they stand."""

    def __init__(
        self, evaluator: Evaluator, board: Board, player: Player, breadth: Breadth = WIDE
    ) -> None:
        self.evaluator, self.board, self.player = evaluator, board, player
        self.ahead = Lookahead(board, breadth)
        self._rows = [evaluator.encode(board, other) for other in board.players]

    def margins(self, ends: Sequence[Player]) -> list[float]:
        """The expected lead with the player in each of these states."""
        seats, seat = len(self._rows), self.player.seat
        rows = self._rows + [self.evaluator.encode(self.board, end) for end in ends]
        positions = np.empty((len(ends), seats), np.intp)
        positions[:] = range(seats)
        positions[:, seat] = np.arange(seats, len(rows))
        margins: list[float] = self.evaluator.judge(rows, positions).margins(seat).tolist()
        return margins

    def best(self, groups: Sequence[Sequence[Player]]) -> list[tuple[float, Player]]:
        """The best state of each group, with its lead."""
        margins = iter(self.margins([end for group in groups for end in group]))
        return [
            max([(next(margins), end) for end in group], key=lambda pair: pair[0])
            for group in groups
        ]

    def wishes(self) -> list[list[float]]:
        """Every seat's chance of selecting each phase, before its roll."""
        outlook = self.evaluator.judge(self._rows, np.arange(len(self._rows))[None])
        wishes: list[list[float]] = outlook.wishes()[0].tolist()
        return wishes

    def odds(self) -> list[float]:
        """Each phase's chance of happening if this player does not select it."""
        wishes = self.wishes()
        del wishes[self.player.seat]
        return phase_odds(wishes)

    def unwanted(self) -> tuple[str, ...]:
        """The tiles that a scout would do best to abandon."""
        sets = abandonments(self.player)
        if len(sets) == 1 or not scout_draws(self.board, 0):
            return ()
        margins = self.margins([self.ahead.scouted(self.player, tiles) for tiles in sets])
        return sets[margins.index(max(margins))]

    def useful_dice(self, phase: Phase) -> int:
        """The most dice that could get to a phase and work there."""
        player = self.player
        most = min(len(player.pool), _MOST_DICE[phase])
        if phase == "produce":
            return min(most, len(vacancies(player)))
        if phase == "ship":
            return min(most, len(player.goods))
        if phase != "explore" and not player.stack(side_of(phase)):
            return 0
        if not player.rolled:
            return most
        there = sum([face in (phase, "wild") for _, face in player.rolled])
        return min(most, there + 1 + free_moves(self.board, player))

    def gains(self, abandon: tuple[str, ...]) -> list[list[float]]:
        """For each phase alone, what 0, 1, 2… dice there would bring, up to the whole pool."""
        player, ahead = self.player, self.ahead
        counts = [self.useful_dice(phase) for phase in PHASES]
        groups = [ahead.from_reveal(player, ())]
        for phase, most in zip(PHASES, counts, strict=True):
            for count in range(most + 1):
                dice = habits.split(player.pool, count)[0]
                groups.append(ahead.from_reveal(player, [(phase, dice)], abandon))
        idle, *margins = (margin for margin, _ in self.best(groups))
        table = []
        for most in counts:
            row, margins = [margin - idle for margin in margins[: most + 1]], margins[most + 1 :]
            table.append(row + row[-1:] * (len(player.pool) - most))
        return table


def priced_moves(judge: Judge, only: Sequence[Move] = ()) -> list[tuple[float, Move]]:
    """The options at a decision other than the layout, each with the lead that it promises."""
    found = only or options(judge.board, judge.player)
    best = judge.best([judge.ahead.from_now(judge.player, move) for move in found])
    return [
        (margin - _INERTIA if isinstance(move, Lift | Recall) else margin, move)
        for (margin, _), move in zip(best, found, strict=True)
    ]


def best_move(evaluator: Evaluator, view: View, only: Sequence[Move] = ()) -> Move:
    return habits.best_of(priced_moves(Judge(evaluator, view, view.me, NARROW), only))
