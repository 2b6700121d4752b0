"""Tables in words, for the lobby, the commands and the host."""

import time
from collections.abc import Sequence

from rich.cells import cell_len

from rftg_tui.club.tables import Listing, TableSeat
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import printable


def when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def player_kind(t: Translator, seat: TableSeat) -> str:
    if seat.bot:
        return t("club.seat.bot", level=t(f"names.seat.{seat.bot}"))
    if seat.person is None:
        return t("club.seat.open")
    return t("club.seat.invited", name=seat.name) if seat.invited else printable(seat.name)


def seated(t: Translator, listing: Listing) -> str:
    people = [printable(seat.name) for seat in listing.seats if seat.person is not None]
    bots = sum(seat.bot is not None for seat in listing.seats)
    return ", ".join([*people, t("club.table.bots", n=bots)] if bots else people)


def clock_words(t: Translator, seconds: int) -> str:
    if not seconds:
        return t("club.table.slow")
    return t("club.table.live", time=minutes(seconds))


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def kind_of(t: Translator, listing: Listing) -> str:
    clock = clock_words(t, listing.clock)
    return t("club.table.private", clock=clock) if listing.invitation else clock


def progress(t: Translator, listing: Listing) -> str:
    if listing.status == "open":
        taken = sum(seat.taken for seat in listing.seats)
        return t("club.table.seats", taken=taken, seats=len(listing.seats))
    return (
        t("club.table.over") if listing.status == "over" else t("club.table.round", n=listing.round)
    )


def standing(t: Translator, listing: Listing, person: int) -> str:
    """How a table stands for one person; nothing if they have no seat at it."""
    number = listing.seat_of(person)
    if number is None:
        return ""
    seat = listing.seats[number]
    if seat.resigned:
        return t("club.mine.resigned")
    if listing.status == "over":
        return t("club.mine.place", place=seat.rank, seats=len(listing.seats), score=seat.score)
    if seat.invited:
        return t("club.mine.invited")
    return t("club.mine.your_move") if seat.awaited else t("club.mine.waiting")
