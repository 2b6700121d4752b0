"""What each seat has not yet been told."""

from collections.abc import Iterable

from rftg_core.events import Drew, Event, Rolled
from rftg_core.record import Entry
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names


class News:
    def __init__(self, table: Table, t: Translator) -> None:
        self.table, self.t = table, t
        self._before = table.record.entries[: self._round_began(table.state.round)]
        self._told: dict[int, list[Entry]] = {}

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
        events = self.table.events(seat, known)
        return self._lines(event for event in events if not _in_next_question(event))

    def recent(self, seat: int) -> list[str]:
        """This round and the last."""
        return self._lines(self.table.events(seat, self._round_began(self.table.state.round - 1)))

    def _lines(self, events: Iterable[Event]) -> list[str]:
        lines = []
        for line in narrate(self.t, events, player_names(self.table.state)):
            if line.kind in ("round", "end"):
                lines += ["", line.text]
            elif line.kind == "step":
                lines.append(f"{line.text}:")
            elif line.kind != "routine":
                lines.append(line.text)
        return lines


def _in_next_question(event: Event) -> bool:
    return isinstance(event, Rolled) or (
        isinstance(event, Drew) and not event.source and event.number > 0
    )
