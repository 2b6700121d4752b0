"""The lobby's data in a young club and in an old one, in milliseconds of CPU."""

import asyncio
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from rftg_tui.club.club import Club
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.session.viewer import Viewer


def add_history(club, people, games):
    """Half of the games are rated, and the first person has played in a fifth of them."""
    rng = random.Random(1)
    with club.db.writing():
        everyone = [club.people.add(f"p{n}x", f"key {n}") for n in range(people)]
        for _ in range(games):
            players = rng.sample(everyone[1:], rng.randint(2, 4))
            if rng.random() < 0.2:
                players[0] = everyone[0]
            listing = Listing(club.lobby.rooms.new_id(), players[0].id, "over", None, 120, False)
            listing.rated, listing.ended = rng.random() < 0.5, time.time()
            listing.seats = [
                TableSeat(one.nickname, one.id, score=50 - rank, rank=rank)
                for rank, one in enumerate(players, 1)
            ]
            club.lobby.rooms.store(listing, flush=False)
    return everyone


def cpu_ms(action, times=30):
    def once():
        start = time.process_time()
        action()
        return (time.process_time() - start) * 1000

    return median(once() for _ in range(times))


async def measure(people, games):
    with tempfile.TemporaryDirectory() as folder:
        club = Club(DataFolder(Path(folder)), ClubConfig(), Workers(0))
        club.start()
        veteran, *others = add_history(club, people, games)
        for index, person in enumerate(others[:60]):
            club.presence.arrive(person, "127.0.0.1", person.fingerprint, print)
            if index % 2:
                club.lobby.join(person, club.lobby.create(others[index - 1], TableOptions(clock=0)))

        def after(change):
            return lambda: (change(), Viewer(club, others[0]).lobby())

        figures = {
            "the lobby": cpu_ms(lambda: Viewer(club, others[0]).lobby()),
            "the veteran's lobby": cpu_ms(lambda: Viewer(club, veteran).lobby()),
            "the first lobby after a move": cpu_ms(after(club.lobby.tables.forget_lists)),
            "the first after a rated game": cpu_ms(after(club.ratings.forget)),
            "the veteran's profile": cpu_ms(lambda: Viewer(club, veteran).profile("")),
            "everyone's records": cpu_ms(club.profiles.records),
            "a login": cpu_ms(lambda: club.identify("x", veteran.fingerprint, "127.0.0.1")),
            "the chores, 4 times a second": cpu_ms(club.do_chores),
        }
        club.close()
        return figures


def main():
    young, old = asyncio.run(measure(70, 20)), asyncio.run(measure(2000, 5000))
    print(f"{'ms of CPU':32}{'20 games':>10}{'5,000 games':>14}")
    for name in young:
        print(f"{name:32}{young[name]:10.2f}{old[name]:14.2f}")


if __name__ == "__main__":
    sys.exit(main())
