"""A club with a past, the same on every run."""

from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.timekeeper import DAY, HOUR
from tests.ssh.tables import person

RESULTS = ("vega deneb", "deneb vega rigel", "vega mira", "rigel vega", "vega deneb mira")


def _store(club, names, status, clock, **terms):
    """A table as the database knows it. It has no save, so it can be listed but not opened."""
    seats = [
        TableSeat(name, person(club.lobby, name).id, score=41 - 7 * place)
        for place, name in enumerate(names.split())
    ]
    for place, seat in enumerate(seats):
        if status == "over":
            seat.rank = place + 1
        elif place == 0:
            seat.awaited, seat.since = True, club.now() - HOUR
            seat.due = club.now() + 5 * HOUR if clock >= DAY else 0
    listing = Listing(club.lobby.rooms.new_id(), seats[0].person, status, None, clock, False)
    listing.seats, listing.ended = seats, club.now() if status == "over" else 0
    for name, value in terms.items():
        setattr(listing, name, value)
    club.lobby.tables.store(listing)
    return listing


def furnish(club):
    lobby = club.lobby
    for names in RESULTS:
        club.ratings.record(_store(club, names, "over", 120, rated=True))
    _store(club, "vega rigel sirius", "playing", DAY, round=6)
    _store(club, "deneb rigel mira", "playing", 120, round=9)
    sirius, mira = person(lobby, "sirius"), person(lobby, "mira")
    lobby.challenge(person(lobby, "Альтаир"), ["vega"], TableOptions(clock=60, rated=True))
    lobby.join(mira, lobby.create(sirius, TableOptions([None] * 3, rated=True)))
    club.chat.say(sirius, "two more for a quick one?")
    club.chat.say(mira, "in")
    club.leagues.open("Winter league", 4, DAY, 0, 0)
    club.leagues.join(mira)
