"""Which lines of a log are a stand-in's doing."""

from collections.abc import Collection

from rftg_core.events import Revealed
from rftg_core.moves import Assign
from rftg_core.record import Record


def assigned_by_bot(record: Record, stood_in: Collection[int], index: int) -> set[int]:
    """The seats whose dice this move reveals, and which a stand-in had assigned.

    Assignments are revealed together, by whichever move comes last.
    """
    entries = record.entries
    if not (stood_in and any(isinstance(event, Revealed) for event in entries[index].events)):
        return set()
    this_round = (
        at for at in stood_in if at <= index and entries[at].round == entries[index].round
    )
    return {entries[at].move.seat for at in this_round if isinstance(entries[at].move, Assign)}
