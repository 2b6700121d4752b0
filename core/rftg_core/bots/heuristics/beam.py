"""The best few layouts so far, carried through the steps of an assignment one die at a time."""

from collections.abc import Iterable, Sequence
from math import fsum
from operator import itemgetter
from typing import Final, NamedTuple

from rftg_core.dice import COLORS, FACE_NAMES, PHASES, Color, Dice
from rftg_core.layout import dictate_reach
from rftg_core.state import Player

ASIDE: Final = len(PHASES)
"""The spot of Dictators, and of wilds that are not yet placed."""
ANYWHERE: Final = tuple(range(len(PHASES)))
_FUSS: Final = 0.01
"""The price of moving a die, so that none is moved for nothing."""


class Node(NamedTuple):
    value: float
    counts: tuple[int, ...]
    dice: tuple[tuple[Color, int], ...]
    """Each die but the activator, with its spot."""
    activator: Dice = ()


class Beam(NamedTuple):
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
