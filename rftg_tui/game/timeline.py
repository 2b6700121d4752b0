"""A place in a recorded game, and the steps that lead from it in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import structs

from rftg_core.record import Record
from rftg_tui.game.table import Table, fresh_seed

Stride: TypeAlias = Literal["move", "phase", "round", "game"]


class Timeline:
    """A place is the number of moves played before it."""

    def __init__(self, record: Record, at: int = 0) -> None:
        self.length = len(record)
        self.at = at
        self.rounds: dict[int, int] = {}
        """Where each round starts."""
        phases: dict[object, int] = {}
        moments = [(entry.round, entry.step) for entry in record.entries]
        for count, (number, step) in enumerate([*moments, (record.state.round, record.state.step)]):
            phases.setdefault((number, step), count)
            if step != "setup":
                self.rounds.setdefault(number, count)
        self._stops: dict[Stride, Sequence[int]] = {
            "move": range(self.length + 1),
            "phase": sorted({*phases.values(), self.length}),
            "round": sorted({0, *self.rounds.values(), self.length}),
            "game": (0, self.length),
        }

    def next_stop(self, stride: Stride, forward: bool) -> int:
        stops = self._stops[stride]
        index = bisect_right(stops, self.at) if forward else bisect_left(stops, self.at) - 1
        return stops[max(0, min(index, len(stops) - 1))]


def branch(table: Table, count: int, seat: int) -> Table:
    """A new game that shares the first `count` moves, and the dice to come.

    In a game of bots alone, a person takes over `seat`. Whoever resigned is back in the game.
    """
    record = Record(table.record.start, table.record.moves[:count])
    seats = list(table.seats)
    if not table.people:
        seats[seat] = "human"
    seed = fresh_seed() if table.seed is None else table.seed
    branched = Table(record, seats, seed, structs.replace(table.options, dice="auto"))
    branched.take_notes_from(table)
    branched.practice = "replay"
    return branched
