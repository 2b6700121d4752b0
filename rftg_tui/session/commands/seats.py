"""Finding a table, and taking or giving up a seat at it."""

from dataclasses import replace

from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.lobby import has_terms
from rftg_tui.club.games.options import read_challenge, read_levels, read_options
from rftg_tui.club.members import codes
from rftg_tui.club.messages.news import terms_and_access
from rftg_tui.club.timekeeper import DAY
from rftg_tui.session.commands.command import (
    Confirmation,
    GoTo,
    Outcome,
    Request,
    StartAgain,
    Verbatim,
    usage,
)
from rftg_tui.session.wording import invite_line
from rftg_tui.text.answers import is_no
from rftg_tui.text.catalogue import Message, Problem


async def now(request: Request) -> Outcome:
    return GoTo(request.club.lobby.play_now(request.person).listing.id)


async def play(request: Request) -> Outcome:
    levels = read_levels([word for word in request.words if word.lower() != "public"])
    private = False if "public" in request.lowered else None
    return GoTo(request.club.lobby.quick_game(request.person, levels, private).listing.id)


async def new(request: Request) -> Outcome:
    return GoTo(request.club.lobby.create(request.person, read_options(request.words)).listing.id)


async def challenge(request: Request) -> Outcome:
    names, options = read_challenge(request.words)
    return GoTo(request.club.lobby.challenge(request.person, names, options).listing.id)


def _table_for_a_friend(request: Request) -> Listing:
    """The one that was named, or the person's own that is waiting, or else a new one."""
    lobby = request.club.lobby
    me = request.person.id
    if request.table and request.table.status == "open" and not request.words:
        return request.own_listing
    options = read_options(request.words)
    # The friend may read it tomorrow.
    options = replace(options, clock=DAY if options.clock is None else options.clock)
    options = replace(options, private=options.private is not False)
    seats = [TableSeat(), *(TableSeat(bot=level) for level in options.others)]
    for listing in lobby.tables.unfinished_of(me):
        is_waiting = listing.status == "open" and listing.owner == me and listing.free_seats
        if is_waiting and (not request.words or has_terms(listing, seats, options)):
            return listing
    return lobby.create(request.person, options).listing


async def invite(request: Request) -> Outcome:
    if request.words and request.words[0].startswith("#"):
        named = request.club.lobby.find(request.person, request.words[0])
        request = replace(request, table=named, words=[])
        if named.status != "open":
            raise Problem("club.refused.full")
    listing = _table_for_a_friend(request)
    if listing.full:
        raise Problem("club.refused.full")
    key = "commands.invite_member" if request.club.is_private else "commands.invite"
    line = invite_line(request.settings.t, listing)
    url = request.club.web_link(f"join/{listing.invitation or listing.id}")
    return Verbatim(line, Message(key, table=listing.id, kind=terms_and_access(listing)), url)


async def join(request: Request) -> Outcome:
    wanted = " ".join(request.words)
    if not (request.person.is_guest and codes.is_guest_code(wanted)):
        return GoTo(request.club.lobby.approach(request.person, wanted).listing.id)
    if not request.club.people.with_code(wanted):
        raise Problem("club.refused.guest_code")
    request.caller.guest_code = wanted
    return StartAgain()


def _challenge_meant(request: Request) -> int:
    """By its table or by who sent it. With only one challenge, neither is needed."""
    if request.table and not request.words:
        return request.table.id
    me = request.person.id
    challenges = [one for one in request.club.tables.unfinished_of(me) if one.invites(me)]
    if request.words:
        sender = request.club.people.find(request.words[0])
        challenges = [one for one in challenges if one.owner == sender.id][:1]
    if not challenges:
        raise Problem("commands.no_challenge")
    if len(challenges) > 1:
        raise usage("decline")
    return challenges[0].id


async def decline(request: Request) -> Outcome:
    table = _challenge_meant(request)
    request.club.lobby.decline(request.person, table)
    return Message("commands.declined", table=table)


async def tables(request: Request) -> Outcome:
    return request.view.public_tables()


async def games(request: Request) -> Outcome:
    games = request.view.games()
    if games.tables:
        return games
    if request.person.is_guest and request.is_new:
        return Message("commands.new_guest")
    return Message("commands.no_games", name=request.person.nickname)


async def table(request: Request) -> Outcome:
    return request.view.table(request.room)


async def bots(request: Request) -> Outcome:
    request.club.lobby.fill_with_bots(request.person, request.room, *read_levels(request.words))
    return None


async def seat(request: Request) -> Outcome:
    number, player = request.lowered
    seats = [str(seat) for seat in range(1, len(request.listing.seats) + 1)]
    if number not in seats:
        raise usage("seat")
    level = None if player == "open" else read_levels([player])[0]
    request.club.lobby.set_bots(request.person, request.room, [seats.index(number)], level)
    return None


async def leave(request: Request) -> Outcome:
    listing = request.listing
    number = listing.seat_of(request.person.id)
    if number is None or listing.seats[number].resigned or not listing.unfinished:
        raise Problem("club.refused.not_playing", table=listing.id)
    try:
        resigns = request.room.listing.status == "playing"
    except Problem:
        # Leaving a table that is set aside is no resignation.
        resigns = False
    if resigns and not request.said_yes:
        return Confirmation(
            Message("commands.leave_resigns"),
            yes=Message("visit.table.resign_title"),
            no=Message("visit.table.play_on"),
        )
    request.club.lobby.leave(request.person, listing.id)
    return Message("commands.resigned" if resigns else "commands.left", table=listing.id)


async def call_off(request: Request) -> Outcome:
    refuses = bool(request.words)
    if refuses and not is_no(request.words[0]):
        raise usage("calloff")
    room = request.room
    request.club.lobby.call_off(request.person, room, agree=not refuses)
    if room.closed:
        return Message("club.table.called_off", table=room.listing.id)
    if refuses:
        return Message("commands.plays_on", table=room.listing.id)
    others = [seat.name for seat in room.listing.seats if seat.playing and not seat.calls_off]
    return Message("commands.call_off_offered", names=", ".join(others))
