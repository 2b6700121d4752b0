"""Leagues. The standings are read from the league's tables, so no result can count twice."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from rftg_tui.club.contests.pairing import best_table_size, seat_round
from rftg_tui.club.games.listing import Count, Listing, Moment, TableSeat
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.members.bans import Bans
from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable, shown
from rftg_tui.text.times import when

Seats: TypeAlias = Literal[0, 2, 3, 4]

MAX_NAME = 40
_LATE_SIGNUP = DAY
_MUTE_AS_MEETINGS = 3
WIN_POINTS = 12
"""For beating everyone at a table. It divides evenly at every size, ties included."""
_log = logging.getLogger(__name__)


class League(NamedTuple):
    id: int
    name: str
    rounds: Count
    clock: Count
    seats: Seats
    """At a table; 0 leaves it to the size of the field."""
    starts: Moment
    """When sign-up ends by itself; 0 if the host will end it."""
    opened: Moment
    status: Literal["signup", "running", "over"]
    round: Count
    pause: Count = 0
    """Seconds from its end to the next season's start; 0 if it does not repeat."""
    season: Count = 1


class LeagueRow(NamedTuple):
    place: int
    person: int
    name: str
    points: int
    games: int
    wins: int
    withdrawn: bool
    rivals_points: int
    """The mean points of each game's rivals, added up. It breaks ties."""


def points_of(listing: Listing, seat: TableSeat) -> int:
    """A share of the win for each rival beaten, half of that for a tie, and none for leaving."""
    if seat.resigned:
        return 0
    rivals = [other.rank for other in listing.seats if other is not seat]
    halves = sum(2 if seat.rank < rank else seat.rank == rank for rank in rivals)
    return WIN_POINTS * halves // (2 * len(rivals))


