"""Rolling, assigning and the reveal."""

from rftg_core.dice import PHASES, Phase, handful, plus
from rftg_core.errors import IllegalMove
from rftg_core.events import Activated, Assigned, Event, Returned, Revealed, Rolled
from rftg_core.layout import check_layout
from rftg_core.moves import Assign, RollDice
from rftg_core.state import Player, State
from rftg_core.tiles import FACES


def roll(state: State, player: Player, move: RollDice, events: list[Event]) -> None:
    colors = tuple([color for color, _ in move.dice])
    if colors != player.pool and handful(colors) != player.pool:
        raise IllegalMove("roll_not_pool", dice=handful(colors), pool=player.pool)
    for color, face in move.dice:
        if face not in FACES[color]:
            raise IllegalMove("no_such_face", color=color, face=face)
    player.rolled = move.dice
    player.task = "assign"
    events.append(Rolled(player.seat, move.dice))


def assign(state: State, player: Player, move: Assign, events: list[Event]) -> None:
    check_layout(state, player, move)
    player.layout = move
    player.task = None
    events.append(Assigned(player.seat, move))


def reveal(state: State, events: list[Event]) -> None:
    selected = []
    for player in state.players:
        layout = player.layout
        assert layout is not None
        selected.append(layout.selected)
        events.append(Revealed(player.seat, player.rolled, layout))
    state.active = tuple([phase for phase in PHASES if phase in selected])


def activate(state: State, extra: Phase | None, events: list[Event]) -> None:
    """Put the dice under the active phases to work, and return the others."""
    active = state.active
    if extra and extra not in active:
        active = state.active = tuple([p for p in PHASES if p in active or p == extra])
    events.append(Activated(active))
    for player in state.players:
        layout = player.layout
        assert layout is not None
        pool = layout.dictators
        if pool:
            events.append(Returned(player.seat, pool, "dictator"))
        for index, dice in enumerate(layout.phases):
            if not dice:
                continue
            phase = PHASES[index]
            if phase in active:
                setattr(player, phase, dice)
            else:
                pool += dice
                events.append(Returned(player.seat, dice, "inactive", phase))
        player.pool = plus(pool, ())
