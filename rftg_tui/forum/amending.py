"""Replacing an old entry, and making the later ones again."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE, Assign
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.holdings import layout_line, zone_lines
from rftg_tui.forum.journal import copy_of, entry_views, made_entries, numbered, post_of, take_back
from rftg_tui.forum.posts import due_posts, public_post
from rftg_tui.forum.receipt import Notice, Receipt, ledger_of
from rftg_tui.forum.report import PostRefused, awaited, notice_lines
from rftg_tui.game.ledger import Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import typed_form
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.names import player_names

_TROUBLE = ("illegal", "overruled", "dropped", "lapsed", "amount")


class Amendment(NamedTuple):
    number: int
    before: Table
    """The game as it was, up to the first entry that could not be made again."""
    receipt: Receipt | None
    """That of the new entry. There is none if the old one was only dropped."""
    again: list[Receipt]
    misfit: Problem | None


def _make_again(table: Table, entry: LedgerEntry) -> Receipt:
    if entry.round != table.state.round:
        raise Problem("forum.amend.other_round", was=entry.round, now=table.state.round)
    if not (post_of(entry) or entry.handover):
        return Receipt(len(table.record), set(), [])
    return make_entry(table, entry, amending=True)


def amend(table: Table, number: int, post: Post | None) -> Amendment:
    """Put a post in place of an entry, or with none drop the entry."""
    made = made_entries(table)
    entries = made + ledger_of(table).waiting
    old = numbered(entries, number)
    if number > len(made) + 1:
        raise Problem("forum.amend.first_waiting", n=len(made) + 1)
    before = copy_of(table)
    for _ in made[number - 1 :]:
        take_back(table)
    receipt = None
    if post:
        entry = post_entry(table, post)
        if post.label is None and old.seat is not None:
            entry = structs.replace(entry, seat=old.seat, only=old.only)
        receipt = make_entry(table, entry, amending=True)
    later = entries[number:]
    again = []
    misfit = None
    for entry in later:
        try:
            again.append(_make_again(table, entry))
        except Problem as problem:
            misfit = problem.why if isinstance(problem, PostRefused) else problem
            if number + len(again) < len(made):
                before.record.rewind(min(entry.first, len(before.record)))
            break
    ledger = structs.replace(ledger_of(table), waiting=later[len(again) :])
    table.ledger = None if ledger == Ledger() else ledger
    return Amendment(number, before, receipt, again, misfit)


def _differences(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield from (f"  - {line}" for line in old[start:end])
            yield from (f"  + {line}" for line in new[first:last])


def _seat_name(t: Translator, table: Table, seat: int) -> str:
    return t("forum.table") if seat == TABLE else player_names(table.state)[seat]


def _move_lines(t: Translator, table: Table) -> list[str]:
    lines = []
    for entry in table.record.entries:
        move = entry.move
        text = layout_line(t, move) if isinstance(move, Assign) else typed_form(t, move)
        name = _seat_name(t, table, move.seat)
        lines.append(t("forum.amend.move", round=entry.round, name=name, move=text))
    return lines


def _changes(t: Translator, before: Table, table: Table) -> list[str]:
    lines = []
    if moves := list(_differences(_move_lines(t, before), _move_lines(t, table))):
        lines += [t("forum.amend.moves"), *moves]
    for was, now in zip(before.state.players, table.state.players, strict=True):
        if zones := list(_differences(zone_lines(t, was), zone_lines(t, now))):
            lines += [f"{_seat_name(t, table, now.seat)}:", *zones]
    sent = {due[:2]: public_post(t, before, due) for due in due_posts(before.record)}
    for due in due_posts(table.record):
        if sent.get(due[:2]) != public_post(t, table, due):
            key = "forum.amend.post" if due[:2] in sent else f"forum.due.{due.stage}"
            lines.append(t(key, round=due.round, stage=due.stage))
    return lines or [t("forum.amend.no_change")]


def _notices(t: Translator, table: Table, notices: Sequence[Notice]) -> list[str]:
    lines = []
    for seat, own in groupby(notices, lambda notice: notice.order.seat):
        lines += [f"{_seat_name(t, table, seat)}: {line}" for line in notice_lines(t, table, own)]
    return lines


def amendment_report(t: Translator, table: Table, amendment: Amendment) -> list[str]:
    """What an amendment changes, and where it stopped."""
    number = amendment.number
    count = len(amendment.again)
    lines = [t("forum.amend.replaced" if amendment.receipt else "forum.amend.dropped", n=number)]
    if amendment.receipt:
        lines += _notices(t, table, amendment.receipt.notices)
    if count:
        lines.append(t("forum.amend.again", n=count))
    for receipt in amendment.again:
        trouble = [notice for notice in receipt.notices if notice.what in _TROUBLE]
        lines += _notices(t, table, trouble)
    lines += _changes(t, amendment.before, table)
    if amendment.misfit:
        first, *others = (entry for entry in entry_views(t, table) if entry.is_waiting)
        lines.append(t("forum.amend.misfit", n=first.number, name=first.author, text=first.summary))
        lines += [f"  {line}" for line in amendment.misfit.describe(t).splitlines()]
        lines.append(t("forum.amend.waiting", n=1 + len(others), first=first.number))
    return [*lines, awaited(t, table)]
