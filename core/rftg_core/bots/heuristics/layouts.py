"""Finds good layouts, given what each number of dice under each phase is worth.

A beam search takes the steps that the rules allow, one at a time, so every result is legal and
the work grows only with the number of dice and powers.
"""

from collections.abc import Sequence
from math import fsum
from typing import Final, TypeAlias

from rftg_core.bots.heuristics.beam import ANYWHERE, ASIDE, Beam, Node
from rftg_core.dice import PHASES, Color, Dice, Phase, plus
from rftg_core.layout import dictate_reach, reassign_powers, targets
from rftg_core.moves import Assign
from rftg_core.phases.explore import stock_income
from rftg_core.phases.produce import vacancies
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

Gains: TypeAlias = Sequence[Sequence[float]]
"""For each phase, what 0, 1, 2… dice there would bring if it happened, up to the whole pool."""

_BUILDING: Final = (PHASES.index("develop"), PHASES.index("settle"))
_STEEPER: Final = 0.5
"""In points a die: a far prize that pays less than this over the next step needs no ramp."""


def free_moves(board: Board, player: Player) -> int:
    """At most how many dice Dictate and the Reassign powers can move."""
    dictates = len(player.pool) // 2 if player.powers.dictate_again else 1
    singles = sum([power.dice for power in reassign_powers(board, player)])
    return dictates * dictate_reach(player) + singles + 2 * len(player.powers.reassign_pair)


def _tints(player: Player) -> dict[Color, list[float]]:
    """What a die's color adds under each phase."""
    empty = {SQUARES[world].color for world in vacancies(player)}
    stocked = {SQUARES[world].color for world, _ in player.goods}
    tints = {}
    for color in dict.fromkeys(player.pool):
        tied_up = 0.0 if color == "white" else -0.03
        tints[color] = [
            0.3 * (len(stocked_for := stock_income(player, color)) - 1) * stocked_for[-1][1],
            tied_up,
            tied_up,
            0.4 if color in empty or (empty and color == "purple") else tied_up,
            0.5 if color in stocked or (stocked and color == "purple") else 0.0,
        ]
    return tints


class LayoutSearch:
    """The layouts of one roll. `odds` is each phase's chance of happening if not selected."""

    def __init__(self, board: Board, player: Player, gains: Gains, odds: Sequence[float]) -> None:
        self._player = player
        self._powers = sorted(
            reassign_powers(board, player), key=lambda power: len(power.to) * len(power.colors)
        )
        self._values = [[p * gain for gain in row] for p, row in zip(odds, gains, strict=True)]
        self._values.append([0.0] * (len(player.pool) + 2))
        self._gains = gains
        self._colors = _tints(player)
        self._odds = odds
        faces = [face for _, face in player.rolled]
        self._showing = list(map(faces.count, PHASES))
        self._moves = faces.count("wild") + free_moves(board, player)

    def best(self, selected: Phase, width: int, powers: bool = True) -> list[tuple[float, Assign]]:
        """Up to `width` layouts that select a phase, with their worth, the best first.

        Without `powers`, only the wilds and the activator move.
        """
        at = PHASES.index(selected)
        values = self._values.copy()
        # The activator is counted before it is chosen, so this phase can be one die over.
        values[at] = [*self._gains[at], self._gains[at][-1]]
        odds = [*self._odds, 0.0]
        odds[at] = 1.0
        tints = {
            color: [p * tint for p, tint in zip(odds, (*row, 0.0), strict=True)]
            for color, row in self._colors.items()
        }
        beam = Beam(values, tints, width)
        nodes = self._walk(beam, selected, powers)
        if powers and (ramps := self._ramps(values, at)):
            for node in self._walk(Beam(ramps, tints, width), selected, powers):
                rows = zip(values, ramps, node.counts, strict=True)
                hoped = fsum([ramp[count] - row[count] for row, ramp, count in rows])
                nodes.append(node._replace(value=node.value - hoped))
            nodes = beam.fittest(nodes)
        return [(node.value, self._layout(node, selected)) for node in nodes]

    def _ramps(self, values: list[list[float]], at: int) -> list[list[float]] | None:
        """The values with a ramp up to each prize that is several moves away, if there is one.

        A tile may pay nothing until its last die, and a beam would never set out for it.
        """
        ramps = None
        for spot in _BUILDING:
            row, start = values[spot], self._showing[spot] + (spot == at)
            reach = range(start + 2, min(start + self._moves, len(self._player.pool)) + 1)
            if reach:
                slope, end = max([((row[n] - row[start]) / (n - start), n) for n in reach])
                if slope > max(row[start + 1] - row[start], 0) + _STEEPER:
                    ramps = ramps or values.copy()
                    ramp = [row[start] + slope * step for step in range(end - start)]
                    ramps[spot] = row[:start] + ramp + row[end:]
        return ramps

    def _walk(self, beam: Beam, selected: Phase, powers: bool) -> list[Node]:
        nodes = beam.start(self._player, PHASES.index(selected))
        if not powers:
            return nodes
        for power in self._powers:
            to = [PHASES.index(phase) for phase in targets(power, selected)]
            sources = (PHASES.index(power.source),) if power.source else ANYWHERE
            for _ in range(power.dice):
                nodes = beam.move(nodes, power.colors, sources, to)
        if self._player.powers.reassign_pair:
            nodes = beam.pair(nodes, PHASES.index(selected))
        return beam.dictate(nodes, self._player)

    def _layout(self, node: Node, selected: Phase) -> Assign:
        spots: list[Dice] = [()] * (ASIDE + 1)
        spots[PHASES.index(selected)] = node.activator
        for color, spot in node.dice:
            spots[spot] = plus(spots[spot], (color,))
        return Assign(self._player.seat, selected, tuple(spots[:ASIDE]), spots[ASIDE])
