"""What each seat has not yet been told."""

from collections.abc import Callable
from itertools import filterfalse, groupby

from rftg_core import scoring
from rftg_core.events import Drew, Event, Rolled
from rftg_core.record import Entry
from rftg_core.view import redact
from rftg_tui.game.stand_ins import assigned_by_bot
from rftg_tui.game.table import Table
from rftg_tui.plain import readout
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names


class News:
    def __init__(self, table: Table, t: Translator) -> None:
        self.table, self.t = table, t
        self._before = table.record.entries[: self._round_began(table.state.round)]
        self._told: dict[int, list[Entry]] = {}
        self._told_of_end: set[int] = set()
        self._told_departures: dict[int, list[Event]] = {}

    def _round_began(self, number: int) -> int:
        return 0 if number <= 1 else self.table.record.round_start(number) or 0

    def since_last(self, seat: int) -> list[str]:
        entries, told = self.table.record.entries, self._told.get(seat, self._before)
        # After an undo the record may be shorter, or hold other moves in the same places.
        known = min(len(told), len(entries))
        while known and told[known - 1] is not entries[known - 1]:
            known -= 1
        self._told[seat] = list(entries)
        self.table.shown_to(seat)
        departures = self._told_departures.setdefault(seat, [])
        lines = self._lines(seat, known, departures, skip=_in_next_question)
        state = self.table.state
        if scoring.ending(state) and state.step != "assign" and seat not in self._told_of_end:
            self._told_of_end.add(seat)
            lines += readout.outlook(self.t, self.table.view(seat))
        return lines

    def recent(self, seat: int) -> list[str]:
        """This round and the last."""
        return self._lines(seat, self._round_began(self.table.state.round - 1), [])

    def _lines(
        self,
        seat: int,
        since: int,
        departures: list[Event],
        skip: Callable[[Event], bool] = lambda event: False,
    ) -> list[str]:
        """`departures` are the events between moves that have been told. It gains the others."""
        record = self.table.record
        between = [count for count in range(since, len(record) + 1) if record.events_after(count)]
        lines = []
        for count in between:
            untold = [event for event in record.events_after(count) if event not in departures]
            departures += untold
            lines += self._move_lines(seat, range(since, count), skip)
            lines += [line.text for line in narrate(self.t, untold, player_names(record.state))]
            since = count
        return lines + self._move_lines(seat, range(since, len(record)), skip)

    def _move_lines(self, seat: int, moves: range, skip: Callable[[Event], bool]) -> list[str]:
        table, lines = self.table, []

        def stood_in_for(index: int) -> tuple[set[int], set[int]]:
            """Who did not make this move, and who did not make the assignments that it reveals."""
            mover = {table.record.entries[index].move.seat} if index in table.stood_in else set()
            return mover, assigned_by_bot(table.record, table.stood_in, index)

        for (mover, assigners), run in groupby(moves, stood_in_for):
            events = (event for index in run for event in table.record.entries[index].events)
            known = filterfalse(skip, redact(events, seat))
            for line in narrate(self.t, known, player_names(table.state)):
                if line.kind in ("round", "end"):
                    lines += ["", line.text]
                elif line.kind == "step":
                    lines.append(f"{line.text}:")
                elif line.seat in (assigners if line.kind == "reveal" else mover):
                    lines.append(self.t("plain.by_bot", deed=line.text))
                elif line.kind != "routine":
                    lines.append(line.text)
        return lines


def _in_next_question(event: Event) -> bool:
    return isinstance(event, Rolled) or (
        isinstance(event, Drew) and not event.source and event.number > 0
    )
