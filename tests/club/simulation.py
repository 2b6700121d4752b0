"""A club of players whose true strengths are known, rated as a real one is."""

import math
from pathlib import Path
from random import Random
from statistics import correlation, fmean, linear_regression
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rftg_tui.club.contests.ratings import FIRST_RATING, Ratings
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.members.people import People
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY
from tests.club.clubs import FakeTime, key

PLAYERS = 12
TRUE = [1200 + 600 * number / (PLAYERS - 1) for number in range(PLAYERS)]


class Recovery(NamedTuple):
    correlation: float
    slope: float
    """Points of rating for a point of true strength."""
    error: float


def form(strength, rng):
    """With Gumbel's noise, a player 400 points stronger is ahead ten times to one."""
    return strength - 400 / math.log(10) * math.log(-math.log(rng.random()))


def simulated(seats, games_each, seed):
    """Each player has about three games a week."""
    rng, time = Random(seed), FakeTime()
    with TemporaryDirectory() as folder:
        database = Database(Path(folder))
        people, ratings = People(database, time), Ratings(database, time)
        with database.writing(flush=False):
            ids = [people.add(f"P{number}", key(str(number))).id for number in range(PLAYERS)]
            for table in range(games_each * PLAYERS // seats):
                time.advance(7 * DAY / 3 * seats / PLAYERS)
                order = sorted(rng.sample(range(PLAYERS), seats), key=lambda n: -form(TRUE[n], rng))
                listing = Listing(table, 0, "over", None, 0, False, ended=time.now())
                listing.seats = [TableSeat("", ids[n], rank=at) for at, n in enumerate(order, 1)]
                ratings.record(listing)
        found = [ratings.of(person).rating for person in ids]
        database.close()
    shift = fmean(found) - FIRST_RATING
    error = fmean(abs(one - shift - true) for one, true in zip(found, TRUE, strict=True))
    return Recovery(correlation(TRUE, found), linear_regression(TRUE, found).slope, error)
