"""The commands that need no table on screen. They only print, so line mode offers them too."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from rftg_tui.club import reports
from rftg_tui.club.contests.ratings import Rating
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.lobby import LISTED
from rftg_tui.club.messages.notices import CODE_MINUTES
from rftg_tui.club.wording import call_words, chat_line
from rftg_tui.saves.format import encode
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem

Command: TypeAlias = Callable[[Session, list[str]], Awaitable[None]]
_CHAT_SHOWN = 20
_LOOK_AGAIN_SECONDS = 2


def usage(name: str) -> Problem:
    return Problem("ssh_commands.usage", usage=Problem(f"ssh_commands.form.{name}"))


def _print(session: Session, lines: Sequence[str]) -> None:
    if lines:
        session.print("\n".join(lines))


def _print_json(session: Session, value: object) -> None:
    session.print(json.dumps(value, ensure_ascii=False, indent=2))


def _without_json(words: list[str]) -> tuple[list[str], bool]:
    rest = [word for word in words if word.lower() != "--json"]
    return rest, len(rest) < len(words)


def _lowered(words: list[str]) -> list[str]:
    return [word.lower() for word in words]


async def _print_tables(session: Session, listings: Sequence[Listing]) -> None:
    # Laying out a veteran's thousands of games must not hold up the server.
    facts = (session.t, listings, session.person.id, session.club.now())
    _print(session, await asyncio.to_thread(reports.tables_report, *facts))


async def _tables(session: Session, words: list[str]) -> None:
    if words:
        raise usage("tables")
    t, tables = session.t, session.lobby.tables
    here = [person.nickname for person in session.club.presence.here()]
    session.print(t("ssh_commands.here", n=len(here), names=", ".join(here)))
    listings = [*tables.public("open", LISTED), *tables.public("playing", LISTED)]
    await _print_tables(session, listings)
    session.print(t("ssh_commands.tables" if listings else "ssh_commands.no_tables"))


async def _games(session: Session, words: list[str]) -> None:
    if words:
        raise usage("games")
    session.person.check_entered()
    t, tables, me = session.t, session.lobby.tables, session.person.id
    if games := [*tables.unfinished_of(me), *tables.ended_of(me)]:
        await _print_tables(session, games)
    elif session.arrival.is_new and session.person.is_guest:
        session.print(t("ssh_commands.new_guest"))
    else:
        session.print(t("ssh_commands.no_games", name=session.person.nickname))


async def _export(session: Session, words: list[str]) -> None:
    if len(words) != 1:
        raise usage("export")
    listing = session.lobby.find(session.person, words[0])
    if listing.status != "over":
        raise Problem("ssh_commands.unfinished", table=listing.id)
    # Opening the table checks that the file is this game, and is over.
    live = session.lobby.room(listing.id).live
    assert live
    session.write(encode(live.table))


async def _until_called(session: Session) -> None:
    lobby, person, rung = session.lobby, session.person, asyncio.Event()
    bell = (person.id, lambda listing: rung.set())
    lobby.bells.append(bell)
    try:
        while not (calling := lobby.calling(person)):
            rung.clear()
            # No bell rings for a move that follows at once on the person's own.
            with suppress(TimeoutError):
                await asyncio.wait_for(rung.wait(), _LOOK_AGAIN_SECONDS)
    finally:
        lobby.bells.remove(bell)
    _print(session, [call_words(session.t, one, person.id, session.club.now()) for one in calling])


async def wait(session: Session, words: list[str]) -> None:
    if words:
        raise usage("wait")
    session.person.check_entered()
    if session.arrival.is_new and session.person.is_guest:
        raise Problem("ssh_commands.new_guest")
    session.keep_open()
    session.visitor.in_background = True
    session.club.presence.changed()
    if session.has_terminal:
        session.read_with(lambda keys: _stop_at_interrupt(session, str(keys)))
    await session.until_ended(_until_called(session))


def _stop_at_interrupt(session: Session, keys: str) -> None:
    """With a terminal, Ctrl+C comes here instead of ending the client."""
    if "\x03" in keys:
        session.end(Problem("ssh_commands.interrupted"))


async def _link(session: Session, words: list[str]) -> None:
    club, login = session.club, session.login
    if not words:
        session.print(club.keys.new_code(session.person))
        return
    person = club.link(session.person, login.fingerprint, " ".join(words), login.address)
    # The sessions of whoever this key was are ended, but for this one that is no failure.
    session.farewell = None
    session.print(session.t("ssh_commands.linked", name=person.nickname))


async def _keys(session: Session, words: list[str]) -> None:
    t, club, person = session.t, session.club, session.person
    person.check_entered()
    if person.is_guest:
        raise Problem("ssh_commands.guest_keys")
    if not words:
        _print(session, reports.keys_report(t, club.keys.of(person), session.login.fingerprint))
        session.print(t("ssh_commands.about_keys"))
    elif len(words) == 2 and words[0].lower() == "remove":
        removed = club.remove_key(person, words[1])
        session.farewell = None
        session.print(t("ssh_commands.key_removed", key=removed))
    else:
        raise usage("keys")


def _named_table(session: Session, words: list[str], command: str) -> Listing:
    if len(words) != 1:
        raise usage(command)
    return session.lobby.find(session.person, words[0])


async def _decline(session: Session, words: list[str]) -> None:
    """By the table or by the challenger's name; with one challenge, neither is needed."""
    lobby, person = session.lobby, session.person
    open_ones = [one for one in lobby.tables.unfinished_of(person.id) if one.invites(person.id)]
    if len(words) == 1 and (challenger := lobby.people.named(words[0])):
        theirs = [one for one in open_ones if one.owner == challenger.id]
        open_ones, words = (theirs[:1], []) if theirs else (open_ones, words)
    if not words and not open_ones:
        raise Problem("ssh_commands.no_challenge")
    sole = not words and len(open_ones) == 1
    listing = open_ones[0] if sole else _named_table(session, words, "decline")
    lobby.decline(person, listing.id)
    session.print(session.t("ssh_commands.declined", table=listing.id))


