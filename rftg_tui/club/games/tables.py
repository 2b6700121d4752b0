"""Listings in the database. A row that cannot be read costs only its own table."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Row
from typing import get_args

import msgspec
from msgspec import structs

from rftg_tui.club.games.listing import Listing, Status, TableSeat
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.text.safe import printable

_COLUMNS = Listing.__struct_fields__[:-1]
_SEAT_COLUMNS = TableSeat.__struct_fields__
_MINE = "id IN (SELECT table_id FROM seats WHERE person = ?)"
_ENDED = "status IN ('over', 'called_off', 'declined', 'lapsed', 'annulled')"
_STORE = (
    f"INSERT INTO tables ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' for _ in _COLUMNS)})"
    f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{c} = excluded.{c}' for c in _COLUMNS[1:])}"
)
# A seat goes by its person's present nickname.
_READ_SEATS = (
    f"SELECT table_id, coalesce(CAST(nickname AS TEXT), name) AS name,"
    f" {', '.join(_SEAT_COLUMNS[1:])}"
    " FROM seats LEFT JOIN people ON people.id = person"
    " WHERE table_id IN (SELECT value FROM json_each(?)) ORDER BY table_id, seat"
)
_log = logging.getLogger(__name__)


def _listing(row: Row, seats: list[Row]) -> Listing:
    listing = msgspec.convert(
        dict(row, seats=[dict(seat) for seat in seats]), Listing, strict=False
    )
    if len(set(listing.people)) < len(listing.people):
        raise ValueError("one person has two seats")
    if any(seat.bot and seat.person for seat in listing.seats):
        raise ValueError("a person and a bot have the same seat")
    for seat in listing.seats:
        seat.name = printable(seat.name)
    return listing


def _remains(row: Row, seats: list[Row], fault: str) -> Listing:
    """Enough of an unreadable table for its players to see it and leave it."""
    status: Status = row["status"] if row["status"] in get_args(Status) else "playing"
    listing = Listing(row["id"], 0, status, "", 0, False, fault=printable(fault))
    for seat in seats:
        if isinstance(seat["person"], int):
            name = printable(str(seat["name"]))
            listing.seats.append(TableSeat(name, seat["person"], resigned=seat["resigned"] == 1))
    return listing


class Tables:
    def __init__(self, database: Database, time: Timekeeper) -> None:
        self._db = database
        self._time = time
        self._public: dict[tuple[Status, int], list[Listing]] = {}
        self._faults: dict[int, str] = {}
        """Those found since the start, which a full disk may keep out of the database."""
        self._unreadable: set[int] = set()

    def _where(
        self, condition: str, *values: object, order: str = "id DESC", limit: int = -1
    ) -> list[Listing]:
        query = f"SELECT {', '.join(_COLUMNS)} FROM tables WHERE {condition} ORDER BY {order}"
        rows = self._db.rows(f"{query} LIMIT ?", *values, limit)
        seats = defaultdict(list)
        for seat in self._db.rows(_READ_SEATS, str([row["id"] for row in rows])):
            seats[seat["table_id"]].append(seat)
        return [self._read(row, seats[row["id"]]) for row in rows]

    def _read(self, row: Row, seats: list[Row]) -> Listing:
        table = row["id"]
        try:
            listing = _listing(row, seats)
        except (msgspec.DecodeError, ValueError) as error:
            if table not in self._unreadable:
                self._unreadable.add(table)
                _log.error("table %d is set aside: its row is wrong: %s", table, error)
            return _remains(row, seats, f"{self._db.path.name}: {error}")
        self._unreadable.discard(table)
        listing.fault = self._faults.get(table, listing.fault)
        return listing

    def is_unreadable(self, listing: Listing) -> bool:
        return listing.id in self._unreadable

    def get(self, table: int) -> Listing | None:
        return next(iter(self._where("id = ?", table)), None) if 0 < table < 1 << 62 else None

    def with_invitation(self, code: str) -> Listing | None:
        return next(iter(self._where("invitation = ?", code)), None)

    def with_game(self, game: str) -> Listing | None:
        return next(iter(self._where("game = ?", game)), None)

    def ids(self) -> set[int]:
        return set(self._db.column("SELECT id FROM tables"))

    def everything(self) -> list[Listing]:
        return self._where("1")

    def not_ended(self) -> list[Listing]:
        return self._where(f"NOT {_ENDED}", order="id")

    def public(self, status: Status, limit: int) -> list[Listing]:
        """Open tables with a free seat, running games or finished ones. All lobbies share these."""
        if (status, limit) not in self._public:
            # Each plus keeps SQLite from an index that would walk all the finished tables.
            condition = "status = ? AND +invitation IS NULL"
            if status == "open":
                free = "table_id = tables.id AND person IS NULL AND bot IS NULL"
                condition += f" AND EXISTS (SELECT 1 FROM seats WHERE {free})"
            order = "changed DESC" if status == "over" else "+id DESC"
            found = self._where(condition, status, order=order, limit=limit)
            self._public[status, limit] = [listing for listing in found if not listing.fault]
        return self._public[status, limit]

    def unfinished_of(self, person: int) -> list[Listing]:
        found = self._where(f"NOT {_ENDED} AND {_MINE}", person)
        return [one for one in found if not one.fault or one.plays(person)]

    def finished_of(self, person: int, limit: int = -1) -> list[Listing]:
        found = self._where(f"+status = 'over' AND {_MINE}", person, limit=limit)
        return [listing for listing in found if not self.is_unreadable(listing)]

    def ended_of(self, person: int) -> list[Listing]:
        """Their finished games, and those that were called off or never began."""
        return self._where(f"+{_ENDED} AND {_MINE}", person)

    def finished_with_resignations(self) -> list[Listing]:
        return self._where("status = 'over' AND id IN (SELECT table_id FROM seats WHERE resigned)")

    def of_league(self, league: int) -> list[Listing]:
        return self._where("league = ?", league, order="id")

    def of_day(self, day: str) -> list[Listing]:
        return self._where("daily = ?", day, order="id")

    def days_finished_by(self, person: int) -> list[str]:
        return self._db.column(
            "SELECT CAST(daily AS TEXT) FROM tables JOIN seats ON id = table_id"
            " WHERE person = ? AND daily IS NOT NULL AND status = 'over' AND NOT resigned",
            person,
        )

    def with_alarms_due(self, now: float) -> list[int]:
        return self._db.column(
            "SELECT DISTINCT table_id FROM seats CROSS JOIN tables ON id = table_id"
            " WHERE awaited AND alarm > 0 AND alarm <= ? AND status = 'playing' AND fault IS NULL",
            now,
        )

    def with_challenges_due(self, now: float) -> list[int]:
        return self._db.column(
            "SELECT DISTINCT id FROM tables CROSS JOIN seats ON id = table_id"
            " WHERE status = 'open' AND fault IS NULL AND invited AND due > 0 AND due <= ?",
            now,
        )

    def ready_to_deal(self) -> list[int]:
        return self._db.column(
            "SELECT id FROM tables WHERE status = 'open' AND fault IS NULL AND NOT EXISTS"
            " (SELECT 1 FROM seats WHERE table_id = tables.id AND bot IS NULL"
            " AND (person IS NULL OR invited))"
        )

    def postpone_deadlines(self, seconds: float, person: int | None = None) -> None:
        """One person's, or everyone's."""
        for query in (
            "UPDATE seats SET due = due + ?1, alarm = alarm + ?1 WHERE awaited AND alarm > 0",
            "UPDATE seats SET due = due + ?1 WHERE invited AND due > 0",
        ):
            self._db.write(f"{query} AND (?2 IS NULL OR person = ?2)", seconds, person)
        self.forget_lists()

    def next_id(self, taken: Sequence[int] = ()) -> int:
        """A number that no table has had, above those given."""
        last = self._db.value("SELECT seq FROM sqlite_sequence WHERE name = 'tables'") or 0
        highest = self._db.value("SELECT max(id) FROM tables") or 0
        return int(max(last, highest, *taken)) + 1

    def store(self, listing: Listing, flush: bool = True) -> None:
        listing.changed = self._time.now()
        with self._db.writing(flush):
            self._db.rows(_STORE, *structs.astuple(listing)[:-1])
            self.store_seats(listing)

    def store_seats(self, listing: Listing) -> None:
        self.forget_lists()
        with self._db.writing(flush=False):
            self._db.rows("DELETE FROM seats WHERE table_id = ?", listing.id)
            for number, seat in enumerate(listing.seats):
                self._db.insert("seats", table_id=listing.id, seat=number, **structs.asdict(seat))

    def set_fault(self, table: int, fault: str | None) -> None:
        if fault and fault == self._faults.get(table):
            return
        self._faults.pop(table, None)
        if fault:
            _log.error("table %d is set aside: %s", table, fault)
            self._faults[table] = fault
        self._db.note("UPDATE tables SET fault = ? WHERE id = ?", fault, table)
        self.forget_lists()

    def abandon(self, table: int, person: int) -> None:
        """Take a person from a table that is set aside, touching nothing else of it."""
        query = "UPDATE seats SET resigned = 1, awaited = 0 WHERE table_id = ? AND person = ?"
        playing = "table_id = ?1 AND person IS NOT NULL AND NOT resigned"
        with self._db.writing():
            self._db.rows(query, table, person)
            # A league waits for its tables, but not for one that everybody has left.
            self._db.rows(
                "UPDATE tables SET status = 'called_off' WHERE id = ?1 AND league IS NOT NULL"
                f" AND NOT EXISTS (SELECT 1 FROM seats WHERE {playing})",
                table,
            )

    def delete(self, table: int) -> None:
        self._db.write("DELETE FROM tables WHERE id = ?", table)
        self.forget_lists()

    def forget_lists(self) -> None:
        self._public.clear()
