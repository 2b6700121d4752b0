"""What a seat may know. All hiding is done here."""

from collections.abc import Iterable
from copy import copy
from random import Random
from typing import Final

from msgspec import structs

from rftg_core.events import Assigned, Drew, Event, Placed, Rolled
from rftg_core.moves import Assign, Deal, Draw, Move, Place, RollDice
from rftg_core.state import HIDDEN, Board, Player, State
from rftg_core.tiles import SQUARES, TILES

WATCHER: Final = -1
"""In place of a seat: someone who knows only what is public."""
REFEREE: Final = -2
"""In place of a seat: someone who knows everything."""


class View(Board, gc=False):
    """The game as one seat sees it. It shares nothing mutable with the state."""

    seat: int = WATCHER

    @property
    def me(self) -> Player:
        if self.seat < 0:
            raise ValueError("this view belongs to no seat")
        return self.players[self.seat]

    def unseen_tiles(self) -> list[int]:
        """The numbers of the tiles that are in the bag or hidden from this seat."""
        seen = set(self.abandoned)
        for player in self.players:
            seen.update(player.hand)
            for tile in (*player.developments, *player.worlds, *player.influence):
                if tile != HIDDEN:
                    seen.add(SQUARES[tile].number)
        return [number for number in TILES if number not in seen]


def _shared(board: Board) -> tuple[object, ...]:
    return structs.astuple(board)[1 : len(Board.__struct_fields__)]


def _covered(stack: tuple[str, ...]) -> tuple[str, ...]:
    return stack[:1] + (HIDDEN,) * (len(stack) - 1)


def view_for(state: State, seat: int) -> View:
    """The view of a seat, a `WATCHER` or a `REFEREE`."""
    players = [copy(player) for player in state.players]
    for player in players:
        if seat not in (player.seat, REFEREE):
            player.developments = _covered(player.developments)
            player.worlds = _covered(player.worlds)
            player.hand = (0,) * len(player.hand)
            if state.step == "assign":
                player.rolled, player.layout = (), None
    return View(players, *_shared(state), seat=seat)  # type: ignore[arg-type,misc]


def redact(events: Iterable[Event], seat: int) -> list[Event]:
    """The events as a seat, a `WATCHER` or a `REFEREE` may know them."""
    if seat == REFEREE:
        return list(events)
    known: list[Event] = []
    for event in events:
        match event:
            case Drew() if event.seat != seat:
                known.append(Drew(event.seat, 0, event.source))
            case Placed() if event.seat != seat and not event.on_top:
                known.append(Placed(event.seat, HIDDEN, event.side, False))
            case Rolled() if event.seat != seat:
                known.append(Rolled(event.seat, ()))
            case Assigned() if event.seat != seat:
                known.append(Assigned(event.seat, None))
            case _:
                known.append(event)
    return known


def is_secret(move: Move, seat: int) -> bool:
    """Whether a move's text tells a seat more than its events do, at the time it is played."""
    hides = isinstance(move, Deal | RollDice | Assign | Draw | Place)
    return hides and seat not in (move.seat, REFEREE)


def imagine(view: View, rng: Random) -> State:
    """A whole state that the view could be of, with the hidden tiles drawn at random.

    Rivals whose dice are still secret are left to roll and assign again.
    """
    unseen = view.unseen_tiles()
    rng.shuffle(unseen)

    def filled(stack: tuple[str, ...], side: int) -> tuple[str, ...]:
        return tuple([TILES[unseen.pop()][side].id if tile == HIDDEN else tile for tile in stack])

    players = [copy(player) for player in view.players]
    for player in players:
        player.developments = filled(player.developments, 0)
        player.worlds = filled(player.worlds, 1)
        player.hand = tuple([number or unseen.pop() for number in player.hand])
        if view.step == "assign" and not player.rolled:
            player.task = "roll"
    bag = sum([1 << number for number in unseen])
    return State(players, *_shared(view), bag=bag)  # type: ignore[arg-type,misc]
