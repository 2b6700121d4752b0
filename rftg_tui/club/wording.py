"""Tables and their news in words, for the lobby, the commands, notices and the host."""

import time
from collections.abc import Sequence

from rftg_tui.club.contests.leagues import League
from rftg_tui.club.games.listing import Listing, News, TableSeat
from rftg_tui.club.games.room import Room
from rftg_tui.club.messages.chat import ChatMessage
from rftg_tui.club.timekeeper import DAY, HOUR, MINUTE
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.moves import describe_move
from rftg_tui.text.times import when, zoned_chat_time

_MISSED_MOVES_TOLD = 12


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), MINUTE))


def _span(seconds: float) -> Problem:
    if seconds >= 2 * DAY:
        return Problem("club.time.days", n=round(seconds / DAY))
    if seconds >= 1.5 * HOUR:
        return Problem("club.time.hours", n=round(seconds / HOUR))
    if seconds >= MINUTE:
        return Problem("club.time.minutes", n=round(seconds / MINUTE))
    return Problem("club.time.seconds", n=max(0, round(seconds)))


def duration(t: Translator, seconds: float) -> str:
    return _span(seconds).describe(t)


def _pace(seconds: int) -> Problem:
    if not seconds:
        return Problem("club.table.slow")
    if seconds < HOUR:
        return Problem("club.table.live", time=minutes(seconds))
    if seconds % DAY:
        return Problem("club.table.hours", n=seconds // HOUR)
    return Problem("club.table.days", n=seconds // DAY)


def clock_words(t: Translator, seconds: int) -> str:
    return _pace(seconds).describe(t)


def _terms(listing: Listing) -> Problem:
    pace = _pace(listing.clock)
    if not listing.rated:
        return pace
    return Problem("club.table.league" if listing.league else "club.table.rated", clock=pace)


def terms_of(t: Translator, listing: Listing) -> str:
    return _terms(listing).describe(t)


def _kind(listing: Listing) -> Problem:
    terms = _terms(listing)
    return Problem("club.table.private", clock=terms) if listing.invitation else terms


def kind_of(t: Translator, listing: Listing) -> str:
    return _kind(listing).describe(t)


def player_kind(t: Translator, seat: TableSeat) -> str:
    if seat.bot:
        return t("club.seat.bot", level=t(f"names.seat.{seat.bot}"))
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


def progress(t: Translator, listing: Listing) -> str:
    if listing.fault:
        return t("club.state.set_aside")
    if listing.status == "playing":
        return t("club.table.round", n=listing.round)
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
        return t("club.time.left", time=duration(t, seat.due - now))
    if seat.since and now - seat.since >= MINUTE:
        return t("club.time.waited", time=duration(t, now - seat.since))
    return ""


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
        offered = any(seat.calls_off for seat in listing.seats)
        return listing.unfinished and offered and not listing.seats[number].calls_off
    return listing.invites(person) if news == "challenge" else True


def news_words(listing: Listing, person: int, news: News, now: float) -> Problem:
    """It names no invitation code and nothing hidden in the game, so it may go out as a notice."""
    seat = listing.seats[listing.seat_of(person) or 0]
    owner = listing.seats[listing.seat_of(listing.owner) or 0]
    has_deadline = news == "move" and seat.due and not listing.is_live
    return Problem(
        "club.news.move_by" if has_deadline else f"club.news.{news}",
        table=listing.id,
        rivals=", ".join(other.name for other in listing.seats if other is not seat and other.name),
        owner=owner.name,
        offering=", ".join(other.name for other in listing.seats if other.calls_off),
        kind=_kind(listing),
        time=_span(seat.due - now),
        misses=seat.misses,
        place=seat.rank,
        seats=len(listing.seats),
    )


def call_words(t: Translator, listing: Listing, person: int, now: float | None = None) -> str:
    """Why a bell rings."""
    return news_words(listing, person, listing.call_for(person), now or time.time()).describe(t)


def played_for(t: Translator, room: Room, indexes: Sequence[int]) -> list[str]:
    """A heading and a line for each move that a stand-in made, for the person whose seat it is."""
    if not (indexes and room.live):
        return []
    lines = [t("club.missed.heading", n=len(indexes))]
    if len(indexes) > _MISSED_MOVES_TOLD:
        lines.append(t("club.missed.earlier", n=len(indexes) - _MISSED_MOVES_TOLD))
    for index in indexes[-_MISSED_MOVES_TOLD:]:
        entry = room.live.table.record.entries[index]
        key = "club.missed.setup" if entry.step == "setup" else "club.missed.move"
        lines.append(t(key, round=entry.round, move=describe_move(t, entry.move)))
    return lines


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
        pace=clock_words(t, league.clock),
        starts=when(league.starts),
        time=duration(t, league.starts - now),
    )
