"""What one player alone knows of a table: a note, a plan, and how much chat they have read."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from rftg_tui.club.games.listing import Listing
from rftg_tui.club.storage.database import Database, StorageError
from rftg_tui.game.plan import Plan
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

MAX_NOTE = 500


class Notebooks:
    def __init__(self, database: Database) -> None:
        self._db = database

    def _text(self, column: str, table: int, person: int) -> str:
        query = f"SELECT CAST({column} AS TEXT) FROM notebooks WHERE table_id = ? AND person = ?"
        return str(self._db.value(query, table, person) or "")

    def _write(self, column: str, table: int, person: int, value: object, flush: bool) -> None:
        self._db.write(
            f"INSERT INTO notebooks (table_id, person, {column}) VALUES (?1, ?2, ?3)"
            f" ON CONFLICT DO UPDATE SET {column} = ?3",
            *(table, person, value),
            flush=flush,
        )

    def note(self, table: int, person: int) -> str:
        return printable(self._text("note", table, person))

    def set_note(self, table: int, person: int, note: str) -> None:
        if len(note) > MAX_NOTE:
            raise Problem("club.refused.note_length", limit=MAX_NOTE)
        self._write("note", table, person, printable(note), flush=True)

    def plans(self, listing: Listing) -> dict[int, Plan]:
        """By seat. The player of one that cannot be read is asked instead."""
        plans = {}
        for person in listing.players:
            with suppress(msgspec.DecodeError):
                plan = msgspec.json.decode(self._text("plan", listing.id, person), type=Plan)
                if plan.seat == listing.seat_of(person):
                    plans[plan.seat] = plan
        return plans

    def set_plan(self, table: int, person: int, plan: Plan | None) -> None:
        text = msgspec.json.encode(plan).decode() if plan else ""
        self._write("plan", table, person, text, flush=True)

    def mark_heard(self, table: int, person: int, message: int) -> None:
        if message and self._text("heard", table, person) != str(message):
            with suppress(StorageError):
                self._write("heard", table, person, message, flush=False)

    def unread(self, person: int, tables: Sequence[int]) -> dict[int, int]:
        """How many messages of the other players the person has yet to read, by table."""
        return dict(
            self._db.rows(
                "SELECT chat.table_id, count(*) FROM chat LEFT JOIN notebooks"
                " ON notebooks.table_id = chat.table_id AND notebooks.person = ?1"
                " WHERE chat.table_id IN (SELECT value FROM json_each(?2)) AND channel = 'players'"
                " AND id > coalesce(heard, 0) AND chat.person != ?1"
                " AND chat.person NOT IN (SELECT muted FROM mutes WHERE person = ?1)"
                " GROUP BY chat.table_id",
                *(person, str(list(tables))),
            )
        )
