"""What a person is told about one of their tables, in the club or in a notice."""

from typing import Final, Literal, TypeAlias, get_args

from rftg_tui.club.games.listing import Listing, News
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.text.catalogue import Message
from rftg_tui.text.times import Duration, clock_face

ClubNews: TypeAlias = Literal["named", "named_at", "announcement", "league_open", "league_over"]
"""What is not news of a game."""
NoticeKind: TypeAlias = Literal["games", "chat", "announcements", "league"]
NOTICE_KINDS: Final[tuple[NoticeKind, ...]] = get_args(NoticeKind)
KIND_OF: Final[dict[str, NoticeKind]] = {
    "named": "chat",
    "named_at": "chat",
    "announcement": "announcements",
    "league_open": "league",
    "league_over": "league",
}


def club_news(news: str, about: str, table: int | None = None) -> Message:
    """`about` is who has named the reader, the host's words, or a league with any winners."""
    name, _, winners = about.partition("\n")
    return Message(f"club.news.{news}", text=about, name=name, winners=winners or "—", table=table)


def pace(seconds: int) -> Message:
    if not seconds:
        return Message("club.table.slow")
    if seconds < HOUR:
        return Message("club.table.live", time=clock_face(seconds))
    if seconds % DAY:
        return Message("club.table.hours", n=seconds // HOUR)
    return Message("club.table.days", n=seconds // DAY)


def terms(listing: Listing) -> Message:
    if listing.daily:
        return Message("record.unrated.daily")
    if not listing.rated:
        return pace(listing.clock)
    key = "club.table.league" if listing.league else "club.table.rated"
    return Message(key, clock=pace(listing.clock))


def terms_and_access(listing: Listing) -> Message:
    if listing.invitation:
        return Message("club.table.private", clock=terms(listing))
    return terms(listing)


def still_holds(listing: Listing, person: int, news: News) -> bool:
    """Whether news that has waited is still worth sending."""
    number = listing.seat_of(person)
    if number is None or listing.fault:
        return False
    if news in ("move", "reminder"):
        return listing.awaits(person)
    if news == "ready":
        return listing.is_ready_for(person)
    if news == "call_off":
        offered = bool(listing.calling_off)
        return listing.unfinished and offered and not listing.seats[number].calls_off
    return listing.invites(person) if news == "challenge" else True


def table_news(listing: Listing, person: int, news: News, now: float) -> Message:
    """It names no invitation code and nothing hidden in the game, so it may go out as a notice."""
    seat = listing.seats[listing.seat_of(person) or 0]
    owner = listing.seats[listing.seat_of(listing.owner) or 0]
    has_deadline = news == "move" and seat.due and not listing.is_live
    return Message(
        "club.news.move_by" if has_deadline else f"club.news.{news}",
        table=listing.id,
        rivals=", ".join(other.name for other in listing.seats if other is not seat and other.name),
        owner=owner.name,
        offering=", ".join(listing.calling_off),
        kind=terms_and_access(listing),
        time=Duration(seat.due - now),
        place=seat.rank,
        seats=len(listing.seats),
    )


def call_to(listing: Listing, person: int, now: float) -> Message:
    """Why a bell rings."""
    return table_news(listing, person, listing.call_for(person), now)
