"""A club's tables in words, for every front end."""

from rftg_tui.club.messages import news
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.session.club_views import (
    ABSENT_DAYS,
    AboutView,
    ChatMessage,
    ClockView,
    ClubTableView,
    League,
    Listing,
    Rating,
    TableSeat,
)
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.times import Duration, clock_face, when, zoned_chat_time


def club_name(t: Translator, about: AboutView) -> str:
    return about.name or t("club.default_name")


def pace_words(t: Translator, seconds: int) -> str:
    return news.pace(seconds).describe(t)


def terms_of(t: Translator, listing: Listing) -> str:
    return news.terms(listing).describe(t)


def kind_of(t: Translator, listing: Listing) -> str:
    return news.terms_and_access(listing).describe(t)


def call_words(t: Translator, listing: Listing, person: int, now: float) -> str:
    return news.call_to(listing, person, now).describe(t)


def rating_text(rating: Rating) -> str:
    return f"{rating.rating}?" if rating.provisional else str(rating.rating)


def about_standing(t: Translator, standing: str) -> str:
    """Why some players are listed apart from the ranking."""
    return t(f"club.ratings.{standing}", n=ABSENT_DAYS)


def invite_line(t: Translator, listing: Listing) -> str:
    return t("club.join_line", table=listing.invitation or listing.id)


def stopped_clocks(t: Translator, table: ClubTableView) -> list[str]:
    away = [
        t("club.holiday.of", name=name, until=when(ends)) for name, ends in table.holidays.items()
    ]
    return [t("club.paused"), *away] if table.is_paused else away


def player_kind(t: Translator, seat: TableSeat) -> str:
    if seat.bot:
        return t("club.seat.bot", level=level_name(t, seat.bot))
    if seat.person is None:
        return t("club.seat.open")
    return t("club.seat.invited", name=seat.name) if seat.invited else seat.name


def result_note(t: Translator, seat: TableSeat) -> str:
    """Why a seat ranks last, if it is not by its score."""
    if seat.forfeited:
        return t("names.forfeited")
    return t("names.resigned") if seat.resigned else ""


def seated(t: Translator, listing: Listing) -> str:
    names = []
    for seat in listing.seats:
        if seat.person is not None:
            note = result_note(t, seat)
            names.append(f"{seat.name} ({note})" if note else player_kind(t, seat))
    if bots := sum(seat.bot is not None for seat in listing.seats):
        names.append(t("club.table.bots", n=bots))
    return ", ".join(names)


def results(t: Translator, listing: Listing) -> str:
    if listing.status != "over":
        return seated(t, listing)
    seats = sorted(listing.seats, key=lambda seat: seat.rank)
    return ", ".join(f"{seat.name} {result_note(t, seat) or seat.score}" for seat in seats)


def progress(t: Translator, listing: Listing) -> str:
    if listing.fault:
        return t("club.state.set_aside")
    if listing.status == "playing":
        return t("club.table.round", n=listing.round)
    if listing.corrected:
        return t("club.state.corrected")
    if listing.status != "open":
        return t(f"club.state.{listing.status}")
    if listing.full:
        return t("club.table.gathering")
    taken = sum(seat.taken for seat in listing.seats)
    key = "club.table.seats" if listing.free_seats else "club.table.reserved"
    return t(key, taken=taken, seats=len(listing.seats))


def standing(t: Translator, listing: Listing, person: int) -> str:
    """How a table stands for one person; nothing if they have no seat at it."""
    number = listing.seat_of(person)
    if number is None:
        return ""
    seat = listing.seats[number]
    if seat.resigned:
        return t("club.mine.forfeited" if seat.forfeited else "club.mine.resigned")
    if listing.status == "over":
        return t("club.mine.place", place=seat.rank, seats=len(listing.seats), score=seat.score)
    if listing.fault or not listing.unfinished:
        return ""
    if seat.invited:
        return t("club.mine.invited")
    return t("club.mine.your_move") if seat.awaited else t("club.mine.waiting")


def time_left(t: Translator, listing: Listing, person: int, now: float) -> str:
    """Until the person's deadline, or else the nearest; with none, how long the table waits."""
    awaited = [seat for seat in listing.seats if seat.awaited]
    if listing.fault or not awaited:
        return ""
    seat = min(awaited, key=lambda seat: (seat.person != person, seat.since))
    if seat.due:
        return t("club.time.left", time=Duration(seat.due - now).describe(t))
    if seat.since and now - seat.since >= MINUTE:
        return t("club.time.waited", time=Duration(now - seat.since).describe(t))
    return ""


def clock_words(t: Translator, table: ClubTableView, clock: ClockView, step: int = 1) -> str:
    """A live table's clock; at a slow one, how long it has waited and how long it will."""
    listing = table.listing
    if listing.is_live and clock.seconds_left is not None:
        return clock_face(clock.seconds_left // step * step)
    if listing.is_live and not table.untimed:
        return ""
    if table.is_paused:
        return t("club.time.paused")
    words = [time_left(t, listing, table.person, clock.now)]
    if listing.deadline and clock.waited >= MINUTE:
        words.insert(0, t("club.time.waited", time=Duration(clock.waited).describe(t)))
    return " · ".join(filter(None, words))


def chat_line(t: Translator, message: ChatMessage, now: float) -> str:
    """A nickname has no spaces, so no member's line can pass for the host's."""
    said = t(f"club.said.{message.channel}", name=message.name, text=message.text)
    return f"{zoned_chat_time(message.at, now)} {said}".lstrip()


def league_line(t: Translator, league: League, now: float) -> str:
    status = "signup_until" if league.status == "signup" and league.starts > now else league.status
    return t(
        f"club.league.line.{status}",
        name=league.name,
        round=max(1, league.round),
        n=league.rounds,
        pace=pace_words(t, league.clock),
        starts=when(league.starts),
        time=Duration(league.starts - now).describe(t),
    )
