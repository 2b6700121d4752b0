"""Tables set up and played from the server's side."""

from rftg_core import bots
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.members.people import Person
from tests.club.clubs import gather
from tests.ssh.clients import key_of


def person(lobby, name):
    """Whoever logs in with the key that goes by this name."""
    fingerprint = key_of(name).get_fingerprint()
    return lobby.people.with_key(fingerprint) or lobby.people.add(name, fingerprint)


def seat(lobby, *names, bots=(), **options):
    """A running table, which stays in memory only until the loop's next turn if nobody enters."""
    first, *others = (person(lobby, name) for name in names)
    seats = [*[None] * len(others), *bots]
    room = lobby.create(first, TableOptions(seats, **{"clock": 0, "private": False, **options}))
    for other in others:
        lobby.join(other, room)
    gather(room)
    return room


def decide(room, seat):
    table = room.live.table
    table.play(bots.decide("normal", table.view(seat), 0))


def play_until(room, condition=lambda table: table.over):
    table = room.live.table
    while not condition(table):
        decide(room, table.state.awaiting[0])


def at_assign(server, *names, **options):
    play_until(seat(server.lobby, *names, **options), lambda table: table.state.step == "assign")


def chat_at(server, table):
    """What the players have said there, as the table's maker reads it."""
    room = server.lobby.room(table)
    return server.club.chat.heard_by(Person(room.listing.owner, "", None), room)
