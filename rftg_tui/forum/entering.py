"""Making an entry: a post, or a seat that changes hands."""

from collections.abc import Sequence

from msgspec import structs

from rftg_core.notation import format_move
from rftg_tui.forum.late_abandon import abandon_late, find_scout
from rftg_tui.forum.order_queue import OrderQueue
from rftg_tui.forum.receipt import NothingOrdered, Notice, Receipt, pending_of
from rftg_tui.forum.report import awaited, notice_lines
from rftg_tui.forum.stand_ins import hand_over
from rftg_tui.game.ledger import Handover, Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.orders.addressing import seat_named
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import Phrase, with_advice
from rftg_tui.orders.reading import Reading, read_post
from rftg_tui.orders.refusing import AtLine, NotAnOrder
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

SKIP_FLAG = "--skip-prose"
_LONGEST_KEPT_POST = 20_000


def enter(table: Table, orders: Sequence[Order], entry: LedgerEntry | None = None) -> Receipt:
    """Take all of a post's orders, or raise a `Problem` and leave the table as it was.

    `entry` is what the ledger is to remember of the post, or a handover to be made.
    """
    entry, before = entry or LedgerEntry("", 0, 0), pending_of(table)
    scout, names = find_scout(table, orders), table.record.names
    first = len(table.record) if scout is None else scout
    rewritten, pending = table.record.moves[first:], before.copy()
    try:
        if entry.handover:
            hand_over(table, pending, entry.handover)
        unread = orders if scout is None else abandon_late(table, scout, orders, pending)
        queue = OrderQueue(table, pending, unread)
        queue.work()
    except Problem:
        table.rewind(first)
        for move in rewritten:
            table.record.play(move)
        raise
    if len(table.record) > first or pending != before or entry.handover:
        entry = structs.replace(
            entry,
            text=orders[0].text if orders else "",
            first=first,
            last=len(table.record),
            before=before,
            former_name=names[entry.handover.seat] if entry.handover else "",
            rewrote=[format_move(move) for move in rewritten],
            round=0,
        )
        ledger = table.ledger or Ledger()
        table.ledger = structs.replace(ledger, pending=pending, entries=[*ledger.entries, entry])
    return Receipt(first, {order.seat for order in orders}, queue.notices)


def _only_candidate(table: Table) -> int | None:
    """The seat that a post which names none can only be from."""
    away = [bot.seat for bot in pending_of(table).stand_ins]
    people = [seat for seat in table.people if seat not in away]
    awaiting = [seat for seat in table.state.awaiting if seat in people]
    return next((seats[0] for seats in (people, awaiting) if len(seats) == 1), None)


def post_entry(table: Table, text: str, label: str | None, skip_prose: bool) -> LedgerEntry:
    """An entry, yet to be made, for a post by the seat that `label` names."""
    seat = _only_candidate(table) if label is None else seat_named(label, table.record.names)
    return LedgerEntry(
        "", 0, 0, post=text, seat=seat, only=label is not None, skip_prose=skip_prose
    )


def handover_entry(handover: Handover) -> LedgerEntry:
    return LedgerEntry("", 0, 0, handover=handover)


def _read(table: Table, entry: LedgerEntry, skip_switch: str) -> Reading:
    try:
        return read_post(
            entry.post,
            table.state,
            entry.seat if entry.seat in range(len(table.seats)) else None,
            only=entry.only,
            skip_prose=entry.skip_prose,
            keeping={order.seat for order in pending_of(table).kept},
        )
    except AtLine as refused:
        cause = refused.cause
        if isinstance(cause, NotAnOrder) and cause.key != "orders.telling":
            cause = Problem("forum.prose", cause=cause, switch=skip_switch)
        if refused.seat is not None:
            cause = with_advice(cause, table.state, refused.seat)
        raise AtLine(refused.lines, refused.text, cause) from None


def _no_orders(table: Table, receipt: Receipt) -> Problem:
    told = Phrase(lambda t: "".join(f"{line}\n" for line in notice_lines(t, table, receipt)))
    return Problem("forum.no_orders", skipped=told, awaited=Phrase(lambda t: awaited(t, table)))


def make_entry(table: Table, entry: LedgerEntry, skip_switch: str = SKIP_FLAG) -> Receipt:
    """Take all of an entry or, raising a `Problem`, none of it.

    `skip_switch` is what the game master would use to have prose left out.
    """
    if entry.handover:
        return enter(table, [], entry)
    # A longer post is not kept. If it is ever needed, its moves stand for it.
    text = "\n".join(map(printable, entry.post.splitlines()))
    kept = structs.replace(entry, post=text if len(text) <= _LONGEST_KEPT_POST else "")
    try:
        reading = _read(table, entry, skip_switch)
        if not reading.orders:
            raise NothingOrdered([])
        receipt = enter(table, reading.orders, kept)
    except AtLine as refused:
        raise Problem("forum.refused", why=refused) from None
    except NothingOrdered as nothing:
        raise _no_orders(table, Receipt(0, set(), nothing.notices, reading.skipped)) from None
    replaced = [Notice("replaced", order) for order in reading.replaced]
    return receipt._replace(notices=replaced + receipt.notices, skipped=reading.skipped)
