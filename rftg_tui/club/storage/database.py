"""The server's SQLite database, which holds everything that is not a save."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

SCHEMA_VERSION = 3
FILE_NAME = "server.db"
_BRIEF_WAIT_MS = 50
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_Row = TypeVar("_Row")
_log = logging.getLogger(__name__)


class StorageError(Problem):
    """The disk or the database has failed, and nothing was changed."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause
        if _is_locked(cause):
            super().__init__("club.refused.locked")
        elif _is_damage(cause):
            super().__init__("club.refused.corrupt")
        else:
            super().__init__("club.refused.storage")


def _is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def database_problem(path: Path, error: Exception) -> Problem:
    """What the host is told of a database that cannot be used."""
    if _is_damage(error):
        return Problem("cmd_serve.corrupt", file=path, cause=error, folder=path.parent)
    return Problem("cmd_serve.bad_database", file=path, cause=error)


def connect(path: Path) -> sqlite3.Connection:
    """Open a club's database of any known version, and refuse one that is damaged."""
    try:
        with ExitStack() as on_failure:
            sql = sqlite3.connect(path, isolation_level=None, timeout=2)
            on_failure.callback(sql.close)
            sql.text_factory = lambda data: data.decode(errors="replace")
            _check(sql, path)
            on_failure.pop_all()
    except sqlite3.Error as error:
        raise database_problem(path, error) from error
    return sql


def _check(sql: sqlite3.Connection, path: Path) -> None:
    version = schema_version(sql)
    has_tables = sql.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    verdict = sql.execute("PRAGMA quick_check(1)").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise Problem("cmd_serve.newer", file=path, found=version, known=SCHEMA_VERSION)
    if version < 0 or (has_tables and not version):
        raise Problem("cmd_serve.foreign_database", file=path)
    if verdict != "ok":
        cause = verdict.splitlines()[-1]
        raise Problem("cmd_serve.corrupt", file=path, cause=cause, folder=path.parent)


def schema_version(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _upgrade(sql: sqlite3.Connection) -> None:
    """Make the schema, and move into it what an older one holds, in one transaction."""
    query = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
    old = sql.execute(query).fetchall()
    tables = [name for kind, name in old if kind == "table"]
    steps = [f'DROP INDEX "{name}";' for kind, name in old if kind == "index"]
    steps += [f'ALTER TABLE "{name}" RENAME TO "old_{name}";' for name in tables]
    steps.append(_script("schema.sql"))
    if version := schema_version(sql):
        steps.append(_script(f"from_schema_{version}.sql"))
    steps += [f'DROP TABLE "old_{name}";' for name in tables]
    steps.append(f"PRAGMA user_version = {SCHEMA_VERSION};")
    sql.executescript("\n".join(["BEGIN IMMEDIATE;", *steps, "COMMIT;"]))


class Database:
    """Every failure is raised as a `StorageError`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._sql = connect(self.path)
        self._sql.row_factory = sqlite3.Row
        self._last_failure = ""
        self._is_hurried = False
        self._was_locked = False
        try:
            self._sql.execute("PRAGMA journal_mode = WAL")
            if schema_version(self._sql) < SCHEMA_VERSION:
                _upgrade(self._sql)
            self._sql.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error as error:
            self.close()
            raise database_problem(self.path, error) from error

    def close(self) -> None:
        self._sql.close()

    def stop_waiting_for_locks(self) -> None:
        """For a server, where everyone waits while the event loop does.

        It still waits as long as `rftg host` needs for a write, but not twice for one lock.
        """
        self._is_hurried = True
        self.rows(f"PRAGMA busy_timeout = {_BRIEF_WAIT_MS}")

    def _note_lock(self, is_locked: bool) -> None:
        if self._is_hurried and is_locked != self._was_locked:
            self._was_locked = is_locked
            self.rows(f"PRAGMA busy_timeout = {0 if is_locked else _BRIEF_WAIT_MS}")

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._sql.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if str(error) != self._last_failure:
                self._last_failure = str(error)
                _log.error("the database has failed: %s", error)
            raise StorageError(error) from error

    def read(self, kind: Callable[..., _Row], query: str, *values: object) -> list[_Row]:
        """Each row as a `kind`, with its texts made printable."""
        return [
            kind(*(printable(value) if isinstance(value, str) else value for value in row))
            for row in self.rows(query, *values)
        ]

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, if there is one."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    @contextmanager
    def writing(self, flush: bool = True) -> Iterator[None]:
        """One transaction, or a part of the one that is under way.

        Without `flush` it outlives a crash, but perhaps not a power cut.
        """
        if self._sql.in_transaction:
            yield
            return
        self.rows(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
        try:
            self.rows("BEGIN IMMEDIATE")
        except StorageError as error:
            self._note_lock(_is_locked(error.cause))
            raise
        try:
            self._note_lock(False)
            yield
            self.rows("COMMIT")
        finally:
            if self._sql.in_transaction:
                self._sql.rollback()

    def write(self, query: str, *values: object, flush: bool = True) -> None:
        with self.writing(flush):
            self.rows(query, *values)

    def insert(self, table: str, **row: object) -> int:
        """Add a row, and return its id."""
        marks = ", ".join("?" for _ in row)
        with self.writing():
            self.rows(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", *row.values())
            return int(self.value("SELECT last_insert_rowid()"))

    def note(self, query: str, *values: object) -> None:
        """Write something that can be done without, so that a full disk stops no reader."""
        with suppress(StorageError):
            self.write(query, *values, flush=False)

    def fact(self, name: str) -> object:
        return self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value, flush=False)
