"""Each round in short: who selected what, and what each phase gave them. All of it is public."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from rftg_core import events as e
from rftg_core.dice import PHASES, Phase
from rftg_core.record import Entry, Record


class Deed(Struct):
    """What one phase gave one player."""

    credits: int = 0
    vp: int = 0
    drawn: int = 0
    built: tuple[str, ...] = ()
    progress: tuple[int, int] | None = None
    """The dice left waiting on a tile, and its cost."""
    goods: int = 0


class RoundSummary(NamedTuple):
    number: int
    selected: tuple[Phase, ...]
    """By seat."""
    active: tuple[Phase, ...]
    deeds: dict[tuple[int, str], Deed]
    """By seat and phase."""

    def built(self, seat: int) -> tuple[str, ...]:
        deeds = (deed for (doer, _), deed in self.deeds.items() if doer == seat)
        return tuple(tile for deed in deeds for tile in deed.built)


def _note(deed: Deed, event: e.Event) -> None:
    match event:
        case e.GotCredits():
            deed.credits += event.amount - event.lost
        case e.GotVp():
            deed.vp += event.amount
        case e.Banked():
            deed.credits = deed.credits - 1
            deed.vp = deed.vp + 1
        case e.Drew():
            deed.drawn += 1
        case e.Built():
            deed.built += (event.tile,)
        case e.Waiting():
            deed.progress = event.total, event.cost
        case e.Produced():
            deed.goods += 1


def _summary(entries: Sequence[Entry]) -> RoundSummary | None:
    selected: list[Phase] = []
    active: tuple[Phase, ...] = ()
    deeds: dict[tuple[int, str], Deed] = defaultdict(Deed)
    step = ""
    for entry in entries:
        for event in entry.events:
            if isinstance(event, e.StepBegan):
                step = event.step
            elif isinstance(event, e.Revealed):
                selected.append(event.layout.selected)
            elif isinstance(event, e.Activated):
                active = event.phases
            elif step in PHASES and isinstance(event, e.SeatEvent):
                _note(deeds[event.seat, step], event)
    if not selected:
        return None
    return RoundSummary(entries[0].round, tuple(selected), active, dict(deeds))


class Chronicle:
    """Only the moves since the last finished round are read again."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._read: list[tuple[int, Entry, RoundSummary | None]] = []
        """For each round: how many moves it ends after, the last of them, and its summary."""

    def rounds(self, moves: int) -> list[RoundSummary]:
        """The rounds revealed within the first so many moves."""
        entries = self._record.entries
        read = self._read
        while read and (read[-1][0] > moves or entries[read[-1][0] - 1] is not read[-1][1]):
            read.pop()
        if read and read[-1][0] < moves:
            read.pop()
        end = read[-1][0] if read else 0
        for _, group in groupby(entries[end:moves], key=lambda entry: entry.round):
            played = list(group)
            end += len(played)
            read.append((end, played[-1], _summary(played)))
        return [summary for _, _, summary in read if summary]
