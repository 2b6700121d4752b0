"""Taking back the game master's entries."""

from collections import Counter

from msgspec import structs

from rftg_core.engine import forced_move
from rftg_core.errors import Refusal
from rftg_core.moves import TABLE, Chance
from rftg_core.notation import format_move, parse_move
from rftg_tui.forum.receipt import ledger_of, pending_of
from rftg_tui.forum.stand_ins import rename
from rftg_tui.game.ledger import Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.orders.order import verb_of
from rftg_tui.orders.order_text import order_text
from rftg_tui.text.catalogue import Problem, words


def _was_typed(table: Table, index: int) -> bool:
    move = table.record.entries[index].move
    if index in table.stood_in or (move.seat != TABLE and move.seat not in table.people):
        return False
    if isinstance(move, Chance):
        return table.options.dice == "manual" or table.seed is None
    return forced_move(table.record.state_at(index), move.seat) is None


def _last_typed(table: Table, floor: int) -> LedgerEntry | None:
    """Among moves that came by other means, each one that a person gave is an entry."""
    for index in range(len(table.record) - 1, floor - 1, -1):
        if _was_typed(table, index):
            text = format_move(table.record.entries[index].move)
            return LedgerEntry(text, index, len(table.record), pending_of(table), text, talk=[])
    return None


def _post_from_moves(table: Table, entry: LedgerEntry) -> str:
    """What the last entry ordered, in the notation."""
    after = pending_of(table).kept
    # A kept order loses its condition once that holds, so it is known by its words.
    still_kept = {(order.seat, order.verb, order.text) for order in after}
    kept_before = {(order.seat, order.verb, order.text) for order in entry.before.kept}
    used: Counter[tuple[int, str]] = Counter(
        (order.seat, order.verb)
        for order in entry.before.kept
        if (order.seat, order.verb, order.text) not in still_kept
    )
    away = {bot.seat for bot in entry.before.stand_ins}
    lines = []
    for index in range(entry.first, entry.last):
        move = table.record.entries[index].move
        used[move.seat, verb_of(type(move))] -= 1
        is_own = used[move.seat, verb_of(type(move))] < 0 and move.seat not in away
        if is_own and _was_typed(table, index):
            lines.append(format_move(move))
    for order in after:
        if (order.seat, order.verb, order.text) not in kept_before:
            seat = order.seat + 1 or "table"
            ahead = f"round {order.round}: " if order.round > table.state.round else ""
            text = order_text(words("en"), order, table.state.players[order.seat])
            lines.append(f"{seat}: {ahead}{text}")
    return "\n".join(lines)


def take_back(table: Table) -> LedgerEntry | None:
    """Undo the last entry, with all that followed from it. It is returned ready to enter again."""
    ledger = ledger_of(table)
    entries = [entry for entry in ledger.entries if entry.first <= entry.last <= len(table.record)]
    entry = _last_typed(table, entries[-1].last if entries else 0)
    if entry is None and not entries:
        return None
    entry = entry or entries.pop()
    if not (entry.handover or entry.restated) and (entry.talk is None or not entry.post):
        entry = structs.replace(entry, restated=_post_from_moves(table, entry))
    ledger = structs.replace(ledger, pending=entry.before, entries=entries)
    table.ledger = None if ledger == Ledger() else ledger
    table.rewind(entry.first)
    try:
        for move in entry.rewrote:
            table.record.play(parse_move(move))
    except Refusal:
        raise Problem("forum.spoiled_entry") from None
    handover = entry.handover
    if handover and handover.name and handover.seat in table.people:
        rename(table, handover.seat, entry.former_name)
    return structs.replace(entry, round=table.state.round)
