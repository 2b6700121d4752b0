"""Replacing an old entry, and making the later ones again."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE, Assign, Move
from rftg_core.record import Record
from rftg_tui.forum.entering import Post, make_entry, post_entry
from rftg_tui.forum.holdings import layout_line, zone_lines
from rftg_tui.forum.posts import due_posts, is_open, public_post
from rftg_tui.forum.receipt import Notice, Receipt, ledger_of
from rftg_tui.forum.report import PostRefused, awaited, handover_text, notice_lines
from rftg_tui.forum.undoing import take_back
from rftg_tui.game.ledger import Ledger, LedgerEntry
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import typed_form
from rftg_tui.orders.refusing import shortened
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.names import player_names

_TROUBLE = ("illegal", "overruled", "dropped", "lapsed", "amount")


class Journal(NamedTuple):
    """A game's entries, which are numbered from 1 through both lists."""

    made: list[LedgerEntry]
    waiting: list[LedgerEntry]
    """Those that an amendment could not make again."""


def journal(table: Table) -> Journal:
    """Moves that came by other means are entries too, so the list is what undoing would give."""
    copy = Table(
        Record(table.record.start, table.record.moves, table.record.resignations),
        table.seats,
        table.seed,
        table.options,
        table.ledger,
    )
    copy.take_notes_from(table)
    made = list(iter(lambda: take_back(copy), None))
    return Journal(made[::-1], ledger_of(table).waiting)


def entry_author(t: Translator, table: Table, entry: LedgerEntry) -> str:
    seat = entry.handover.seat if entry.handover else entry.seat
    names = player_names(table.state)
    return names[seat] if seat is not None and seat < len(names) else t("forum.entries.several")


def post_of(entry: LedgerEntry) -> str:
    return entry.post or entry.restated


def entry_summary(t: Translator, entry: LedgerEntry) -> str:
    if entry.handover:
        return handover_text(t, entry.handover)
    if entry.text.startswith(tuple(words(each)("form.begins") for each in LANGUAGES)):
        return shortened(entry.text)
    return shortened(" / ".join(filter(None, map(str.strip, post_of(entry).splitlines()))))


def numbered(entries: Journal, number: int) -> LedgerEntry:
    every = entries.made + entries.waiting
    if not 1 <= number <= len(every):
        raise Problem("forum.entries.no_such", n=number, count=len(every))
    return every[number - 1]


class Amendment(NamedTuple):
    number: int
    before: Record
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
    entries = journal(table)
    old = numbered(entries, number)
    if number > len(entries.made) + 1:
        raise Problem("forum.amend.first_waiting", n=len(entries.made) + 1)
    before = Record(table.record.start, table.record.moves, table.record.resignations)
    for _ in entries.made[number - 1 :]:
        take_back(table)
    receipt = None
    if post:
        entry = post_entry(table, post)
        if post.label is None and old.seat is not None:
            entry = structs.replace(entry, seat=old.seat, only=old.only)
        receipt = make_entry(table, entry, amending=True)
    later = (entries.made + entries.waiting)[number:]
    again = []
    misfit = None
    for entry in later:
        try:
            again.append(_make_again(table, entry))
        except Problem as problem:
            misfit = problem.why if isinstance(problem, PostRefused) else problem
            if any(entry is made for made in entries.made):
                before.rewind(min(entry.first, len(before)))
            break
    ledger = structs.replace(ledger_of(table), waiting=later[len(again) :])
    table.ledger = None if ledger == Ledger() else ledger
    return Amendment(number, before, receipt, again, misfit)


def _differences(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield from (f"  - {line}" for line in old[start:end])
            yield from (f"  + {line}" for line in new[first:last])


def _move_text(t: Translator, move: Move) -> str:
    return layout_line(t, move) if isinstance(move, Assign) else typed_form(t, move)


def _names(t: Translator, record: Record) -> dict[int, str]:
    return dict(enumerate(player_names(record.state))) | {TABLE: t("forum.table")}


def _move_lines(t: Translator, record: Record) -> list[str]:
    names = _names(t, record)
    return [
        t("forum.amend.move", round=e.round, name=names[e.move.seat], move=_move_text(t, e.move))
        for e in record.entries
    ]


def _changes(t: Translator, table: Table, before: Record) -> list[str]:
    record = table.record
    lines = []
    if moves := list(_differences(_move_lines(t, before), _move_lines(t, record))):
        lines += [t("forum.amend.moves"), *moves]
    for name, was, now in zip(
        player_names(record.state), before.state.players, record.state.players, strict=True
    ):
        if zones := list(_differences(zone_lines(t, was), zone_lines(t, now))):
            lines += [f"{name}:", *zones]
    sent = {due[:2]: public_post(t, before, due, is_open(table)) for due in due_posts(before)}
    for due in due_posts(record):
        if sent.get(due[:2]) != public_post(t, record, due, is_open(table)):
            key = "forum.amend.post" if due[:2] in sent else f"forum.due.{due.stage}"
            lines.append(t(key, round=due.round, stage=due.stage))
    return lines or [t("forum.amend.no_change")]


def _notices(t: Translator, table: Table, notices: Sequence[Notice]) -> list[str]:
    lines = []
    for seat, own in groupby(notices, lambda notice: notice.order.seat):
        lines += [
            f"{_names(t, table.record)[seat]}: {line}" for line in notice_lines(t, table, own)
        ]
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
    lines += _changes(t, table, amendment.before)
    if amendment.misfit:
        entries = journal(table)
        first = len(entries.made) + 1
        name = entry_author(t, table, entries.waiting[0])
        text = entry_summary(t, entries.waiting[0])
        lines.append(t("forum.amend.misfit", n=first, name=name, text=text))
        lines += [f"  {line}" for line in amendment.misfit.describe(t).splitlines()]
        lines.append(t("forum.amend.waiting", n=len(entries.waiting), first=first))
    return [*lines, awaited(t, table)]
