"""What a game master does to a saved game, from the shell or from the screen."""

from pathlib import Path
from typing import NamedTuple

from rftg_tui.forum.order_queue import enter
from rftg_tui.forum.report import awaited, report
from rftg_tui.forum.undoing import take_back
from rftg_tui.game.table import Table
from rftg_tui.orders.addressing import seat_named
from rftg_tui.orders.phrasing import Phrase, with_advice
from rftg_tui.orders.reading import Reading, read_post
from rftg_tui.orders.refusing import AtLine, NotAnOrder, shortened
from rftg_tui.saves.autosave import editing
from rftg_tui.saves.opening import Opened
from rftg_tui.text.catalogue import Problem, Translator


class Done(NamedTuple):
    """The game as it was saved, and what to tell the game master."""

    opened: Opened
    told: Phrase


def _only_candidate(table: Table) -> int | None:
    """The seat that a post which names none can only be from."""
    awaiting = [seat for seat in table.state.awaiting if seat in table.people]
    return next((seats[0] for seats in (table.people, awaiting) if len(seats) == 1), None)


def _read(table: Table, text: str, label: str | None, skip_prose: bool) -> Reading:
    seat = _only_candidate(table) if label is None else seat_named(label, table.record.names)
    try:
        reading = read_post(text, table.state, seat, only=label is not None, skip_prose=skip_prose)
    except AtLine as refused:
        cause = refused.cause
        if isinstance(cause, NotAnOrder):
            cause = Problem("forum.prose", cause=cause)
        if refused.seat is not None:
            cause = with_advice(cause, table.state, refused.seat)
        raise AtLine(refused.lines, refused.text, cause) from None
    if not reading.orders:
        skipped = Phrase(lambda t: "".join(f"{line}\n" for line in _skipped(t, reading)))
        raise Problem(
            "forum.no_orders", skipped=skipped, awaited=Phrase(lambda t: awaited(t, table))
        )
    return reading


def _skipped(t: Translator, reading: Reading) -> list[str]:
    return [t("forum.skipped", line=line, text=text) for line, text in reading.skipped]


def enter_post(path: Path, text: str, label: str | None = None, skip_prose: bool = False) -> Done:
    """Take all of a post or, raising a `Problem`, none of it."""
    with editing(path) as opened:
        table = opened.table
        try:
            reading = _read(table, text, label, skip_prose)
            receipt = enter(table, reading.orders)
        except AtLine as refused:
            raise Problem("forum.refused", why=refused) from None
    told = Phrase(lambda t: "\n".join(_skipped(t, reading) + report(t, table, receipt)))
    return Done(opened, told)


def undo_entry(path: Path) -> Done:
    with editing(path) as opened:
        entry = take_back(opened.table)

    def tell(t: Translator) -> str:
        undone = t("forum.undone", text=shortened(entry.text), n=entry.last - entry.first)
        return f"{undone}\n{awaited(t, opened.table)}"

    return Done(opened, Phrase(tell))
