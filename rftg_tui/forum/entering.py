"""Making an entry: a post, or a seat that changes hands."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec import structs

from rftg_tui.forum.form.blank import why_asked
from rftg_tui.forum.form.filled import read_form
from rftg_tui.forum.form.finding import FoundForm, check_no_form_lines, find_form
from rftg_tui.forum.order_queue import OrderQueue
from rftg_tui.forum.receipt import Receipt, pending_of
from rftg_tui.forum.replacing import adopt, check_rolls_stand, make_room
from rftg_tui.forum.report import PostRefused
from rftg_tui.forum.stand_ins import hand_over
from rftg_tui.game.ledger import Handover, Ledger, LedgerEntry, Pending
from rftg_tui.game.plan import Plan
from rftg_tui.game.plan_moves import planned_draw, question_left_by
from rftg_tui.game.table import Table
from rftg_tui.orders.addressing import seat_named
from rftg_tui.orders.phrasing import with_advice
from rftg_tui.orders.reading import MAX_POST, read_post
from rftg_tui.orders.refusing import AtLine, Unreadable
from rftg_tui.text.catalogue import Problem, words
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable

_LONGEST_KEPT_POST = 20_000


def _only_candidate(table: Table) -> int | None:
    """The seat that a post which names none can only be from."""
    away = [bot.seat for bot in pending_of(table).stand_ins]
    people = [seat for seat in table.people if seat not in away]
    awaiting = [seat for seat in table.state.awaiting if seat in people]
    return next((seats[0] for seats in (people, awaiting) if len(seats) == 1), None)


def post_entry(
    table: Table, text: str, label: str | None, talk: Collection[int] = ()
) -> LedgerEntry:
    """An entry, yet to be made, for a post by the seat that `label` names."""
    if len(text) > MAX_POST:
        raise Problem("orders.long_post", limit=MAX_POST)
    count = len(text.splitlines())
    if max(talk, default=0) > count:
        raise Problem("forum.no_such_line", n=max(talk), count=count)
    seat = _only_candidate(table) if label is None else seat_named(label, table.record.names)
    return LedgerEntry("", 0, 0, post=text, seat=seat, only=label is not None, talk=sorted(talk))


def handover_entry(handover: Handover) -> LedgerEntry:
    return LedgerEntry("", 0, 0, handover=handover)


@contextmanager
def _whole_or_nothing(table: Table, entry: LedgerEntry) -> Iterator[Pending]:
    """Give out a copy of what is pending. Unless a `Problem` is raised, the entry is recorded."""
    first = len(table.record)
    before = pending_of(table)
    pending = before.copy()
    try:
        yield pending
    except Problem:
        table.rewind(first)
        raise
    if len(table.record) > first or pending != before or entry.handover:
        made = structs.replace(entry, first=first, last=len(table.record), before=before, round=0)
        made.rewrote = []
        post = "\n".join(map(printable, entry.post.splitlines()))
        # A longer post is not kept. If it is ever needed, its moves stand for it.
        made.post = post if len(post) <= _LONGEST_KEPT_POST else ""
        ledger = table.ledger or Ledger()
        table.ledger = structs.replace(ledger, pending=pending, entries=[*ledger.entries, made])


def _enter_handover(table: Table, entry: LedgerEntry, handover: Handover) -> Receipt:
    first = len(table.record)
    entry.former_name = table.record.names[handover.seat]
    with _whole_or_nothing(table, entry) as pending:
        hand_over(table, pending, handover)
        queue = OrderQueue(table, pending, [])
        queue.work()
    return Receipt(first, set(), queue.notices)


def _enter_orders(table: Table, entry: LedgerEntry) -> Receipt:
    first = len(table.record)
    text = entry.restated or entry.post
    talk = set() if entry.restated else set(entry.talk or ())
    seat = entry.seat if entry.seat in range(len(table.seats)) else None
    try:
        post = read_post(text, table.state, seat, only=entry.only, talk=talk)
    except Unreadable:
        check_no_form_lines(text, talk)
        raise
    orders = post.orders
    cancellations = post.cancellations
    with _whole_or_nothing(table, entry) as pending:
        check_rolls_stand(pending, table.state, orders)
        notices = make_room(pending, table.state, orders, cancellations)
        if not (orders or notices):
            nothing = Problem("forum.nothing_to_cancel" if cancellations else "forum.no_orders")
            raise nothing if seat is None else with_advice(nothing, table.state, seat)
        entry.text = (orders or cancellations)[0].text
        queue = OrderQueue(table, pending, orders)
        queue.work()
        unmet = [
            notice for notice in queue.notices if notice.what == "unmet" and notice.order.lines
        ]
        if orders and len(unmet) == len(orders) and not notices:
            raise AtLine(orders[0].lines, orders[0].text, Problem("forum.unmet"))
    seats = {order.seat for order in orders + cancellations}
    unread = [
        (n, line) for n, line in enumerate(text.splitlines(), 1) if n in talk and line.strip()
    ]
    return Receipt(first, seats, notices + queue.notices, unread)


def _why_still_asked(table: Table, plan: Plan) -> Problem:
    view = table.view(plan.seat)
    if asked := question_left_by(plan, view):
        return why_asked(asked)
    draw = planned_draw(plan, view.me)
    return Problem("forum.not_in_bag", roll=draw.roll) if draw else Problem("form.needs_roll")


def _enter_form(table: Table, entry: LedgerEntry, found: FoundForm, amending: bool) -> Receipt:
    first = len(table.record)
    if entry.only and entry.seat != found.seat and found.seat in table.people:
        name = player_names(table.state)[found.seat]
        raise found.refusal(Problem("form.other_seat", name=name))
    if found.seat in table.people:
        entry.seat = found.seat
    entry.text = found.first.text
    filled = read_form(table, found, amending)
    if len(entry.post) > _LONGEST_KEPT_POST:
        entry.post = f"{found.first.text} {found.body} {words(found.language)('form.ends')}"
        entry.talk = []
    was_asked = filled.seat in table.state.awaiting and not filled.orders
    with _whole_or_nothing(table, entry) as pending:
        is_second = bool(filled.orders) and any(p.seat == filled.seat for p in pending.plans)
        notices = adopt(pending, filled.plan) if filled.plan else []
        queue = OrderQueue(table, pending, filled.orders)
        queue.work()
        if was_asked and filled.plan and len(table.record) == first:
            raise found.refusal(_why_still_asked(table, filled.plan))
    # A receipt lists the form's answers, kept or not.
    notices += [notice for notice in queue.notices if notice.what != "kept"]
    unread = sorted([*found.around, *filled.remarks])
    return Receipt(first, {filled.seat}, notices, unread, filled.answers, is_second)


def make_entry(table: Table, entry: LedgerEntry, amending: bool = False) -> Receipt:
    """Take all of an entry or, raising a `Problem`, none of it."""
    entry = structs.replace(entry)
    if entry.handover:
        return _enter_handover(table, entry, entry.handover)
    found = None
    try:
        found = None if entry.restated else find_form(entry.post, set(entry.talk or ()))
        return _enter_form(table, entry, found, amending) if found else _enter_orders(table, entry)
    except Problem as why:
        # A seat that was only presumed may not be the one whose secrets the refusal tells.
        author = entry.seat if entry.only or found else None
        raise PostRefused(table, author, why, found.around if found else None) from None
