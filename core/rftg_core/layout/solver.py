"""Whether a layout can be reached from a roll, and by which powers."""

from msgspec import Struct

from rftg_core.dice import COLORS, PHASES, Color, Face, Phase, distinct, handful, tidy
from rftg_core.errors import IllegalMove
from rftg_core.layout import routing
from rftg_core.layout.pairing import route_with_pair
from rftg_core.layout.routing import Group, Slot, Spot
from rftg_core.moves import Assign
from rftg_core.powers import Reassign
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

DICTATE = "dictate"


class Shift(Struct, frozen=True):
    """One die moved by `ACTIVATOR`, by `DICTATE`, or by the square whose id is `power`."""

    power: str
    color: Color
    source: Face
    target: Phase


def reassign_powers(board: Board, player: Player) -> tuple[Reassign, ...]:
    """The player's powers that move single dice, as strong as they are this round."""
    powers = player.powers.reassign
    for power in player.powers.reassign_if_most_blue_worlds:
        blue = [sum([SQUARES[t].color == "blue" for t in p.influence]) for p in board.players]
        own = blue.pop(player.seat)
        if own >= max(blue):
            dice = power.dice if own > max(blue) else power.dice_if_tied
            powers += (Reassign(dice, tile=power.tile),)
    return powers


def dictate_reach(player: Player) -> int:
    """The dice that one Dictate moves."""
    more = player.powers.dictate_more
    return more[0].dice if more else 1


def targets(power: Reassign, selected: Phase) -> tuple[Phase, ...]:
    if power.to == PHASES:
        return PHASES
    return tuple([selected if phase == "selected" else phase for phase in power.to])


def _slots(board: Board, player: Player, layout: Assign) -> list[Slot]:
    slots = [Slot(DICTATE, COLORS, PHASES)] * (len(layout.dictators) * dictate_reach(player))
    narrow_first = sorted(reassign_powers(board, player), key=lambda p: len(p.to) * len(p.colors))
    for power in narrow_first:
        slot = Slot(power.tile, power.colors, targets(power, layout.selected), power.source)
        slots += [slot] * power.dice
    return slots


def _groups(player: Player, layout: Assign) -> list[Group]:
    spots: dict[Color, list[Spot]] = {color: [] for color in distinct(player.pool)}
    faces: dict[Color, list[Face]] = {color: [] for color in spots}
    for color, face in player.rolled:
        faces[color].append(face)
    for phase, dice in zip(PHASES, layout.phases, strict=True):
        for color in dice:
            spots[color].append(phase)
    for color in layout.dictators:
        spots[color].append("dictate")
    return [Group(color, tuple(faces[color]), tuple(spots[color])) for color in spots]


def _check_shape(player: Player, layout: Assign) -> None:
    laid = sum(layout.phases, layout.dictators)
    if len(layout.phases) != len(PHASES):
        raise IllegalMove("malformed_move")
    if tidy(laid) != player.pool:
        raise IllegalMove("layout_not_pool", dice=handful(laid), pool=player.pool)
    if not layout.phases[PHASES.index(layout.selected)]:
        raise IllegalMove("no_activator", phase=layout.selected)
    if len(layout.dictators) > 1 and not player.powers.dictate_again:
        raise IllegalMove("dictate_once")


def _plainly_reachable(board: Board, player: Player, layout: Assign) -> bool:
    """The common case, answered without a search: each misplaced die takes the first way there."""
    left = list(player.rolled)
    strays: list[tuple[Color, Phase]] = []
    for index, dice in enumerate(layout.phases):
        for color in dice:
            die = color, PHASES[index]
            if die in left:
                left.remove(die)
            else:
                strays.append(die)
    unmoved, selected, activator_free = [], layout.selected, True
    for die in strays:
        if activator_free and die[1] == selected:
            activator_free = False
        elif (die[0], "wild") in left:
            left.remove((die[0], "wild"))
        else:
            unmoved.append(die)
    if not unmoved:
        return True
    dictated = len(layout.dictators) * dictate_reach(player)
    if len(unmoved) > dictated:
        for power in reassign_powers(board, player):
            if power.source is None:
                to = targets(power, selected)
                for die in [d for d in unmoved if d[0] in power.colors and d[1] in to][
                    : power.dice
                ]:
                    unmoved.remove(die)
    return len(unmoved) <= dictated


def check_layout(board: Board, player: Player, layout: Assign) -> None:
    """Raise `IllegalMove` unless the player's roll and powers can reach the layout."""
    _check_shape(player, layout)
    if not _plainly_reachable(board, player, layout):
        explain_layout(board, layout)


def explain_layout(board: Board, layout: Assign) -> list[Shift]:
    """The moves of dice that reach a layout, sparing broad powers; `IllegalMove` if none do.

    They come in an order in which they could be made. Wilds are not listed, nor is an activator
    that already shows the selected phase.
    """
    player, selected = board.players[layout.seat], layout.selected
    if not player.rolled:
        raise IllegalMove("wrong_task", task="roll")
    _check_shape(player, layout)
    groups, slots = _groups(player, layout), _slots(board, player, layout)
    shifts = []
    hops = routing.route(groups, slots, selected)
    for power in player.powers.reassign_pair if hops is None else ():
        if found := route_with_pair(groups, slots, selected):
            hops, pair = found
            shifts = [Shift(power.tile, color, pair.source, selected) for color in pair.colors]
    if hops is None:
        hopeless = routing.unserved(groups, routing.loosened(slots), selected)
        color, phase = (hopeless or routing.unserved(groups, slots, selected))[-1]
        may_dictate = not layout.dictators or bool(player.powers.dictate_again)
        raise IllegalMove("unreachable", color=color, phase=phase, may_dictate=may_dictate)
    early, late = routing.in_turn(hops, slots)
    return [Shift(*hop[:4]) for hop in early] + shifts + [Shift(*hop[:4]) for hop in late]
