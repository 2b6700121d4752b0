"""Making an entry: a post, or a seat that changes hands."""

from typing import NamedTuple

from msgspec import structs

from rftg_tui.forum.form.blank import key_of, label_of
from rftg_tui.forum.form.filled import FilledForm
from rftg_tui.forum.form.finding import FoundForm, Written, check_no_form_lines, find_form
from rftg_tui.forum.order_queue import OrderQueue
from rftg_tui.forum.receipt import Receipt, ledger_of, pending_of
from rftg_tui.forum.replacing import adopt, check_rolls_stand, make_room
from rftg_tui.forum.report import PostRefused
from rftg_tui.forum.stand_ins import hand_over
from rftg_tui.game.ledger import LedgerEntry, Pending
from rftg_tui.game.plan import Plan
from rftg_tui.game.plan_moves import planned_draw, question_left_by
from rftg_tui.game.table import Table
from rftg_tui.orders.addressing import seat_named
from rftg_tui.orders.phrasing import with_advice
from rftg_tui.orders.reading import MAX_POST, read_post, seats_read_in
from rftg_tui.orders.refusing import AtLine, Unreadable
from rftg_tui.text.catalogue import Problem, words
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable

_LONGEST_KEPT_POST = 20_000


class Post(NamedTuple):
    text: str
    label: str | None = None
    """The number or the name of the seat whose post it is."""
    talk: frozenset[int] = frozenset()
    """The numbers of the lines that are to be left out."""


def _only_candidate(table: Table) -> int | None:
    """The seat that a post which names none can only be from."""
    away = [bot.seat for bot in pending_of(table).stand_ins]
    people = [seat for seat in table.people if seat not in away]
    awaiting = [seat for seat in table.state.awaiting if seat in people]
    return next((seats[0] for seats in (people, awaiting) if len(seats) == 1), None)


def post_entry(table: Table, post: Post) -> LedgerEntry:
    """An entry that is yet to be made."""
    text, label, talk = post
    if len(text) > MAX_POST:
        raise Problem("orders.long_post", limit=MAX_POST)
    count = len(text.splitlines())
    if max(talk, default=0) > count:
        raise Problem("forum.no_such_line", n=max(talk), count=count)
    seat = _only_candidate(table) if label is None else seat_named(label, table.record.names)
    return LedgerEntry("", 0, 0, post=text, seat=seat, only=label is not None, talk=sorted(talk))


def _as_written(table: Table, entry: LedgerEntry) -> tuple[str, int | None, set[int]]:
    """The text to read, whose it is until a line names another seat, and its lines of talk."""
    seat = entry.seat if entry.seat in range(len(table.seats)) else None
    talk = set() if entry.restated else set(entry.talk or ())
    return entry.restated or entry.post, seat, talk


def _authors(table: Table, entry: LedgerEntry) -> set[int]:
    """The seats whose secrets the refusal of a post without a form may tell."""
    text, seat, talk = _as_written(table, entry)
    if entry.only and seat is not None:
        return {seat}
    return seats_read_in(text, table.record.names, seat, talk)


def _enter_orders(table: Table, entry: LedgerEntry, pending: Pending) -> Receipt:
    text, seat, talk = _as_written(table, entry)
    try:
        post = read_post(text, table.state, seat, only=entry.only, talk=talk)
    except Unreadable:
        check_no_form_lines(text, talk)
        raise
    orders = post.orders
    check_rolls_stand(pending, table.state, orders)
    dropped = make_room(pending, table.state, post)
    if not (orders or dropped):
        nothing = Problem("forum.nothing_to_cancel" if post.cancellations else "forum.no_orders")
        authors = _authors(table, entry)
        raise with_advice(nothing, table.state, *authors) if len(authors) == 1 else nothing
    entry.text = (orders or post.cancellations)[0].text
    notices = OrderQueue(table, pending, orders).work()
    unmet = [notice for notice in notices if notice.what == "unmet" and notice.order.lines]
    if len(unmet) == len(orders) and not dropped:
        raise AtLine(orders[0].lines, orders[0].text, Problem("forum.unmet"))
    seats = {order.seat for order in orders + post.cancellations}
    lines = enumerate(text.splitlines(), 1)
    unread = [(number, line) for number, line in lines if number in talk and line.strip()]
    return Receipt(entry.first, seats, dropped + notices, unread)


