"""The host's side of the database: bans, who is connected, and orders for a running server."""

import time
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from filelock import BaseFileLock, FileLock

from rftg_tui.club.database import Database
from rftg_tui.club.people import Person
from rftg_tui.system import storage

RequestKind: TypeAlias = Literal["enforce_bans", "remove_person", "remove_table"]


class HostRequest(NamedTuple):
    id: int
    kind: RequestKind
    target: int


def data_folder(given: Path | None) -> Path:
    return given.expanduser() if given else storage.home() / "server"


def server_lock(folder: Path) -> BaseFileLock:
    """Held by the server that uses a data folder, for as long as it runs."""
    return FileLock(folder / "server.lock")


def ban_target(person: Person) -> str:
    return person.fingerprint or f"guest:{person.id}"


def as_network(text: str) -> str | None:
    if "." not in text and ":" not in text:
        return None
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        return None


class HostLink:
    def __init__(self, database: Database) -> None:
        self._db = database

    def bans(self) -> list[str]:
        return [target for (target,) in self._db.rows("SELECT target FROM bans ORDER BY rowid")]

    def ban(self, target: str) -> None:
        self._db.write("INSERT OR IGNORE INTO bans VALUES (?)", target)

    def unban(self, target: str) -> None:
        self._db.write("DELETE FROM bans WHERE target = ?", target)

    def is_banned(self, address: str, *targets: str | None) -> bool:
        source = ip_address(address)
        return any(
            ban in targets or (as_network(ban) is not None and source in ip_network(ban))
            for ban in self.bans()
        )

    def sessions(self) -> list[tuple[str, str, float]]:
        """Each session's nickname, address and start."""
        return self._db.rows("SELECT nickname, address, since FROM sessions ORDER BY since")

    def note_session(self, number: int, nickname: str, address: str) -> None:
        query = "INSERT INTO sessions VALUES (?, ?, ?, ?)"
        query += " ON CONFLICT (id) DO UPDATE SET nickname = excluded.nickname"
        self._db.write(query, number, nickname, address, time.time(), flush=False)

    def session_ended(self, number: int) -> None:
        self._db.write("DELETE FROM sessions WHERE id = ?", number, flush=False)

    def clear_sessions(self) -> None:
        self._db.write("DELETE FROM sessions", flush=False)

    def order(self, kind: RequestKind, target: int = 0) -> int:
        with self._db.writing():
            self._db.rows("INSERT INTO orders VALUES (NULL, ?, ?)", kind, target)
            number: int = self._db.value("SELECT last_insert_rowid()")
        return number

    def orders(self) -> list[HostRequest]:
        return [HostRequest(*row) for row in self._db.rows("SELECT * FROM orders ORDER BY id")]

    def order_done(self, order: HostRequest) -> None:
        self._db.write("DELETE FROM orders WHERE id = ?", order.id)
