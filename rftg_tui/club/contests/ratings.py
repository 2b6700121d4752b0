"""Ratings. Each result is kept beside what it led to, so that later ones can be rated again."""

from collections import defaultdict
from typing import Literal, NamedTuple, TypeAlias, get_args

from rftg_tui.club.games.listing import Listing
from rftg_tui.club.members.bans import Bans
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.game.rating import Rival, Strength, after_game
from rftg_tui.text.safe import printable

Standing: TypeAlias = Literal["ranked", "provisional", "absent", "banned"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)

FIRST_RATING = 1500
ABSENT_DAYS = 90
_NEWCOMER = Strength(FIRST_RATING, 250)
_SETTLED_BELOW = 200
_FIRST_FULL_ROUND = 3
"""Whoever leaves before it has not been beaten."""
_RECENT = 7 * DAY
_EACH_REPEAT = 0.5
# A number that a damaged row puts out of range must not break every lobby.
_MU = "max(-1e5, min(1e5, CAST(mu AS REAL)))"
_SIGMA = "max(1, min(1e3, CAST(sigma AS REAL)))"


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
    standing: Standing


class _Result(NamedTuple):
    id: int
    person: int
    rank: int
    ended: float
    walked_out: bool


class Ratings:
    def __init__(self, database: Database, time: Timekeeper) -> None:
        self._db = database
        self._time = time
        self._current: dict[int, Rating] = {}
        self._read_on: float | None = None
        """The day's number, since people become absent as time passes."""

    def has(self, table: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM ratings WHERE table_id = ?", table))

    def record(self, listing: Listing) -> None:
        """Rate a finished game, unless it has been rated already."""
        if self.has(listing.id) or len(listing.people) < 2:
            return
        with self._db.writing():
            for seat in listing.seats:
                left_early = seat.resigned and seat.left_in < _FIRST_FULL_ROUND
                if seat.person is not None:
                    self._db.rows(
                        "INSERT INTO ratings (person, table_id, mu, sigma, rank, ended, walked_out)"
                        " VALUES (?, ?, 0, 0, ?, ?, ?)",
                        *(seat.person, listing.id, seat.rank, listing.ended),
                        left_early and not listing.league,
                    )
            self._rate(listing.id)
        self.forget()

    def revise(self, table: int, places: dict[int, int] | None) -> None:
        """Give a game other places, by person, or with None annul it."""
        query = "SELECT person, rank, walked_out, annulled FROM ratings WHERE table_id = ?"
        with self._db.writing():
            before = self._db.rows(query, table)
            annul = "UPDATE ratings SET annulled = ? WHERE table_id = ?"
            self._db.rows(annul, places is None, table)
            for person, rank in (places or {}).items():
                self._db.rows(
                    "UPDATE ratings SET rank = ?, walked_out = 0 WHERE table_id = ? AND person = ?",
                    *(rank, table, person),
                )
            if self._db.rows(query, table) != before:
                self._rate_again(table, {row[0] for row in before})
        self.forget()

    def _rate_again(self, first: int, affected: set[int]) -> None:
        """This game, and each later one in which somebody's rating was different."""
        players = defaultdict(set)
        for table, person in self._db.rows(
            "SELECT table_id, person FROM ratings WHERE NOT annulled"
            " AND id >= (SELECT min(id) FROM ratings WHERE table_id = ?) ORDER BY id",
            first,
        ):
            players[table].add(person)
        for table, people in players.items():
            if people & affected:
                affected |= people
                self._rate(table)

    def _rate(self, table: int) -> None:
        columns = "id, person, CAST(rank AS INTEGER), CAST(ended AS REAL), walked_out"
        results = self._db.read(_Result, f"SELECT {columns} FROM ratings WHERE table_id = ?", table)
        before = {result: self._before(result) for result in results}
        for own, strength in before.items():
            rivals = [
                Rival(before[other], other.rank, self._weight(own, other))
                for other in before
                if other != own
            ]
            after = after_game(strength, own.rank, rivals)
            self._db.rows("UPDATE ratings SET mu = ?, sigma = ? WHERE id = ?", *after, own.id)

    def _before(self, result: _Result) -> Strength:
        rows = self._db.rows(
            f"SELECT {_MU}, {_SIGMA} FROM ratings WHERE person = ? AND id < ? AND NOT annulled"
            " ORDER BY id DESC LIMIT 1",
            *(result.person, result.id),
        )
        return Strength(*rows[0]) if rows else _NEWCOMER

    def _weight(self, own: _Result, other: _Result) -> float:
        """Leaving early costs in full and pays nobody. A run of wins over one rival pays less."""
        if other.walked_out and not (own.walked_out and own.rank > other.rank):
            return 0
        if own.walked_out or own.rank == other.rank:
            return 1
        winner, loser = sorted((own, other), key=lambda result: result.rank)
        lead = self._db.value(
            "SELECT total((a.rank < b.rank) - (a.rank > b.rank)) FROM ratings a"
            " JOIN ratings b ON b.table_id = a.table_id AND b.person = ?2"
            " WHERE a.person = ?1 AND a.id < ?3 AND a.ended > ?4"
            " AND NOT (a.annulled OR a.walked_out OR b.walked_out)",
            *(winner.person, loser.person, winner.id, winner.ended - _RECENT),
        )
        return float(_EACH_REPEAT ** max(0, lead))

    def forget(self) -> None:
        self._read_on = None

    def _all(self) -> dict[int, Rating]:
        today = self._time.now() // DAY
        if self._read_on != today:
            self._current = {one.person: one for one in self._read()}
            self._read_on = today
        return self._current

    def _read(self) -> list[Rating]:
        histories = defaultdict(list)
        latest = {}
        for person, mu, sigma, ended in self._db.rows(
            f"SELECT person, {_MU}, {_SIGMA}, CAST(ended AS REAL) FROM ratings"
            " WHERE NOT annulled ORDER BY id"
        ):
            histories[person].append(round(mu))
            latest[person] = (sigma, ended)
        banned = Bans(self._db).people()
        ratings = []
        for person, name in self._db.rows("SELECT id, CAST(nickname AS TEXT) FROM people"):
            if history := histories.get(person):
                sigma, ended = latest[person]
                ratings.append(
                    Rating(
                        person=person,
                        name=printable(name),
                        rating=history[-1],
                        games=len(history),
                        provisional=sigma >= _SETTLED_BELOW,
                        change=history[-1] - [FIRST_RATING, *history][-2],
                        history=history,
                        standing="banned" if person in banned else self._standing(sigma, ended),
                    )
                )
        return sorted(ratings, key=lambda r: (STANDINGS.index(r.standing), -r.rating, -r.games))

    def _standing(self, sigma: float, last_game: float) -> Standing:
        if self._time.now() - last_game > ABSENT_DAYS * DAY:
            return "absent"
        return "provisional" if sigma >= _SETTLED_BELOW else "ranked"

    def leaderboard(self) -> list[Rating]:
        """Everyone who has a rated game, by standing, and within each the best first."""
        return list(self._all().values())

    def of(self, person: int) -> Rating | None:
        return self._all().get(person)

    def changes(self, person: int) -> dict[int, int]:
        """What each table gave or took."""
        query = f"SELECT table_id, {_MU} FROM ratings WHERE person = ? AND NOT annulled ORDER BY id"
        changes = {}
        before = FIRST_RATING
        for table, mu in self._db.rows(query, person):
            changes[table] = round(mu) - before
            before = round(mu)
        return changes
