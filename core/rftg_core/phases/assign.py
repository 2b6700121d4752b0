"""Rolling, assigning and the reveal."""

from functools import lru_cache
from operator import itemgetter

from rftg_core.dice import PHASES, Phase, handful, in_order, tidy
from rftg_core.errors import IllegalMove
from rftg_core.events import Activated, Assigned, Event, Returned, Revealed, Rolled
from rftg_core.layout import check_layout
from rftg_core.moves import Assign, RollDice
from rftg_core.state import Player, State
from rftg_core.tiles import FACES

_color_of = itemgetter(0)


@lru_cache(maxsize=1 << 12)
def _in_turn(*phases: Phase) -> tuple[Phase, ...]:
    return tuple([phase for phase in PHASES if phase in phases])


def roll(state: State, player: Player, move: RollDice, events: list[Event]) -> None:
    dice = move.dice
    colors = tuple(map(_color_of, dice))
    if colors != player.pool:
        if handful(colors) != player.pool:
            raise IllegalMove("roll_not_pool", dice=handful(colors), pool=player.pool)
        dice = in_order(dice)
    for color, face in dice:
        if face not in FACES[color]:
            raise IllegalMove("no_such_face", color=color, face=face)
    player.rolled = dice
    player.task = "assign"
    events.append(Rolled(player.seat, dice))


def assign(state: State, player: Player, move: Assign, events: list[Event]) -> None:
    layout = Assign(move.seat, move.selected, tuple(map(tidy, move.phases)), tidy(move.dictators))
    check_layout(state, player, layout)
    player.layout = layout
    player.task = None
    events.append(Assigned(player.seat, layout))


def reveal(state: State, events: list[Event]) -> None:
    selected = []
    for player in state.players:
        layout = player.layout
        assert layout is not None
        selected.append(layout.selected)
        events.append(Revealed(player.seat, player.rolled, layout))
    state.active = _in_turn(*selected)


def activate(state: State, extra: Phase | None, events: list[Event]) -> None:
    """Put the dice under the active phases to work, and return the others."""
    active = state.active
    if extra and extra not in active:
        active = state.active = _in_turn(extra, *active)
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
        player.pool = tidy(pool)
