"""Tables set up and played from the server's side."""

from rftg_core import bots
from tests.ssh.clients import key_of


def person(hall, name):
    """Whoever logs in with the key that goes by this name."""
    fingerprint = key_of(name).get_fingerprint()
    return hall.people.with_key(fingerprint) or hall.people.add(name, fingerprint)


def seat(hall, *names, bots=(), **options):
    """A running table, which stays in memory only until the loop's next turn if nobody enters."""
    first, *others = (person(hall, name) for name in names)
    room = hall.create(first, [*[None] * len(others), *bots], **options)
    for other in others:
        hall.join(other, room)
    return room


def decide(room, seat):
    table = room.live.table
    table.play(bots.decide("normal", table.view(seat), 0))


def play_until(room, condition=lambda table: table.over):
    table = room.live.table
    while not condition(table):
        decide(room, table.state.awaiting[0])
