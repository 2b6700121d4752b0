"""Where the coach's reviews and each person's puzzles are kept."""

from collections.abc import Iterator, MutableMapping

from rftg_tui.club.storage.database import Database

SHARED = 0
"""The owner of reviews, which are the same for everyone who may see the game."""
_KEPT = 500


class StudyShelf(MutableMapping[str, bytes]):
    """One owner's latest entries. All can be made again, so a full disk only drops them."""

    def __init__(self, database: Database, owner: int) -> None:
        self._db = database
        self._owner = owner

    def __getitem__(self, key: str) -> bytes:
        query = "SELECT CAST(value AS BLOB) FROM studies WHERE person = ? AND key = ?"
        value: bytes | None = self._db.value(query, self._owner, key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: bytes) -> None:
        self._db.note(
            "INSERT OR REPLACE INTO studies VALUES (NULL, ?, ?, ?)", self._owner, key, value
        )
        self._db.note(
            "DELETE FROM studies WHERE id IN"
            " (SELECT id FROM studies WHERE person = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(self._owner, _KEPT),
        )

    def __delitem__(self, key: str) -> None:
        self._db.note("DELETE FROM studies WHERE person = ? AND key = ?", self._owner, key)

    def __iter__(self) -> Iterator[str]:
        query = "SELECT CAST(key AS TEXT) FROM studies WHERE person = ? ORDER BY id"
        return iter(self._db.column(query, self._owner))

    def __len__(self) -> int:
        return int(self._db.value("SELECT count(*) FROM studies WHERE person = ?", self._owner))
