"""A game as its start and its moves, which can be opened at any moment."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from rftg_core.engine import play
from rftg_core.events import Event
from rftg_core.moves import Move
from rftg_core.phases.setup import new_game
from rftg_core.position import Position, from_position
from rftg_core.scoring import score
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

    def __init__(self, start: Sequence[str] | Position, moves: Iterable[Move] = ()) -> None:
        self.start = start if isinstance(start, Position) else list(start)
        self.state = from_position(start) if isinstance(start, Position) else new_game(start)
        self.entries: list[Entry] = []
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
        if len(self) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(state.copy())
        if state.round != before or state.step == "over":
            self._round_ends.append((len(self), [score(player) for player in state.players]))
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
        for entry in self.entries[index * _CHECKPOINT_EVERY : count]:
            play(state, entry.move)
        return state

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves."""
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
        """Every seat's score at the end of each finished round."""
        return [scores for _, scores in self._round_ends]
