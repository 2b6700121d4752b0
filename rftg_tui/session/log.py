"""What a seat was told of a game: its log, and the part that it has not read yet."""

from collections.abc import Callable, Iterator
from itertools import groupby

from rftg_core.events import Drew, Event, Revealed, Rolled
from rftg_core.moves import Assign
from rftg_core.record import Record
from rftg_core.view import redact
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import Line, narrate
from rftg_tui.text.moves import DiceText
from rftg_tui.text.names import player_names

_LONGEST_LOG = 2000
"""Moves. Real games have under a thousand."""


class Bookmark:
    """A place in a record whose last moves may be taken back, and others played instead."""

    def __init__(self, record: Record, moves: int) -> None:
        self._record = record
        self._read = record.entries[:moves]
        self.moves = moves

    def still_standing(self) -> int:
        """How many of the moves before the place are still in the record."""
        entries = self._record.entries
        count = min(self.moves, len(entries))
        while count and self._read[count - 1] is not entries[count - 1]:
            count -= 1
        return count


def round_start(record: Record, number: int) -> int:
    """How many moves precede a round. The first includes the setup."""
    return 0 if number <= 1 else record.round_start(number) or 0


def log_lines(
    t: Translator, table: Table, seat: int, moves: range, dice: DiceText | None = None
) -> list[Line]:
    """What a seat knows of the moves with these indexes."""
    return _lines(t, table, seat, moves[-_LONGEST_LOG:], [], lambda event: True, dice)


class Unread:
    """One seat's news. It leaves out the seat's roll and draws, which its next question shows."""

    def __init__(self, table: Table, seat: int, moves: int) -> None:
        self._table = table
        self._seat = seat
        self._bookmark = Bookmark(table.record, moves)
        self._departures: list[Event] = []

    def read(self, t: Translator) -> list[Line]:
        record = self._table.record
        moves = range(self._bookmark.still_standing(), len(record))
        self._bookmark = Bookmark(record, len(record))
        return _lines(t, self._table, self._seat, moves, self._departures, _is_news)


def _is_news(event: Event) -> bool:
    own_draw = isinstance(event, Drew) and not event.source and event.number > 0
    return not (own_draw or isinstance(event, Rolled))


def _lines(
    t: Translator,
    table: Table,
    seat: int,
    moves: range,
    departures: list[Event],
    wanted: Callable[[Event], bool],
    dice: DiceText | None = None,
) -> list[Line]:
    """`departures` are the events between moves that have been told. It gains the others."""
    record = table.record
    names = player_names(record.state)

    def of_moves(indexes: range) -> Iterator[Line]:
        for (mover, assigners), run in groupby(indexes, lambda at: _stood_in_for(table, at)):
            events = (event for index in run for event in record.entries[index].events)
            for line in narrate(t, filter(wanted, redact(events, seat)), names, dice):
                if line.kind != "routine":
                    by_bot = line.seat in (assigners if line.kind == "reveal" else mover)
                    yield line._replace(by_bot=by_bot)

    lines: list[Line] = []
    start = moves.start
    for count in range(moves.start, moves.stop + 1):
        untold = [event for event in record.events_after(count) if event not in departures]
        if untold:
            departures += untold
            lines += of_moves(range(start, count))
            lines += narrate(t, untold, names)
            start = count
    return [*lines, *of_moves(range(start, moves.stop))]


def _stood_in_for(table: Table, index: int) -> tuple[set[int], set[int]]:
    """For whom a bot made this move, and for whom it made the assignments that the move reveals."""
    entries = table.record.entries
    entry = entries[index]
    mover = {entry.move.seat} if index in table.stood_in else set()
    if not any(isinstance(event, Revealed) for event in entry.events):
        return mover, set()
    earlier = (entries[at] for at in table.stood_in if at <= index)
    this_round = (one.move for one in earlier if one.round == entry.round)
    return mover, {move.seat for move in this_round if isinstance(move, Assign)}
