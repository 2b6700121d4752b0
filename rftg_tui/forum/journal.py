"""The game master's entries: taking them back, and listing them."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct, structs

from rftg_core.engine import forced_move
from rftg_core.errors import Refusal
from rftg_core.moves import TABLE, Chance
from rftg_core.notation import format_move, parse_move
from rftg_tui.forum.entering import Post
from rftg_tui.forum.receipt import ledger_of, pending_of
from rftg_tui.forum.report import handover_text
from rftg_tui.forum.stand_ins import rename, withdraw_resignation
from rftg_tui.game.ledger import Handover, Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.orders.order import verb_of
from rftg_tui.orders.phrasing import order_text
from rftg_tui.orders.refusing import shortened
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable

_Entry = TypeVar("_Entry")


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


def _last_by_other_means(table: Table, entries: Sequence[LedgerEntry]) -> LedgerEntry | None:
    """A move or a resignation that came at the table, after the last of the entries."""
    floor = entries[-1].last if entries else 0
    entered = [e.handover.seat for e in entries if e.handover and e.handover.resigns]
    for seat, move, _ in reversed(table.record.resignations):
        if move >= floor and seat not in entered:
            handover = Handover(seat, resigns=True)
            left = LedgerEntry("", move, len(table.record), pending_of(table), handover=handover)
            return _last_typed(table, move) or left
    return _last_typed(table, floor)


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
    entry = _last_by_other_means(table, entries)
    if entry is None and not entries:
        return None
    entry = entry or entries.pop()
    if not (entry.handover or entry.restated) and (entry.talk is None or not entry.post):
        entry = structs.replace(entry, restated=_post_from_moves(table, entry))
    ledger = structs.replace(ledger, pending=entry.before, entries=entries)
    table.ledger = None if ledger == Ledger() else ledger
    handover = entry.handover
    if handover and handover.resigns:
        withdraw_resignation(table, handover.seat)
    table.rewind(entry.first)
    try:
        for move in entry.rewrote:
            table.record.play(parse_move(move))
    except Refusal:
        raise Problem("forum.spoiled_entry") from None
    if handover and handover.name and handover.seat in table.people:
        rename(table, handover.seat, entry.former_name)
    return structs.replace(entry, round=table.state.round)


def copy_of(table: Table) -> Table:
    copy = Table(table.record.copy(), table.seats, table.seed, table.options, table.ledger)
    copy.take_notes_from(table)
    return copy


def made_entries(table: Table) -> list[LedgerEntry]:
    """Moves that came by other means are entries too, so the list is what undoing would give."""
    copy = copy_of(table)
    return list(iter(lambda: take_back(copy), None))[::-1]


def post_of(entry: LedgerEntry) -> str:
    return entry.post or entry.restated


def entry_summary(t: Translator, entry: LedgerEntry) -> str:
    if entry.handover:
        return handover_text(t, entry.handover)
    if entry.text.startswith(tuple(words(each)("form.begins") for each in LANGUAGES)):
        return shortened(entry.text)
    return shortened(" / ".join(filter(None, map(str.strip, post_of(entry).splitlines()))))


def numbered(entries: Sequence[_Entry], number: int) -> _Entry:
    if not 1 <= number <= len(entries):
        raise Problem("forum.entries.no_such", n=number, count=len(entries))
    return entries[number - 1]


class EntryView(Struct, frozen=True):
    number: int
    round: int
    author: str
    summary: str
    is_waiting: bool
    """Whether an amendment took it back, and could not make it again."""
    post: Post
    seat: int | None
    """Whose post it was said to be."""


def entry_views(t: Translator, table: Table) -> list[EntryView]:
    made = made_entries(table)
    names: dict[int | None, str] = dict(enumerate(player_names(table.state)))
    views = []
    for number, entry in enumerate(made + ledger_of(table).waiting, 1):
        seat = entry.handover.seat if entry.handover else entry.seat
        author = names.get(seat, t("forum.entries.several"))
        view = EntryView(
            number=number,
            round=entry.round,
            author=printable(entry.former_name) or author,
            summary=entry_summary(t, entry),
            is_waiting=number > len(made),
            post=Post(post_of(entry), talk=frozenset(entry.talk or ())),
            seat=entry.seat if entry.only and entry.seat in table.people else None,
        )
        views.append(view)
    return views
