"""How `rftg host` asks a server for something. A request waits in the database until it is done."""

from typing import Literal, NamedTuple, TypeAlias

from rftg_tui.club.storage.database import Database

RequestKind: TypeAlias = Literal[
    "enforce_bans",
    "remove_person",
    "remove_table",
    "refresh",
    "announce",
    "league",
    "acts",
    "disconnect",
]
"""`refresh` says that the host has changed the database; its target is a person, or 0."""


class HostRequest(NamedTuple):
    id: int
    kind: RequestKind
    target: int


class HostRequests:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, kind: RequestKind, target: int = 0) -> int:
        return self._db.insert("requests", kind=kind, target=target)

    def waiting(self) -> list[HostRequest]:
        query = "SELECT id, kind, CAST(target AS INTEGER) FROM requests ORDER BY id"
        return self._db.read(HostRequest, query)

    def done(self, request: HostRequest) -> None:
        self._db.write("DELETE FROM requests WHERE id = ?", request.id)
