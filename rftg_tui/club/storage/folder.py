"""A server's data folder: where each thing is kept."""

import logging
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from rftg_tui.system import folders
from rftg_tui.system.reading import read_file
from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem

_Struct = TypeVar("_Struct", bound=msgspec.Struct)
_log = logging.getLogger(__name__)


def write_struct(path: Path, contents: msgspec.Struct) -> None:
    write_atomically(path, msgspec.json.encode(contents) + b"\n")


def read_struct(path: Path, kind: type[_Struct]) -> _Struct | None:
    """None if the file is missing or damaged."""
    try:
        return msgspec.json.decode(read_file(path), type=kind)
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if not isinstance(error, FileNotFoundError):
            _log.warning("%s cannot be read: %s", path, error)
        return None


class DataFolder:
    def __init__(self, given: Path | None) -> None:
        self.path = given.expanduser() if given else folders.home() / "server"
        self.games = self.path / "games"
        self.acts = self.path / "acts"
        self.config = self.path / "club.toml"
        self.sessions = self.path / "sessions"
        self.leagues = self.path / "leagues.roster"
        self._private = self.path / "private"
        self._lock = self.path / "server.lock"

    def save(self, table: int) -> Path:
        return self.games / f"{table}.json"

    def roster(self, table: int) -> Path:
        return self.games / f"{table}.roster"

    def removal_mark(self, table: int) -> Path:
        """An empty file, which keeps a restore from bringing a removed table back."""
        return self.games / f"{table}.removed"

    def daily_secret(self) -> bytes:
        """It is kept outside the database, so that losing that does not change a day's deal."""
        path = self.path / "daily_secret"
        if not path.exists():
            write_atomically(path, secrets.token_hex(16).encode())
        return read_file(path).strip()

    def last_key_file(self) -> Path | None:
        """The `authorized_keys` of a club that was private, as it stays until the host opens it."""
        try:
            return Path(os.fsdecode(read_file(self._private).rstrip(b"\r\n")))
        except FileNotFoundError:
            return None

    def remember_key_file(self, keys: Path | None) -> None:
        """It is kept outside the database, whose loss or restoring must not open the club."""
        if keys is None:
            self._private.unlink(missing_ok=True)
        elif keys.absolute() != self.last_key_file():
            write_atomically(self._private, os.fsencode(keys.absolute()) + b"\n")

    def _numbers(self, pattern: str) -> list[int]:
        names = (path.stem for path in self.games.glob(pattern))
        return sorted(int(name) for name in names if re.fullmatch(r"[1-9][0-9]{0,10}", name))

    def saved_tables(self) -> list[int]:
        return self._numbers("*.json")

    def removed_tables(self) -> list[int]:
        return self._numbers("*.removed")

    def used_numbers(self) -> list[int]:
        return [*self.saved_tables(), *self.removed_tables()]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a failure of the disk into words for the host."""
        try:
            yield
        except OSError as error:
            raise Problem("cmd_serve.bad_folder", folder=self.path, cause=error.strerror) from error

    def lock(self) -> BaseFileLock:
        """Held by the server that uses the folder, for as long as it runs."""
        return FileLock(self._lock)

    def in_use(self) -> bool:
        if not self._lock.exists():
            return False
        try:
            with self.lock().acquire(blocking=False):
                return False
        except Timeout:
            return True

    def _places_aside(self, paths: Sequence[Path]) -> list[Path]:
        """A free name for each file, all with the same number."""
        folder = self.path / "set-aside"
        folder.mkdir(exist_ok=True)
        marks = (f"-{number}" if number > 1 else "" for number in count(1))
        choices = ([folder / f"{path.stem}{mark}{path.suffix}" for path in paths] for mark in marks)
        return next(places for places in choices if not any(place.exists() for place in places))

    def set_aside(self, path: Path, why: str, along: Sequence[Path] = ()) -> None:
        """Move a file to where nothing is ever replaced or deleted.

        `along` are the files that belong with it, whether or not they exist. SQLite would take
        another database's log for this one's, if it lay there under the matching name.
        """
        paths = [*along, path]
        if not any(source.exists() for source in paths):
            return
        for source, target in zip(paths, self._places_aside(paths), strict=True):
            if source.exists():
                source.rename(target)
                _log.warning("%s is set aside as %s: %s", source, target, why)

    def set_game_aside(self, table: int, why: str) -> None:
        self.set_aside(self.save(table), why, along=[self.roster(table)])

    def keep_copy(self, path: Path, data: bytes, why: str) -> None:
        """Set aside what a file holds, and leave the file in its place."""
        (target,) = self._places_aside([path])
        write_atomically(target, data)
        _log.info("%s is copied to %s: %s", path, target, why)

    def clear_drafts(self) -> None:
        """Delete what a killed server left of its unfinished writes."""
        for draft in [*self.path.glob(".*.tmp"), *self.games.glob(".*.tmp")]:
            with suppress(OSError):
                draft.unlink()
