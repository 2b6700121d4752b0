"""What the database knows of tables: who sits where, and enough of each game to list it."""

import time
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct, structs

from rftg_core.bots import Level
from rftg_tui.club.database import Database

Status: TypeAlias = Literal["open", "playing", "over"]
CHAT_KEPT = 100


class TableSeat(Struct):
    name: str = ""
    person: int | None = None
    bot: Level | None = None
    invited: bool = False
    """Kept for a person who has not yet accepted."""
    resigned: bool = False
    awaited: bool = False
    score: int = 0
    rank: int = 0

    @property
    def taken(self) -> bool:
        return self.bot is not None or (self.person is not None and not self.invited)


class Listing(Struct):
    id: int
    owner: int
    status: Status
    invitation: str | None
    clock: int
    """Seconds for a decision; 0 at a slow table."""
    hints: bool
    round: int = 0
    rematch: int | None = None
    changed: float = 0
    seats: list[TableSeat] = []

    def seat_of(self, person: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.person == person), None)

    def plays(self, person: int) -> bool:
        return any(s.person == person and s.taken and not s.resigned for s in self.seats)

    def awaits(self, person: int) -> bool:
        return any(seat.person == person and seat.awaited for seat in self.seats)

    @property
    def people(self) -> list[int]:
        return [seat.person for seat in self.seats if seat.person is not None]


class ChatMessage(NamedTuple):
    person: int
    name: str
    text: str
    moves: int


class PlayerRecord(NamedTuple):
    """One person's record over their finished games."""

    person: int
    nickname: str
    games: int
    wins: int
    resigned: int
    best: int
    average: float


_COLUMNS = Listing.__struct_fields__[:-1]
_MINE = "id IN (SELECT table_id FROM seats WHERE person = ?)"


class Tables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def _where(self, condition: str, *values: object, limit: int = -1) -> list[Listing]:
        query = f"SELECT {', '.join(_COLUMNS)} FROM tables WHERE {condition}"
        seats = f"SELECT {', '.join(TableSeat.__struct_fields__)} FROM seats WHERE table_id = ?"
        found = []
        for row in self._db.rows(f"{query} ORDER BY id DESC LIMIT ?", *values, limit):
            listing: dict[str, object] = dict(zip(_COLUMNS, row, strict=True))
            listing["seats"] = [
                dict(zip(TableSeat.__struct_fields__, seat, strict=True))
                for seat in self._db.rows(f"{seats} ORDER BY seat", row[0])
            ]
            found.append(listing)
        return msgspec.convert(found, list[Listing], strict=False)

    def get(self, table: int) -> Listing | None:
        return next(iter(self._where("id = ?", table)), None) if 0 < table < 1 << 62 else None

    def with_invitation(self, code: str) -> Listing | None:
        return next(iter(self._where("invitation = ?", code)), None)

    def with_status(self, status: Status) -> list[Listing]:
        return self._where("status = ?", status)

    def public(self, status: Status, limit: int) -> list[Listing]:
        return self._where("status = ? AND invitation IS NULL", status, limit=limit)

    def unfinished_of(self, person: int) -> list[Listing]:
        return self._where(f"status != 'over' AND {_MINE}", person)

    def finished_of(self, person: int, limit: int = -1) -> list[Listing]:
        return self._where(f"status = 'over' AND {_MINE}", person, limit=limit)

    def store(self, listing: Listing, flush: bool = True) -> None:
        """Add a listing whose id is 0, giving it one, or bring a stored one up to date."""
        listing.changed = time.time()
        values = structs.astuple(listing)[1 : len(_COLUMNS)]
        with self._db.writing(flush):
            if listing.id:
                columns = ", ".join(f"{column} = ?" for column in _COLUMNS[1:])
                self._db.rows(f"UPDATE tables SET {columns} WHERE id = ?", *values, listing.id)
            else:
                self._db.rows(f"INSERT INTO tables VALUES (NULL{', ?' * len(values)})", *values)
                listing.id = self._db.value("SELECT last_insert_rowid()")
            for number, seat in enumerate(listing.seats):
                row = structs.astuple(seat)
                query = f"INSERT OR REPLACE INTO seats VALUES (?, ?{', ?' * len(row)})"
                self._db.rows(query, listing.id, number, *row)

    def delete(self, table: int) -> None:
        self._db.write("DELETE FROM tables WHERE id = ?", table)

    def chat(self, table: int) -> list[ChatMessage]:
        query = "SELECT person, name, text, moves FROM chat WHERE table_id = ? ORDER BY id"
        return [ChatMessage(*row) for row in self._db.rows(query, table)]

    def add_chat(self, table: int, said: ChatMessage) -> None:
        with self._db.writing(flush=False):
            self._db.rows("INSERT INTO chat VALUES (NULL, ?, ?, ?, ?, ?)", table, *said)
            kept = "SELECT id FROM chat WHERE table_id = ? ORDER BY id DESC LIMIT ?"
            older = f"DELETE FROM chat WHERE table_id = ? AND id NOT IN ({kept})"
            self._db.rows(older, table, table, CHAT_KEPT)

    def standings(self) -> list[PlayerRecord]:
        """Everyone who has finished a game, those with most wins first."""
        rows = self._db.rows(
            "SELECT person, nickname, count(*) AS games, sum(rank = 1 AND NOT resigned) AS wins,"
            " sum(resigned), coalesce(max(score) FILTER (WHERE NOT resigned), 0),"
            " coalesce(avg(score) FILTER (WHERE NOT resigned), 0)"
            " FROM seats JOIN people ON people.id = person WHERE rank > 0"
            " GROUP BY person ORDER BY wins DESC, games, person"
        )
        return [PlayerRecord(*row) for row in rows]
