"""The state machine: whose move it is, and what follows each move by itself."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Final, TypeAlias

from msgspec import MsgspecError, msgpack

from rftg_core import income, moves, scoring
from rftg_core.dice import FACE_NAMES, PHASES, Phase
from rftg_core.errors import IllegalMove
from rftg_core.events import Event, ExtraRolled, GameEnded, RoundBegan, StepBegan
from rftg_core.holdings import return_unused
from rftg_core.moves import Move
from rftg_core.phases import assign, build, explore, manage, produce, setup, ship
from rftg_core.state import Board, Player, State, Task

_Handler: TypeAlias = Callable[[State, Player, Any, list[Event]], None]
_RULES: Final[dict[type, tuple[Task, _Handler]]] = {
    moves.Deal: ("deal", setup.deal),
    moves.Start: ("start", setup.start),
    moves.RollDice: ("roll", assign.roll),
    moves.Assign: ("assign", assign.assign),
    moves.Stock: ("explore", explore.stock),
    moves.Scout: ("explore", explore.scout),
    moves.Draw: ("draw", explore.draw),
    moves.Place: ("place", explore.place),
    moves.Lift: ("explore", explore.lift),
    moves.Done: ("explore", explore.done),
    moves.Build: ("build", build.build),
    moves.Remove: ("remove", build.remove),
    moves.Produce: ("produce", produce.produce),
    moves.Trade: ("ship", ship.trade),
    moves.Consume: ("ship", ship.consume),
    moves.Recall: ("manage", manage.recall),
    moves.Recruit: ("manage", manage.recruit),
}
TASK_OF: Final[dict[type, Task]] = {kind: task for kind, (task, _) in _RULES.items()}
"""The task that each class of move answers. `Extra` is the table's, and answers none."""
HANDLERS: Final[dict[type, _Handler]] = {kind: handler for kind, (_, handler) in _RULES.items()}
"""What plays each class of move, with no check of whose turn it is."""
# Encoding a move and decoding it as its class is the quickest way to check every field's type.
_encode: Final = msgpack.encode
_CHECKED: Final[dict[type, tuple[Callable[[bytes], Any], Task, _Handler]]] = {
    kind: (msgpack.Decoder(kind).decode, *rule) for kind, rule in _RULES.items()
}
STEP_STARTS: Final[dict[str, Callable[[State, Player, list[Event]], None]]] = {
    "explore": explore.begin,
    "develop": build.begin,
    "settle": build.begin,
    "produce": produce.begin,
    "ship": ship.begin,
    "manage": manage.begin,
}
"""What starts each step for one player."""
_OPTIONS: Final[dict[Task | None, Callable[[Board, Player], Iterator[Move]]]] = {
    "start": setup.starts,
    "explore": explore.explorations,
    "place": explore.placements,
    "build": build.builds,
    "remove": build.removals,
    "produce": produce.productions,
    "ship": ship.shipments,
    "manage": manage.managements,
}


def play(state: State, move: Move) -> list[Event]:
    """Apply a move and return what it caused. An `IllegalMove` leaves the state as it was."""
    events: list[Event] = []
    if type(move) is moves.Extra:
        _roll_extra(state, move, events)
        return events
    try:
        decode, task, handler = _CHECKED[type(move)]
        move = decode(_encode(move))
    except (KeyError, TypeError, ValueError, OverflowError, MsgspecError):
        raise IllegalMove("malformed_move") from None
    if not 0 <= move.seat < len(state.players):
        raise IllegalMove("no_such_seat", seat=move.seat, count=len(state.players))
    player = state.players[move.seat]
    if player.task != task or state.drawing is not None or state.step == "setup":
        _check_turn(state, player, task)
    handler(state, player, move, events)
    if player.task is None:
        _advance(state, events)
    return events


def _check_turn(state: State, player: Player, task: Task) -> None:
    if state.step == "over":
        raise IllegalMove("game_over")
    if state.step == "extra":
        raise IllegalMove("extra_due")
    if task == "assign" and state.step == "assign" and player.layout:
        return
    awaiting = state.awaiting
    if player.seat not in awaiting:
        first = state.players[awaiting[0]]
        if first.task in ("deal", "draw"):
            raise IllegalMove("chance_due", name=first.name, task=first.task)
        names = tuple(state.players[seat].name for seat in awaiting)
        raise IllegalMove("not_your_move", step=state.step, names=names)
    if player.task != task:
        raise IllegalMove("wrong_task", task=player.task)


def _roll_extra(state: State, move: moves.Extra, events: list[Event]) -> None:
    if move.seat != moves.TABLE or move.face not in FACE_NAMES:
        raise IllegalMove("malformed_move")
    if state.step != "extra":
        raise IllegalMove("game_over" if state.step == "over" else "extra_not_due")
    if move.face == "wild":
        raise IllegalMove("no_such_face", color="white", face=move.face)
    events.append(ExtraRolled(move.face))
    assign.activate(state, move.face, events)
    _begin_step(state, 0, events)
    _advance(state, events)


def _advance(state: State, events: list[Event]) -> None:
    """End steps until one needs a move."""
    while True:
        for player in state.players:
            if player.task:
                return
        step = state.step
        if step in PHASES:
            if step == "explore" and explore.offer_extra_tile(state):
                return
            for player in state.players:
                end_phase(state, player, step, events)
            _begin_step(state, state.active.index(step) + 1, events)
        elif step == "assign":
            assign.reveal(state, events)
            if len(state.players) == 2:
                state.step = "extra"
                return
            assign.activate(state, None, events)
            _begin_step(state, 0, events)
        elif step == "setup":
            begin_round(state, events)
        else:
            _end_round(state, events)
            return


def end_phase(state: State, player: Player, phase: Phase, events: list[Event]) -> None:
    """Return a player's unused dice, and pay the phase's income."""
    if phase == "ship" or (phase == "produce" and player.produce):
        return_unused(player, phase, events)
    if player.powers.phase_income:
        income.pay(state, player, phase, events)


def _begin_step(state: State, index: int, events: list[Event]) -> None:
    began = StepBegan(state.active[index] if index < len(state.active) else "manage")
    state.step = began.step
    events.append(began)
    begin = STEP_STARTS[began.step]
    for player in state.players:
        begin(state, player, events)


def begin_round(state: State, events: list[Event]) -> None:
    state.step, state.active = "assign", ()
    for player in state.players:
        player.task = "roll"
        player.rolled = player.scouted_with = ()
        player.layout = None
        player.drawn = 0
    events.append(RoundBegan(state.round))


def _end_round(state: State, events: list[Event]) -> None:
    if why := scoring.ending(state):
        state.step = "over"
        state.winners = scoring.winners(state)
        events.append(GameEnded(why, state.winners))
    else:
        state.round += 1
        begin_round(state, events)


def legal_moves(board: Board, seat: int) -> Iterator[Move]:
    """The decisions open to a seat, given a state or that seat's view.

    Chance, layouts (see `layout`) and scouts that abandon several tiles are not listed.
    """
    player = board.players[seat]
    options = _OPTIONS.get(player.task)
    return options(board, player) if options and seat in board.awaiting else iter(())


def forced_move(board: Board, seat: int) -> Move | None:
    """The seat's move, if no other would end differently."""
    options = list(islice(legal_moves(board, seat), 2))
    if len(options) == 1:
        return options[0]
    player = board.players[seat]
    if options and player.task == "produce" and produce.order_is_all_that_differs(player):
        return options[0]
    return None
