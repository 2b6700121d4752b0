"""What the game master is told after an entry."""

from collections.abc import Collection
from itertools import groupby

from rftg_core.events import Assigned, Drew, Event, Rolled, SeatEvent
from rftg_core.moves import TABLE
from rftg_core.view import WATCHER, redact
from rftg_tui.forum.holdings import layout_line
from rftg_tui.forum.posts import due_posts, is_open, task_text
from rftg_tui.forum.receipt import Notice, Receipt
from rftg_tui.game.ledger import Handover
from rftg_tui.game.table import Table
from rftg_tui.orders.order_text import order_text
from rftg_tui.orders.phrasing import counted, what_is_legal
from rftg_tui.orders.refusing import shortened
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names
from rftg_tui.text.safe import printable

# For these, the report adds how the order was understood.
_SPELLED_OUT = ("kept", "replaced", "cancelled", "unmet")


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
    if handover.level:
        key = "forum.seat.to_bot_for" if handover.rounds else "forum.seat.to_bot"
        return t(key, level=handover.level, n=handover.rounds)
    if handover.name:
        return t("forum.seat.to_player", name=printable(handover.name))
    return t("forum.seat.back")


def _story(t: Translator, table: Table, first: int, seats: Collection[int]) -> list[str]:
    """The secrets told are only those of the seats whose post it was. Open games hide no tile."""
    events: list[Event] = []
    for entry in table.record.entries[first:]:
        for event in entry.events:
            own = isinstance(event, SeatEvent) and event.seat in seats
            public = is_open(table) and not isinstance(event, Rolled | Assigned)
            events += [event] if own or public else redact([event], WATCHER)
    names, lines = player_names(table.state), []
    for layout, run in groupby(events, lambda e: e.layout if isinstance(e, Assigned) else None):
        if layout:
            lines.append(f"  {names[layout.seat]}: {layout_line(t, layout)}")
        else:
            told = narrate(t, run, names, lambda dice: counted(t, dice))
            lines += [line.text if line.seat is None else f"  {line.text}" for line in told]
    return lines


def _notice(t: Translator, table: Table, notice: Notice) -> str:
    order = notice.order
    return t(
        f"forum.notice.{notice.what}",
        name=t("forum.table") if order.seat == TABLE else player_names(table.state)[order.seat],
        text=shortened(order.text),
        round=order.round or table.state.round,
        cause=notice.cause.describe(t) if notice.cause else "",
    )


def notice_lines(t: Translator, table: Table, receipt: Receipt) -> list[str]:
    """What was left out, and what became of the orders that were not simply played."""
    lines = [t("forum.skipped", line=line, text=text) for line, text in receipt.skipped]
    # One line of a post can hold several orders, and is told once.
    told: dict[tuple[object, str], list[str]] = {}
    for notice in receipt.notices:
        order = notice.order
        understood = told.setdefault((order.lines, _notice(t, table, notice)), [])
        if notice.what in _SPELLED_OUT and order.intent != "cancel":
            player = table.state.players[order.seat]
            understood.append(
                order_text(t, order, player.influence + player.developments + player.worlds)
            )
    for (_, text), understood in told.items():
        lines += [text, *(t("forum.understood", order=order) for order in understood)]
    return lines


def _messages_due(t: Translator, table: Table, first: int) -> list[str]:
    """Who has a tile or a roll to decide on, and has not seen it."""
    events = [event for entry in table.record.entries[first:] for event in entry.events]
    state, names = table.state, player_names(table.state)
    drew = {e.seat for e in events if isinstance(e, Drew) and state.players[e.seat].hand}
    rolled = {
        e.seat for e in events if isinstance(e, Rolled) and state.players[e.seat].task == "assign"
    }
    private = (set() if is_open(table) else drew) | (
        rolled if table.options.dice == "auto" else set()
    )
    lines = [
        t("forum.due.private", name=names[s], seat=s + 1) for s in table.people if s in private
    ]
    return [t("forum.due.drawn"), *lines] if drew and is_open(table) else lines


def report(t: Translator, table: Table, receipt: Receipt) -> list[str]:
    """What happened, what became of the other orders, what to post, and who is awaited."""
    first, state = receipt.first, table.state
    lines = _story(t, table, first, receipt.seats) + notice_lines(t, table, receipt)
    for due in due_posts(table.record):
        if due.moves > first:
            lines.append(t(f"forum.due.{due.stage}", round=due.round))
    lines += _messages_due(t, table, first)
    if receipt.seats and not lines:
        lines.append(t("forum.nothing_new"))
    if len(asked := receipt.seats & set(state.awaiting)) == 1:
        seat = asked.pop()
        legal = what_is_legal(table.view(seat), seat).describe(t)
        lines.append(f"{player_names(state)[seat]}: {legal}")
    return [*lines, awaited(t, table)]
