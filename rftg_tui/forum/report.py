"""What the game master is told after an entry."""

from collections.abc import Collection

from rftg_core.events import Drew, Rolled, SeatEvent
from rftg_core.moves import TABLE
from rftg_core.view import WATCHER, redact
from rftg_tui.forum.order_queue import Notice, Receipt
from rftg_tui.forum.posts import due_posts
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import counted, what_is_legal
from rftg_tui.orders.refusing import shortened
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.events import narrate
from rftg_tui.text.names import player_names


def awaited(t: Translator, table: Table) -> str:
    state = table.state
    if table.over:
        return t("forum.over")
    if state.step == "extra":
        return t("forum.awaiting", who=t("forum.task.extra"))
    names = player_names(state)
    who = (f"{names[s]} ({t(f'forum.task.{state.players[s].task}')})" for s in state.awaiting)
    return t("forum.awaiting", who=", ".join(who))


def _story(t: Translator, table: Table, first: int, seats: Collection[int]) -> list[str]:
    """The secrets told are only those of the seats whose post it was."""
    events = []
    for entry in table.record.entries[first:]:
        for event in entry.events:
            own = isinstance(event, SeatEvent) and event.seat in seats
            events += [event] if own else redact([event], WATCHER)
    told = narrate(t, events, player_names(table.state), lambda dice: counted(t, dice))
    return [line.text if line.seat is None else f"  {line.text}" for line in told]


def _notice(t: Translator, table: Table, notice: Notice) -> str:
    order = notice.order
    return t(
        f"forum.notice.{notice.what}",
        name=t("forum.table") if order.seat == TABLE else player_names(table.state)[order.seat],
        text=shortened(order.text),
        round=order.round,
        cause=notice.cause.describe(t) if notice.cause else "",
    )


def _owed_a_message(table: Table, first: int) -> list[int]:
    """The people who have a tile or a roll to decide on, and have not seen it."""
    rolls_for_them = table.options.dice == "auto"
    learned = {
        event.seat
        for entry in table.record.entries[first:]
        for event in entry.events
        if isinstance(event, Drew) or (isinstance(event, Rolled) and rolls_for_them)
    }
    asked = [p.seat for p in table.state.players if p.hand or p.task == "assign"]
    return [seat for seat in table.people if seat in learned and seat in asked]


def report(t: Translator, table: Table, receipt: Receipt) -> list[str]:
    """What happened, what became of the other orders, what to post, and who is awaited."""
    first, state = receipt.first, table.state
    names = player_names(state)
    lines = _story(t, table, first, receipt.seats)
    # One line of a post can hold several orders, and is told once.
    told = dict.fromkeys((n.order.lines, _notice(t, table, n)) for n in receipt.notices)
    lines += [text for _, text in told]
    for due in due_posts(table.record):
        if due.moves > first:
            lines.append(t(f"forum.due.{due.stage}", round=due.round))
    for seat in _owed_a_message(table, first):
        lines.append(t("forum.due.private", name=names[seat], seat=seat + 1))
    if receipt.seats and not lines:
        lines.append(t("forum.nothing_new"))
    if len(asked := receipt.seats & set(state.awaiting)) == 1:
        seat = asked.pop()
        lines.append(f"{names[seat]}: {what_is_legal(table.view(seat), seat).describe(t)}")
    return [*lines, awaited(t, table)]
