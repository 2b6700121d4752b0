"""A game as its start and its moves, which can be opened at any moment."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from rftg_core.engine import play
from rftg_core.events import Event, GameEnded, Resigned
from rftg_core.moves import Move
from rftg_core.phases.setup import new_game
from rftg_core.position import Position, from_position
from rftg_core.resigning import Resignation, end_early, mark_resigned
from rftg_core.scoring import own_score
from rftg_core.state import State, Step

RULES_VERSION = 1
_CHECKPOINT_EVERY = 64


class Entry(NamedTuple):
    """A move, the round and step in which it was played, and what it caused."""

    move: Move
    round: int
    step: Step
    events: list[Event]


class Record:
    """Moves played from a start: the players' names, or a position."""

    def __init__(
        self,
        start: Sequence[str] | Position,
        moves: Iterable[Move] = (),
        resignations: Iterable[Resignation] = (),
    ) -> None:
        """Each of the `resignations` takes effect once its move has been played."""
        self.start = start if isinstance(start, Position) else list(start)
        self.state = from_position(start) if isinstance(start, Position) else new_game(start)
        self.entries: list[Entry] = []
        self.resignations = tuple(resignations)
        """The earliest first."""
        self.ended_early = False
        mark_resigned(self.state, self.resignations, 0)
        self._checkpoints = [self.state.copy()]
        self._round_ends: list[tuple[int, list[int]]] = []
        for move in moves:
            self.play(move)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def moves(self) -> list[Move]:
        return [entry.move for entry in self.entries]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.state.players]

    def play(self, move: Move) -> list[Event]:
        state = self.state
        before, step = state.round, state.step
        events = play(state, move)
        self.entries.append(Entry(move, before, step, events))
        mark_resigned(state, self.resignations, len(self))
        if len(self) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state.copy())
        if state.round != before or state.step == "over":
            self._round_ends.append((len(self), self._scores()))
        return events

    def _scores(self) -> list[int]:
        return [own_score(player) for player in self.state.players]

    def resign(self, seat: int, forfeited: bool = False) -> None:
        self.resignations += (Resignation(seat, len(self), forfeited),)
        mark_resigned(self.state, self.resignations, len(self))

    def end_early(self) -> None:
        """End the game after its last move, since too few players are left."""
        self.ended_early = True
        end_early(self.state)

    def events_after(self, count: int) -> list[Event]:
        """What happened between move number `count` and the next: resignations, and their end."""
        events: list[Event] = [
            Resigned(resignation.seat, resignation.forfeited)
            for resignation in self.resignations
            # One of unknown time is told with the first move.
            if max(1, resignation.move) == count
        ]
        if self.ended_early and count == len(self):
            events.append(GameEnded("resignation", self.state.winners))
        return events

    def copy(self) -> "Record":
        """A record that can be played on without changing this one."""
        other = copy(self)
        other.state, other.entries = self.state.copy(), list(self.entries)
        other._checkpoints, other._round_ends = list(self._checkpoints), list(self._round_ends)
        return other

    def state_at(self, count: int) -> State:
        """A copy of the state after the first `count` moves."""
        if not 0 <= count <= len(self):
            raise IndexError(count)
        index = count // _CHECKPOINT_EVERY
        state = self._checkpoints[index].copy()
        first = index * _CHECKPOINT_EVERY
        mark_resigned(state, self.resignations, first)
        for played, entry in enumerate(self.entries[first:count], first + 1):
            play(state, entry.move)
            mark_resigned(state, self.resignations, played)
        if self.ended_early and count == len(self):
            end_early(state)
        return state

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves, and the resignations up to then."""
        self.resignations = tuple(one for one in self.resignations if one.move <= count)
        self.ended_early = False
        self.state = self.state_at(count)
        del self.entries[count:]
        del self._checkpoints[count // _CHECKPOINT_EVERY + 1 :]
        while self._round_ends and self._round_ends[-1][0] > count:
            self._round_ends.pop()

    def round_start(self, number: int) -> int | None:
        """How many moves precede a round's first roll; None if the game has no such round."""
        if not self._checkpoints[0].round <= number <= self.state.round:
            return None
        for count, entry in enumerate(self.entries):
            if entry.round == number and entry.step != "setup":
                return count
        return None if self.state.step == "setup" else len(self)

    def scores_by_round(self) -> list[list[int]]:
        """Every seat's score at the end of each finished round, and at an early end."""
        rounds = [scores for _, scores in self._round_ends]
        return [*rounds, self._scores()] if self.ended_early else rounds
