"""Leaving a game before its end. The seat is still played, but no longer for whoever left."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_core import scoring
from rftg_core.state import Departure, State


class Resignation(NamedTuple):
    seat: int
    move: int
    """How many moves had been played. 0 also stands for a time that is not known."""
    forfeited: bool = False
    """The player missed too many moves, and did not choose to leave."""


def _order(resignations: Sequence[Resignation], own: Resignation) -> int:
    """Forfeits that fall together have no order, and nor have resignations of unknown time."""
    for index, other in enumerate(resignations):
        unordered = own.move == 0 or (own.forfeited and other.forfeited)
        if other.move == own.move and unordered:
            return index
    return resignations.index(own)


def mark_resigned(state: State, resignations: Sequence[Resignation], moves: int) -> None:
    """Mark those who resigned when a game stood as `state` does, after so many moves."""
    for resignation in resignations:
        if resignation.move == moves and state.step != "over":
            player = state.players[resignation.seat]
            player.resigned = Departure(
                order=_order(resignations, resignation),
                round=state.round,
                forfeited=resignation.forfeited,
                score=scoring.breakdown(player),
            )


def end_early(state: State) -> None:
    """End the game as it stands, wherever in a round that is."""
    state.step = "over"
    state.drawing = None
    state.winners = scoring.winners(state)
    for player in state.players:
        player.task = None
