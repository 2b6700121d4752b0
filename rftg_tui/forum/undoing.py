"""Taking back the game master's last entry."""

from rftg_core.engine import forced_move
from rftg_core.moves import TABLE, Chance
from rftg_core.notation import format_move
from rftg_tui.forum.order_queue import pending_of
from rftg_tui.game.ledger import Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Problem


def _last_typed(table: Table, floor: int) -> LedgerEntry | None:
    """Among moves that came by other means, each one that a person gave is an entry."""
    record = table.record
    for index in range(len(record) - 1, floor - 1, -1):
        move = record.entries[index].move
        if move.seat != TABLE and move.seat not in table.people:
            continue
        if isinstance(move, Chance):
            typed = table.options.dice == "manual" or table.seed is None
        else:
            typed = forced_move(record.state_at(index), move.seat) is None
        if typed:
            return LedgerEntry(format_move(move), index, len(record), pending_of(table))
    return None


def take_back(table: Table) -> LedgerEntry:
    """Undo the last entry, with all that followed from it, and return it."""
    entries = table.ledger.entries if table.ledger else []
    entries = [entry for entry in entries if entry.first <= entry.last <= len(table.record)]
    entry = _last_typed(table, entries[-1].last if entries else 0)
    if entry is None and not entries:
        raise Problem("forum.nothing_to_undo")
    entry = entry or entries.pop()
    ledger = Ledger(entry.before, entries)
    table.ledger = None if ledger == Ledger() else ledger
    table.rewind(entry.first)
    return entry