async def _leave(session: Session, words: list[str]) -> None:
    sure = _lowered(words[1:]) in (["yes"], ["да"])
    listing = _named_table(session, words[:1] if sure else words, "leave")
    number = listing.seat_of(session.person.id)
    if number is None or listing.seats[number].resigned or not listing.unfinished:
        raise Problem("club.refused.not_playing", table=listing.id)
    with suppress(Problem):
        # This finds out whether the table has to be set aside.
        session.lobby.room(listing.id)
    resigning = listing.status == "playing" and listing.id in session.lobby.rooms.loaded
    if resigning and not sure:
        raise Problem("ssh_commands.leave_resigns", table=listing.id)
    session.lobby.leave(session.person, listing.id)
    key = "ssh_commands.resigned" if resigning else "ssh_commands.left"
    session.print(session.t(key, table=listing.id))


def is_refusal(text: str) -> bool:
    """Whether what follows `calloff` turns the offer down."""
    return text.lower() in ("no", "нет")


async def _call_off(session: Session, words: list[str]) -> None:
    refuses = is_refusal(" ".join(words[1:]))
    listing = _named_table(session, words[:1] if refuses else words, "calloff")
    room = session.lobby.room(listing.id)
    session.lobby.call_off(session.person, room, agree=not refuses)
    if room.closed:
        session.print(session.t("club.table.called_off", table=listing.id))
    elif refuses:
        session.print(session.t("ssh_commands.plays_on", table=listing.id))
    else:
        others = [seat.name for seat in room.listing.seats if seat.playing and not seat.calls_off]
        session.print(session.t("ssh_commands.call_off_offered", names=", ".join(others)))


async def _say(session: Session, words: list[str]) -> None:
    if not words:
        raise usage("say")
    session.club.chat.say(session.person, " ".join(words))


async def _chat(session: Session, words: list[str]) -> None:
    if words:
        raise usage("chat")
    t, club = session.t, session.club
    messages = club.chat.heard_by(session.person)[-_CHAT_SHOWN:]
    lines = [chat_line(t, message, club.now()) for message in messages]
    _print(session, lines or [t("ssh_commands.no_chat")])


def _rating_json(rating: Rating) -> dict[str, object]:
    return {
        "name": rating.name,
        "rating": rating.rating,
        "games": rating.games,
        "provisional": rating.provisional,
    }


async def _ratings(session: Session, words: list[str]) -> None:
    rest, as_json = _without_json(words)
    if rest:
        raise usage("ratings")
    ratings = session.club.ratings.leaderboard()
    if as_json:
        _print_json(session, [_rating_json(rating) for rating in ratings])
    else:
        _print(session, reports.ratings_report(session.t, ratings, session.person.id))


async def _profile(session: Session, words: list[str]) -> None:
    if len(words) > 1:
        raise usage("profile")
    club = session.club
    person = club.people.find(words[0]) if words else session.person
    _print(session, reports.profile_report(session.t, club.profile(session.person, person)))


async def _league(session: Session, words: list[str]) -> None:
    t, club, leagues = session.t, session.club, session.club.leagues
    rest, as_json = _without_json(_lowered(words))
    league = leagues.current()
    if rest in (["join"], ["leave"]) and not as_json:
        league = (leagues.join if rest == ["join"] else leagues.leave)(session.person)
        club.presence.changed()
        session.print(t(f"ssh_commands.league_{rest[0]}", name=league.name))
    elif rest:
        raise usage("league")
    elif as_json:
        _print_json(session, reports.league_json(leagues, league) if league else None)
    else:
        _print(session, reports.league_report(t, leagues, league, club.now()))
        if league and league.status == "signup" and not leagues.has(league, session.person):
            session.print(t("ssh_commands.league_how"))


def _describe_notices(session: Session) -> None:
    t, notices = session.t, session.club.notices
    if not notices.channels:
        session.print(t("club.notify.no_channels"))
        return
    if known := notices.address_of(session.person):
        key = "ssh_commands.notify_on" if known.confirmed else "ssh_commands.notify_unconfirmed"
        session.print(t(key, channel=known.channel, address=known.address))
    else:
        session.print(t("ssh_commands.notify_off"))
    session.print(t("ssh_commands.notify_how"))
    for name, channel in notices.channels.items():
        session.print(f"  {name}: {channel.about or t(f'club.notify.form.{channel.form}')}")


async def _notify(session: Session, words: list[str]) -> None:
    t, notices, person = session.t, session.club.notices, session.person
    if not words:
        _describe_notices(session)
    elif _lowered(words) == ["off"]:
        notices.turn_off(person)
        session.print(t("ssh_commands.notify_off"))
    elif words[0].lower() == "confirm" and len(words) > 1:
        notices.confirm(person, " ".join(words[1:]))
        session.print(t("ssh_commands.notify_confirmed"))
    elif len(words) == 2:
        await notices.subscribe(person, words[0], words[1], t.language)
        session.print(t("ssh_commands.notify_sent", address=words[1], minutes=CODE_MINUTES))
    else:
        raise usage("notify")


QUERIES: dict[str, Command] = {
    "tables": _tables,
    "games": _games,
    "decline": _decline,
    "leave": _leave,
    "calloff": _call_off,
    "chat": _chat,
    "say": _say,
    "ratings": _ratings,
    "profile": _profile,
    "league": _league,
    "notify": _notify,
    "link": _link,
    "keys": _keys,
    "export": _export,
}
