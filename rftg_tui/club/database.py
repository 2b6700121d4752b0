"""The server's SQLite database, which holds everything that is not a save."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rftg_tui.text.catalogue import Problem

SCHEMA_VERSION = 1
FILE_NAME = "server.db"


class Database:
    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        try:
            self._sql = sqlite3.connect(path, isolation_level=None, timeout=2)
        except sqlite3.Error as error:
            raise Problem("cmd_serve.bad_database", file=path, cause=error) from error
        try:
            self._prepare(path)
        except (sqlite3.Error, Problem) as error:
            self.close()
            if isinstance(error, Problem):
                raise
            raise Problem("cmd_serve.bad_database", file=path, cause=error) from error

    def _prepare(self, path: Path) -> None:
        version = self.value("PRAGMA user_version")
        if version > SCHEMA_VERSION:
            raise Problem("cmd_serve.newer", file=path, found=version, known=SCHEMA_VERSION)
        if not version and self.value("SELECT count(*) FROM sqlite_master"):
            raise Problem("cmd_serve.foreign_database", file=path)
        self._sql.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;")
        if not version:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            stamp = f"PRAGMA user_version = {SCHEMA_VERSION};"
            self._sql.executescript(f"BEGIN; {schema} {stamp} COMMIT;")

    def close(self) -> None:
        self._sql.close()

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._sql.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def writing(self, flush: bool = True) -> Iterator[None]:
        """One transaction. Without `flush` it outlives a crash, but perhaps not a power cut."""
        self._sql.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
        self._sql.execute("BEGIN IMMEDIATE")
        with self._sql:
            yield

    def write(self, query: str, *values: object, flush: bool = True) -> list[Any]:
        with self.writing(flush):
            return self.rows(query, *values)