def _why_still_asked(table: Table, plan: Plan, filled: FilledForm, first: Written) -> AtLine:
    view = table.view(plan.seat)
    if asked := question_left_by(plan, view):
        label = label_of(asked.topic)
        why = Problem("form.not_possible" if asked.impossible else "form.needed_now", label=label)
        line = filled.lines.get(key_of(asked.topic), first)
        return line.refusal(with_advice(why, table.state, plan.seat))
    draw = planned_draw(plan, view.me)
    why = Problem("forum.not_in_bag", roll=draw.roll) if draw else Problem("form.needs_roll")
    return filled.lines.get("rolls", first).refusal(why)


def _enter_form(
    table: Table, entry: LedgerEntry, pending: Pending, found: FoundForm, amending: bool
) -> Receipt:
    if found.seat not in table.people:
        raise found.first.refusal(Problem("form.other_game"))
    if entry.only and entry.seat != found.seat:
        raise found.first.refusal(
            Problem("form.other_seat", name=player_names(table.state)[found.seat])
        )
    entry.seat = found.seat
    entry.text = found.first.text
    filled = FilledForm(table, found, amending)
    if len(entry.post) > _LONGEST_KEPT_POST:
        entry.post = f"{found.first.text} {found.body} {words(found.language)('form.ends')}"
        entry.talk = []
    was_asked = found.seat in table.state.awaiting and not filled.orders
    is_second = bool(filled.orders) and any(plan.seat == found.seat for plan in pending.plans)
    replaced = adopt(pending, filled.plan) if filled.plan else []
    notices = OrderQueue(table, pending, filled.orders).work()
    if was_asked and filled.plan and len(table.record) == entry.first:
        raise _why_still_asked(table, filled.plan, filled, found.first)
    # A receipt lists the form's answers, kept or not.
    notices = replaced + [notice for notice in notices if notice.what != "kept"]
    unread = sorted([*found.around, *filled.remarks])
    return Receipt(entry.first, {found.seat}, notices, unread, filled.answers, is_second)


def _enter_post(table: Table, entry: LedgerEntry, pending: Pending, amending: bool) -> Receipt:
    found = None
    try:
        found = None if entry.restated else find_form(entry.post, set(entry.talk or ()))
        if found:
            return _enter_form(table, entry, pending, found, amending)
        return _enter_orders(table, entry, pending)
    except Problem as why:
        table.rewind(entry.first)
        if found:
            seats = {entry.seat} if entry.seat is not None else set()
            raise PostRefused(table, seats, why, found.around) from None
        raise PostRefused(table, _authors(table, entry), why, None) from None


def make_entry(table: Table, entry: LedgerEntry, amending: bool = False) -> Receipt:
    """Take all of an entry or, raising a `Problem`, none of it."""
    pending = pending_of(table)
    first = len(table.record)
    entry = structs.replace(entry, first=first, before=pending.copy(), round=0, rewrote=[])
    if entry.handover:
        entry.former_name = table.record.names[entry.handover.seat]
        hand_over(table, pending, entry.handover)
        receipt = Receipt(first, set(), OrderQueue(table, pending, []).work())
    else:
        receipt = _enter_post(table, entry, pending, amending)
    entry.last = len(table.record)
    if entry.last > first or pending != entry.before or entry.handover:
        post = "\n".join(map(printable, entry.post.splitlines()))
        # A longer post is not kept. If it is ever needed, its moves stand for it.
        entry.post = post if len(post) <= _LONGEST_KEPT_POST else ""
        ledger = ledger_of(table)
        table.ledger = structs.replace(ledger, pending=pending, entries=[*ledger.entries, entry])
    return receipt
