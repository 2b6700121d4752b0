"""What is told after an entry: a receipt or a refusal for its player, and a game master's notes."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rftg_core.events import Assigned, Event, Revealed, Rolled, SeatEvent
from rftg_core.moves import TABLE
from rftg_core.state import Board
from rftg_tui.forum.form.finding import TwoForms, Written
from rftg_tui.forum.holdings import layout_line
from rftg_tui.forum.markup import Format, Section, render
from rftg_tui.forum.posts import due_posts, task_text
from rftg_tui.forum.receipt import Notice, Receipt, ledger_of
from rftg_tui.game.ledger import Handover
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import Phrase, counted, order_text, what_is_legal
from rftg_tui.orders.reading import MAX_LINE
from rftg_tui.orders.refusing import AtLine, Unreadable, shortened
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable, shown

# For these, a receipt adds how the order was understood.
_SPELLED_OUT = ("kept", "replaced", "cancelled", "unmet")
_MOST_UNREAD = 200


class Message(NamedTuple):
    """Something to be sent as it is."""

    title: str
    """It tells the game master where to."""
    sections: list[Section]


def _divider(title: str) -> str:
    return f"----- {title} -----"


def printed(messages: Iterable[Message], form: Format) -> list[str]:
    return [f"{_divider(title)}\n{render(sections, form)}\n" for title, sections in messages]


def unread_lines(t: Translator, unread: Sequence[tuple[int, str]]) -> list[str]:
    lines = [t("forum.unread", line=n, text=shown(s, MAX_LINE)) for n, s in unread[:_MOST_UNREAD]]
    more = len(unread) - len(lines)
    return lines + ([t("forum.unread_more", n=more)] if more > 0 else [])


class PostRefused(Problem):
    def __init__(
        self, table: Table, seats: set[int], why: Problem, around: list[Written] | None
    ) -> None:
        """`why` may tell the secrets of `seats`. `around` is the text around a form, if any."""
        super().__init__("forum.refused", why=why)
        self.why = why
        self.format = ledger_of(table).format
        names = player_names(table.state)
        self._names = [name for seat, name in enumerate(names) if seat in seats]
        self._around = around

    @property
    def lines(self) -> set[int]:
        """The numbers of the lines that are blamed."""
        faults = self.why.faults if isinstance(self.why, Unreadable) else [self.why]
        return {line for fault in faults if isinstance(fault, AtLine) for line in fault.lines}

    def messages(self, t: Translator) -> list[Message]:
        match self._names:
            case []:
                title = t("forum.to.author")
            case [name]:
                title = t("forum.to.refusal", name=name)
            case _:
                title = t("forum.to.several")
        return [Message(title, [Section(t("forum.refusal"), self.why.describe(t).splitlines())])]

    def _notes(self, t: Translator) -> list[str]:
        if isinstance(self.why, TwoForms) and (lines := self.why.first):
            return [t("forum.mark_quoted", first=lines[0], last=lines[-1])]
        if self._around is None and isinstance(self.why, Unreadable):
            return [t("forum.mark_talk")]
        return unread_lines(t, self._around or ())

    @property
    def in_brief(self) -> Problem:
        """For the game master alone."""
        return Phrase(lambda t: "\n".join([self.why.describe(t), *self._notes(t)]))

    def describe(self, t: Translator) -> str:
        notes = self._notes(t)
        lines = [t("forum.refused"), *printed(self.messages(t), self.format)]
        if notes:
            lines += [_divider(t("forum.to.game_master")), *notes]
        return "\n".join(lines).rstrip()


def awaited(t: Translator, table: Table) -> str:
    state = table.state
    if table.over:
        return t("forum.over")
    if state.step == "extra":
        return t("forum.awaiting", who=t("forum.task.extra"))
    names = player_names(state)
    who = (f"{names[seat]} ({task_text(t, state, seat)})" for seat in state.awaiting)
    return t("forum.awaiting", who=", ".join(who))


def handover_text(t: Translator, handover: Handover) -> str:
    if handover.resigns:
        return t("forum.seat.resigns")
    if handover.level:
        key = "forum.seat.to_bot_for" if handover.rounds else "forum.seat.to_bot"
        return t(key, level=handover.level, n=handover.rounds)
    if handover.name:
        return t("forum.seat.to_player", name=printable(handover.name))
    return t("forum.seat.back")


def notice_lines(t: Translator, table: Table, notices: Iterable[Notice]) -> list[str]:
    """What became of the orders that were not simply played. A line of a post is told once."""
    told: dict[tuple[object, str], list[str]] = {}
    for what, order, cause in notices:
        text = t(
            f"forum.notice.{what}",
            text=shortened(order.text),
            round=order.round or table.state.round,
            cause=cause.describe(t) if cause else "",
        )
        understood = told.setdefault((order.lines, text), [])
        if what in _SPELLED_OUT:
            player = table.state.players[order.seat]
            understood.append(t("forum.understood", order=order_text(t, order, player)))
    return [line for (_, text), understood in told.items() for line in (text, *understood)]


def _own_moves(t: Translator, table: Table, first: int, seat: int) -> list[str]:
    """What the seat has done since the post. A roll by the program comes with the next form."""
    untold = (Revealed, Rolled) if table.options.dice == "auto" else (Revealed,)
    events: list[Event] = [
        event
        for entry in table.record.entries[first:]
        for event in entry.events
        if isinstance(event, SeatEvent) and event.seat == seat and not isinstance(event, untold)
    ]
    lines = []
    for layout, run in groupby(events, lambda e: e.layout if isinstance(e, Assigned) else None):
        told = narrate(t, run, player_names(table.state), lambda dice: counted(t, dice))
        lines += [layout_line(t, layout)] if layout else [line.text for line in told]
    return lines


def _receipt(t: Translator, table: Table, receipt: Receipt, seat: int) -> list[Section]:
    lines = _own_moves(t, table, receipt.first, seat) if seat in receipt.seats else []
    lines += notice_lines(t, table, (n for n in receipt.notices if n.order.seat == seat))
    if seat not in receipt.seats:
        return [Section(t("forum.about_kept"), lines)]
    if receipt.answers:
        answers = [answer.describe(t) for answer in receipt.answers]
        answers += [t("forum.only_the_form")] if receipt.unread else []
        played = [Section(t("forum.played"), lines)] if lines else []
        taken = t("forum.form_replaces" if receipt.replaces_form else "forum.form_taken")
        return [Section(taken, answers), *played]
    if seat in table.state.awaiting:
        lines.append(what_is_legal(table.view(seat), seat).describe(t))
    return [Section(t("forum.post_taken"), lines or [t("forum.nothing_new")])]


def receipts(t: Translator, table: Table, receipt: Receipt) -> list[Message]:
    """A message for each player whose orders the entry held or touched, with no other's secret."""
    names = player_names(table.state)
    seats = (receipt.seats | {notice.order.seat for notice in receipt.notices}) - {TABLE}
    return [
        Message(t("forum.to.receipt", name=names[seat]), _receipt(t, table, receipt, seat))
        for seat in sorted(seats, key=lambda seat: (seat not in receipt.seats, seat))
    ]


def _questions(board: Board) -> set[tuple[object, ...]]:
    return {(board.round, board.step, seat, board.players[seat].task) for seat in board.awaiting}


def report(t: Translator, table: Table, receipt: Receipt) -> list[str]:
    """The receipts, and then what was not read, what has become due, and who is awaited."""
    lines = printed(receipts(t, table, receipt), ledger_of(table).format)
    lines += [_divider(t("forum.to.game_master"))] if lines else []
    lines += unread_lines(t, receipt.unread)
    lines += notice_lines(t, table, (n for n in receipt.notices if n.order.seat == TABLE))
    for due in due_posts(table.record):
        if due.moves > receipt.first:
            lines.append(t(f"forum.due.{due.stage}", round=due.round))
    before = table.record.state_at(receipt.first)
    if _questions(table.state) - _questions(before) or table.over:
        lines.append(t("forum.due.all"))
    return [*lines, awaited(t, table)]