class Leagues:
    def __init__(self, database: Database, tables: Tables, time: Timekeeper) -> None:
        self._db = database
        self._tables = tables
        self._bans = Bans(database)
        self._time = time

    def all(self) -> list[League]:
        """The newest first."""
        leagues = []
        for row in self._db.rows("SELECT * FROM leagues ORDER BY id DESC"):
            try:
                league = msgspec.convert(tuple(row), League)
            except msgspec.ValidationError:
                continue
            leagues.append(league._replace(name=printable(league.name)))
        return leagues

    def current(self) -> League | None:
        """The league that is open or running, or else the last one."""
        return next(iter(self.all()), None)

    def _unfinished(self) -> League:
        league = self.current()
        if league is None or league.status == "over":
            raise Problem("club.league.none")
        return league

    def numbered(self, typed: str) -> League:
        for league in self.all():
            if typed.removeprefix("#") == str(league.id):
                return league
        raise Problem("club.league.no_such", number=shown(typed, 20))

    def open(
        self,
        name: str,
        rounds: int,
        clock: int,
        seats: Seats = 0,
        starts: float = 0,
        pause: int = 0,
    ) -> League:
        name = printable(name).strip()
        if not 0 < len(name) <= MAX_NAME:
            raise Problem("club.league.bad_name", limit=MAX_NAME)
        if 0 < starts <= self._time.now():
            raise Problem("club.league.past", starts=when(starts), now=when(self._time.now()))
        with self._db.writing():
            if (league := self.current()) and league.status != "over":
                raise Problem("club.league.one_at_a_time", name=league.name)
            self._add(League(0, name, rounds, clock, seats, starts, 0, "signup", 0, pause))
            return self._unfinished()

    def _add(self, league: League) -> int:
        row = league._asdict() | {"id": None, "opened": self._time.now()}
        return self._db.insert("leagues", **row)

    def start(self) -> League:
        """End the sign-up. The server then seats the first round."""
        with self._db.writing():
            league = self._unfinished()
            if league.status != "signup":
                raise Problem("club.league.started", name=league.name)
            if len(self._entrants(league)) < 2:
                raise Problem("club.league.too_few", name=league.name)
            self._set(league, "running", 0)
        return league

    def end(self) -> League:
        """Seat no more rounds, and open no more seasons. Games under way go on, and still count."""
        league = self._unfinished()
        self._set(league, "over", league.round)
        return league

    def _set(self, league: League, status: str, round: int) -> None:
        query = "UPDATE leagues SET status = ?, round = ? WHERE id = ?"
        self._db.write(query, status, round, league.id)

    def _entrants(self, league: League) -> list[int]:
        query = "SELECT person FROM entrants WHERE league = ? AND NOT withdrawn"
        return sorted(set(self._db.column(query, league.id)) - self._bans.people())

    def has(self, league: League, person: Person) -> bool:
        return person.id in self._entrants(league)

    def join(self, person: Person) -> League:
        """Someone who joins late plays from the next round."""
        league = self._unfinished()
        person.check_entered()
        if person.is_guest:
            raise Problem("club.refused.rated_guest", name=person.nickname)
        if league.round >= league.rounds:
            raise Problem("club.league.last_round", name=league.name)
        now = self._time.now()
        with self._db.writing():
            is_overdue = league.status == "signup" and 0 < league.starts <= now
            if is_overdue and len(self._entrants(league)) < 2:
                # Others get a day to sign up too.
                postpone = "UPDATE leagues SET starts = ? WHERE id = ?"
                self._db.rows(postpone, now + _LATE_SIGNUP, league.id)
            self._db.rows(
                "INSERT INTO entrants VALUES (?, ?, 0)"
                " ON CONFLICT (league, person) DO UPDATE SET withdrawn = 0",
                *(league.id, person.id),
            )
        return league

    def leave(self, person: Person) -> League:
        """The person is seated no more. Their results stay, and so does a game under way."""
        league = self._unfinished()
        if not self.has(league, person):
            raise Problem("club.league.not_in", name=league.name)
        change = "UPDATE entrants SET withdrawn = 1" if league.round else "DELETE FROM entrants"
        self._db.write(f"{change} WHERE league = ? AND person = ?", league.id, person.id)
        return league

    def tables(self, league: League) -> list[Listing]:
        return self._tables.of_league(league.id)

    def standings(self, league: League) -> list[LeagueRow]:
        """By points, then by wins, then by how well the rivals did."""
        points: Counter[int] = Counter()
        wins: Counter[int] = Counter()
        rivals: defaultdict[int, list[list[int]]] = defaultdict(list)
        for listing in self.tables(league):
            if listing.status == "over" and not self._tables.is_unreadable(listing):
                for seat in listing.seats:
                    if seat.person is not None:
                        points[seat.person] += points_of(listing, seat)
                        wins[seat.person] += seat.rank == 1 and not seat.resigned
                        rivals[seat.person].append([p for p in listing.people if p != seat.person])
        rows = []
        banned = self._bans.people() if league.status != "over" else set()
        for person, name, withdrawn in self._db.rows(
            "SELECT person, CAST(nickname AS TEXT), withdrawn FROM entrants"
            " JOIN people ON people.id = person WHERE league = ? ORDER BY entrants.rowid",
            league.id,
        ):
            met = sum(points[p] / len(table) for table in rivals[person] for p in table)
            results = (points[person], len(rivals[person]), wins[person])
            is_out = bool(withdrawn) or person in banned
            rows.append(LeagueRow(0, person, printable(name), *results, is_out, round(met)))

        def merit(row: LeagueRow) -> tuple[int, int, int]:
            return -row.points, -row.wins, -row.rivals_points

        rows.sort(key=merit)
        merits = [merit(row) for row in rows]
        return [row._replace(place=merits.index(merit(row)) + 1) for row in rows]

    def winners(self, league: League) -> list[LeagueRow]:
        if league.status != "over":
            return []
        return [row for row in self.standings(league) if row.place == 1 and row.points]

    def titles(self, person: int) -> list[League]:
        """The leagues that someone has won, the newest first."""
        entered = self._db.column("SELECT league FROM entrants WHERE person = ?", person)
        return [
            league
            for league in self.all()
            if league.id in entered and person in (row.person for row in self.winners(league))
        ]

    def _is_due(self, league: League) -> bool:
        if league.status == "signup":
            return 0 < league.starts <= self._time.now() and len(self._entrants(league)) > 1
        unfinished = "SELECT 1 FROM tables WHERE league = ? AND +status IN ('open', 'playing')"
        return league.status == "running" and not self._db.value(unfinished, league.id)

    def advance(self, new_id: Callable[[], int]) -> League | None:
        """Seat the next round or end the league, if it is time to. Returns the league if so."""
        league = self.current()
        if league is None or not self._is_due(league):
            return None
        with self._db.writing():
            if self.current() != league:
                return None
            playing = [row for row in self.standings(league) if not row.withdrawn]
            if league.round >= league.rounds or len(playing) < 2:
                self._set(league, "over", league.round)
                if league.pause:
                    self._open_next_season(league, playing)
            else:
                self._seat_round(league, playing, new_id)
                self._set(league, "running", league.round + 1)
        league = self.numbered(str(league.id))
        _log.info("the league is now %s", league)
        return league

    def _open_next_season(self, league: League, playing: list[LeagueRow]) -> None:
        """Those who finished this one are signed up, unless they forfeited their last game."""
        name = league.name.removesuffix(f" {league.season}") if league.season > 1 else league.name
        following = league._replace(
            name=f"{name} {league.season + 1}",
            starts=self._time.now() + league.pause,
            status="signup",
            round=0,
            season=league.season + 1,
        )
        number = self._add(following)
        seats = (seat for listing in self.tables(league) for seat in listing.seats)
        forfeited = {seat.person: seat.forfeited for seat in seats}
        for row in playing:
            if not forfeited.get(row.person):
                self._db.rows("INSERT INTO entrants VALUES (?, ?, 0)", number, row.person)

    def _seat_round(self, league: League, rows: list[LeagueRow], new_id: Callable[[], int]) -> None:
        rng = Random(f"{league.opened} {league.round}")
        rng.shuffle(rows)
        names = {row.person: row.name for row in sorted(rows, key=lambda row: row.place)}
        size = league.seats or best_table_size(len(rows), league.rounds)
        earlier = [listing.people for listing in self.tables(league)]
        earlier += self._db.rows("SELECT person, muted FROM mutes") * _MUTE_AS_MEETINGS
        for people in seat_round(list(names), size, earlier, rng):
            rng.shuffle(people)
            listing = Listing(new_id(), people[0], "open", None, league.clock, False, rated=True)
            listing.league = league.id
            listing.league_round = league.round + 1
            listing.seats = [TableSeat(names[person], person) for person in people]
            self._tables.store(listing)

    def take_back(self, listing: Listing) -> None:
        """Count in a recovered game that began after the database was copied."""
        league = next((one for one in self.all() if one.id == listing.league), None)
        if league is None or league.opened > listing.started:
            if listing.league:
                _log.warning("table %d was in a league that is lost", listing.id)
            listing.league = None
            listing.league_round = 0
            return
        status = "over" if league.status == "over" else "running"
        self._set(league, status, max(league.round, listing.league_round))
        for person in listing.people:
            self._db.write("INSERT OR IGNORE INTO entrants VALUES (?, ?, 0)", league.id, person)
