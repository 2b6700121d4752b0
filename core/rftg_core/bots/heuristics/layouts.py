"""Finds good layouts, given what each number of dice under each phase is worth.

A beam search takes the steps that the rules allow, one at a time, so every result is legal and
the work grows only with the number of dice and powers.
"""

from collections.abc import Iterable, Sequence
from math import fsum
from operator import itemgetter
from typing import Final, NamedTuple, TypeAlias

from rftg_core.dice import COLORS, FACE_NAMES, PHASES, Color, Dice, Phase, plus
from rftg_core.layout import dictate_reach, reassign_powers, targets
from rftg_core.moves import Assign
from rftg_core.phases.explore import stock_income
from rftg_core.phases.produce import vacancies
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

Gains: TypeAlias = Sequence[Sequence[float]]
"""For each phase, what 0, 1, 2… dice there would bring if it happened, up to the whole pool."""

ASIDE: Final = len(PHASES)
"""The spot of Dictators, and of wilds that are not yet placed."""
ANYWHERE: Final = tuple(range(len(PHASES)))
_FUSS: Final = 0.01
"""The price of moving a die, so that none is moved for nothing."""
_BUILDING: Final = (PHASES.index("develop"), PHASES.index("settle"))
_STEEPER: Final = 0.5
"""In points a die: a far prize that pays less than this over the next step needs no ramp."""


class Node(NamedTuple):
    value: float
    counts: tuple[int, ...]
    dice: tuple[tuple[Color, int], ...]
    """Each die but the activator, with its spot."""
    activator: Dice = ()


class Beam(NamedTuple):
    """The best few layouts so far, carried through an assignment one die at a time."""

    values: list[list[float]]
    tints: dict[Color, list[float]]
    width: int

    def start(self, player: Player, at: int) -> list[Node]:
        """Layouts with the wilds placed and an activator under the selected phase."""
        dice = tuple([(color, FACE_NAMES.index(face)) for color, face in player.rolled])
        counts = [0] * (ASIDE + 1)
        counts[at] = 1
        value = 0.0
        for color, spot in dice:
            counts[spot] += 1
            value += self.tints[color][spot]
        value += fsum([row[count] for row, count in zip(self.values, counts, strict=True)])
        nodes = [Node(value, tuple(counts), dice)]
        for color, spot in dice:
            if spot == ASIDE:
                nodes = self.move(nodes, (color,), (ASIDE,), ANYWHERE, optional=False)
        activated = []
        for value, before, dice, _ in nodes:
            for color, spot in dict.fromkeys(dice):
                row, count, tint = self.values[spot], before[spot], self.tints[color]
                worth = value + row[count - 1] - row[count] + tint[at] - tint[spot]
                index = dice.index((color, spot))
                after = (*before[:spot], count - 1, *before[spot + 1 :])
                activated.append(Node(worth, after, dice[:index] + dice[index + 1 :], (color,)))
        return self.fittest(activated)

    def fittest(self, nodes: Iterable[Node]) -> list[Node]:
        kept: dict[tuple[int, ...], Node] = {}
        for node in sorted(nodes, key=itemgetter(0), reverse=True):
            kept.setdefault(node.counts, node)
        return list(kept.values())[: self.width]

    def move(
        self,
        nodes: list[Node],
        colors: Dice,
        sources: Sequence[int],
        to: Sequence[int],
        optional: bool = True,
    ) -> list[Node]:
        """The best layouts once one more die has gone from one of `sources` to one of `to`."""
        values = self.values
        options: list[tuple[float, Node, tuple[Color, int] | None, int]] = []
        for node in nodes:
            counts = node.counts
            if optional:
                options.append((node.value, node, None, 0))
            arrivals = [
                (spot, values[spot][counts[spot] + 1] - values[spot][counts[spot]])
                for spot in to
                if counts[spot] + 1 < len(values[spot])
            ]
            for die in dict.fromkeys(node.dice):
                color, source = die
                if source in sources and color in colors:
                    row, count, tint = values[source], counts[source], self.tints[color]
                    left = node.value + row[count - 1] - row[count] - tint[source] - _FUSS
                    for spot, gain in arrivals:
                        if spot != source:
                            options.append((left + gain + tint[spot], node, die, spot))
        options.sort(key=itemgetter(0), reverse=True)
        kept: dict[tuple[int, ...], Node] = {}
        for value, node, moved, spot in options:
            if moved is None:
                kept.setdefault(node.counts, node)
            else:
                after = list(node.counts)
                after[moved[1]] -= 1
                after[spot] += 1
                if (key := tuple(after)) not in kept:
                    index = node.dice.index(moved)
                    dice = (*node.dice[:index], (moved[0], spot), *node.dice[index + 1 :])
                    kept[key] = Node(value, key, dice, node.activator)
            if len(kept) == self.width:
                break
        return list(kept.values())

    def pair(self, nodes: list[Node], at: int) -> list[Node]:
        paired = list(nodes)
        for source in ANYWHERE:
            if source != at:
                one = self.move(
                    [n for n in nodes if n.counts[source] > 1], COLORS, (source,), (at,), False
                )
                paired += self.move(one, COLORS, (source,), (at,), False)
        return self.fittest(paired)

    def dictate(self, nodes: list[Node], player: Player) -> list[Node]:
        dictated = nodes
        while dictated:
            best = nodes[0].value
            dictated = self.move(dictated, COLORS, ANYWHERE, (ASIDE,), optional=False)
            for _ in range(dictate_reach(player)):
                dictated = self.move(dictated, COLORS, ANYWHERE, ANYWHERE)
            nodes = self.fittest(nodes + dictated)
            if not player.powers.dictate_again or nodes[0].value <= best:
                break
        return nodes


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

    def of_each_phase(self, width: int, powers: bool = True) -> list[tuple[float, Assign]]:
        """The best layout for each phase that could be selected, with its worth."""
        return [self.best(phase, width, powers)[0] for phase in PHASES]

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
