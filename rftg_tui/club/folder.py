"""A server's data folder: where each thing is kept."""

import logging
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rftg_tui.system import storage

_log = logging.getLogger(__name__)


class DataFolder:
    def __init__(self, given: Path | None) -> None:
        self.path = given.expanduser() if given else storage.home() / "server"
        self.games = self.path / "games"
        self.config = self.path / "club.toml"
        self.private = self.path / "private"
        self.sessions = self.path / "sessions"
        self._lock = self.path / "server.lock"

    def save(self, table: int) -> Path:
        return self.games / f"{table}.json"

    def roster(self, table: int) -> Path:
        return self.games / f"{table}.roster"

    def saved_tables(self) -> list[int]:
        names = (path.stem for path in self.games.glob("*.json"))
        return sorted(int(name) for name in names if re.fullmatch(r"[1-9][0-9]{0,10}", name))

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

    def set_aside(self, path: Path, why: str) -> Path:
        """Move a file to where nothing is ever replaced or deleted."""
        folder = self.path / "set-aside"
        folder.mkdir(exist_ok=True)
        names = (f"{path.stem}-{n}{path.suffix}" if n > 1 else path.name for n in count(1))
        target = next(folder / name for name in names if not (folder / name).exists())
        path.rename(target)
        _log.warning("%s is set aside as %s: %s", path, target, why)
        return target

    def clear_drafts(self) -> None:
        """Delete what a killed server left of its unfinished writes."""
        for draft in [*self.path.glob(".*.tmp"), *self.games.glob(".*.tmp")]:
            with suppress(OSError):
                draft.unlink()
