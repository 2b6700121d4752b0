"""Ratings, by openskill's Plackett-Luce model on a scale that starts at 1500."""

from collections import defaultdict
from typing import NamedTuple

from rftg_tui.club.games.listing import Listing
from rftg_tui.club.storage.database import Database
from rftg_tui.text.safe import printable

FIRST_RATING = 1500
PROVISIONAL_GAMES = 5
"""A rating is provisional until it rests on this many games."""
_FIRST_DOUBT = 250
_LUCK = 200
"""openskill's beta: the dice let a weaker player win often."""
_DRIFT = 10
"""openskill's tau, which keeps a veteran's rating able to move."""
# A number that a damaged row puts out of range must not break every lobby.
_MU = "max(-1e5, min(1e5, CAST(mu AS REAL)))"


class Rating(NamedTuple):
    person: int
    name: str
    rating: int
    games: int
    provisional: bool
    change: int
    """In the last game."""
    history: list[int]
    """The rating after each game."""


class Ratings:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._current: dict[int, Rating] | None = None

    def record(self, listing: Listing) -> None:
        """Rate a finished game, unless it has been rated already."""
        from openskill.models import PlackettLuce

        seats = [seat for seat in listing.seats if seat.person is not None]
        counted = self._db.value("SELECT 1 FROM ratings WHERE table_id = ?", listing.id)
        if counted or len(seats) < 2:
            return
        model = PlackettLuce(mu=FIRST_RATING, sigma=_FIRST_DOUBT, beta=_LUCK, tau=_DRIFT)
        latest = (
            f"SELECT {_MU}, max(1, min(1e3, CAST(sigma AS REAL))) FROM ratings"
            " WHERE person = ? ORDER BY id DESC LIMIT 1"
        )
        before = [next(iter(self._db.rows(latest, seat.person)), ()) for seat in seats]
        teams = [[model.rating(*known)] for known in before]
        after = model.rate(teams, ranks=[float(seat.rank) for seat in seats])
        with self._db.writing():
            for seat, (new,) in zip(seats, after, strict=True):
                insert = "INSERT INTO ratings VALUES (NULL, ?, ?, ?, ?)"
                self._db.rows(insert, seat.person, listing.id, new.mu, new.sigma)
        self.forget()

    def forget(self) -> None:
        self._current = None

    def _all(self) -> dict[int, Rating]:
        if self._current is None:
            histories = defaultdict(list)
            for person, mu in self._db.rows(f"SELECT person, {_MU} FROM ratings ORDER BY id"):
                histories[person].append(round(mu))
            names = dict(self._db.rows("SELECT id, CAST(nickname AS TEXT) FROM people"))
            ratings = [
                _rating(person, printable(names[person]), history)
                for person, history in histories.items()
                if person in names
            ]
            ratings.sort(key=lambda one: (-one.rating, -one.games, one.person))
            self._current = {one.person: one for one in ratings}
        return self._current

    def leaderboard(self) -> list[Rating]:
        """Everyone who has a rated game, the best first."""
        return list(self._all().values())

    def of(self, person: int) -> Rating | None:
        return self._all().get(person)

    def changes(self, person: int) -> dict[int, int]:
        """What each table gave or took."""
        query = f"SELECT table_id, {_MU} FROM ratings WHERE person = ? ORDER BY id"
        changes = {}
        before = FIRST_RATING
        for table, mu in self._db.rows(query, person):
            changes[table] = round(mu) - before
            before = round(mu)
        return changes


def _rating(person: int, name: str, history: list[int]) -> Rating:
    before = history[-2] if len(history) > 1 else FIRST_RATING
    games = len(history)
    provisional = games < PROVISIONAL_GAMES
    return Rating(person, name, history[-1], games, provisional, history[-1] - before, history)
