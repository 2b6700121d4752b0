"""The log: what a seat was told, move by move."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from rftg_core.events import Event
from rftg_core.moves import Draw
from rftg_core.record import Entry, Record
from rftg_core.view import REFEREE, redact
from rftg_tui.game.stand_ins import assigned_by_bot
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import Line, narrate
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chips import dice_tokens, with_chips
from rftg_tui.ui.render.rows import Row, Span, wrap

_REMEMBERED = 200
_ROLES = {"round": "title", "step": "accent", "end": "title"}


class Story:
    """Moves are put into words only when shown, so a long game costs no more than a short one."""

    def __init__(
        self, t: Translator, record: Record, seat: int, stood_in: Collection[int] = ()
    ) -> None:
        """`stood_in` has the indexes of the moves that a bot made for a person."""
        self._stood_in = stood_in
        self.t, self._record, self.seat = t, record, seat
        self._names = player_names(record.state)
        self._told: dict[int, tuple[Entry, list[Line]]] = {}

    def lines(self, index: int) -> list[Line]:
        entry = self._record.entries[index]
        if index not in self._told or self._told[index][0] is not entry:
            if len(self._told) > _REMEMBERED:
                self._told.clear()
            events = redact(self._events(index), self.seat)
            lines = narrate(self.t, events, self._names, dice_tokens)
            lines = [self._credited(line, index) for line in lines]
            self._told[index] = entry, [line for line in lines if line.kind != "routine"]
        # A resignation can follow a move that has been told already.
        after = narrate(self.t, self._record.events_after(index + 1), self._names)
        return self._told[index][1] + after

    def _credited(self, line: Line, index: int) -> Line:
        if line.kind == "reveal":
            by_bot = line.seat in assigned_by_bot(self._record, self._stood_in, index)
        else:
            by_bot = index in self._stood_in and line.seat == self._record.entries[index].move.seat
        if line.seat is None or not by_bot:
            return line
        name = self.t("table.summary.by_bot", name=self._names[line.seat])
        return line._replace(text=f"{name}: {line.body}")

    def _events(self, index: int) -> list[Event]:
        """A rival's draws for one scout are all told with the last of them."""
        entries = self._record.entries

        def is_hidden_draw(at: int) -> bool:
            move = entries[at].move if 0 <= at < len(entries) else None
            return isinstance(move, Draw) and self.seat not in (move.seat, REFEREE)

        first = index
        if is_hidden_draw(index):
            if is_hidden_draw(index + 1):
                return []
            while is_hidden_draw(first - 1):
                first -= 1
        return [event for entry in entries[first : index + 1] for event in entry.events]

    def tail(self, count: int, moves: int) -> list[Line]:
        """The last `count` lines of the first `moves` moves."""
        lines: list[Line] = []
        while moves and len(lines) < count:
            moves -= 1
            lines = self.lines(moves) + lines
        return lines[-count:] if count > 0 else []


@lru_cache(maxsize=2048)
def _line_rows(t: Translator, line: Line, width: int, own: bool) -> list[Row]:
    if line.seat is None:
        indent = "" if line.kind in _ROLES else "  "
        row = [Span(f" {indent}"), *with_chips(t, line.text, _ROLES.get(line.kind, "bold"))]
    else:
        role = f"seat-{line.seat} bold" if own else f"seat-{line.seat}"
        name = Span(line.text[: len(line.text) - len(line.body)], role)
        row = [Span("   "), name, *with_chips(t, line.body, flat=True)]
    return wrap(row, width, indent=5)


def log_rows(t: Translator, lines: Sequence[Line], width: int, viewer: int) -> list[Row]:
    return [row for line in lines for row in _line_rows(t, line, width, line.seat == viewer)]
