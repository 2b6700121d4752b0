"""What a seat may know. All hiding is done here."""

from collections.abc import Iterable
from random import Random
from typing import Final

from msgspec import structs

from rftg_core.events import Assigned, Drew, Event, Placed, Rolled
from rftg_core.moves import Assign, Deal, Draw, Move, Place, RollDice
from rftg_core.state import HIDDEN, Board, Player, State, copy_player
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

    def with_player(self, player: Player) -> "View":
        """The same view, with this player in its seat."""
        players = [player if one.seat == player.seat else one for one in self.players]
        return structs.replace(self, players=players)

    def unseen_tiles(self) -> list[int]:
        """The numbers of the tiles that are in the bag or hidden from this seat."""
        seen = set(self.abandoned)
        for player in self.players:
            seen.update(player.hand)
            for tile in (*player.developments, *player.worlds, *player.influence):
                if tile != HIDDEN:
                    seen.add(SQUARES[tile].number)
        return [number for number in TILES if number not in seen]


def view_for(state: State, seat: int) -> View:
    """The view of a seat, a `WATCHER` or a `REFEREE`."""
    players = []
    for original in state.players:
        player = copy_player(original)
        players.append(player)
        if player.seat == seat or seat == REFEREE:
            continue
        if len(stack := player.developments) > 1:
            player.developments = (stack[0],) + (HIDDEN,) * (len(stack) - 1)
        if len(stack := player.worlds) > 1:
            player.worlds = (stack[0],) + (HIDDEN,) * (len(stack) - 1)
        if player.hand:
            player.hand = (0,) * len(player.hand)
        if state.step == "assign":
            player.rolled, player.layout = (), None
    return View(
        players,
        state.round,
        state.step,
        state.active,
        state.in_bag,
        state.abandoned,
        state.drawing,
        state.explore_closed,
        state.winners,
        seat,
    )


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

    players = list(map(copy_player, view.players))
    for player in players:
        player.developments = filled(player.developments, 0)
        player.worlds = filled(player.worlds, 1)
        player.hand = tuple([number or unseen.pop() for number in player.hand])
        if view.step == "assign" and not player.rolled:
            player.task = "roll"
    bag = sum([1 << number for number in unseen])
    public = structs.astuple(view)[1 : len(Board.__struct_fields__)]
    return State(players, *public, bag=bag)  # type: ignore[misc]
