"""Keys, guests and networks that the host keeps out."""

from ipaddress import ip_address, ip_network

from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import Database


def as_network(text: str) -> str | None:
    if "." not in text and ":" not in text:
        return None
    try:
        return str(ip_network(text, strict=False))
    except ValueError:
        return None


def origin_of(address: str) -> str:
    """What counts as one address: with IPv6, one subscriber has a whole /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


class Bans:
    def __init__(self, database: Database) -> None:
        self._db = database

    def all(self) -> list[str]:
        query = "SELECT CAST(target AS TEXT) FROM bans WHERE target IS NOT NULL ORDER BY rowid"
        return self._db.column(query)

    def people(self) -> set[int]:
        """Those who are banned themselves, and not by their address."""
        return set(
            self._db.column(
                "SELECT person FROM bans JOIN keys ON fingerprint = target UNION"
                " SELECT CAST(substr(target, 7) AS INTEGER) FROM bans WHERE target LIKE 'guest:%'"
            )
        )

    def targets_of(self, person: Person) -> list[str]:
        keys = self._db.column("SELECT fingerprint FROM keys WHERE person = ?", person.id)
        return keys or [f"guest:{person.id}"]

    def add(self, targets: list[str]) -> None:
        with self._db.writing():
            for target in targets:
                self._db.rows("INSERT OR IGNORE INTO bans VALUES (?)", target)

    def lift(self, targets: list[str]) -> None:
        with self._db.writing():
            for target in targets:
                self._db.rows("DELETE FROM bans WHERE target = ?", target)

    def keep_out(self, address: str, fingerprint: str | None, person: Person | None) -> bool:
        """A ban on any of a person's keys is a ban on the person."""
        targets = [fingerprint, *(self.targets_of(person) if person else [])]
        source = ip_address(address)
        return any(
            ban in targets or (as_network(ban) and source in ip_network(ban, strict=False))
            for ban in self.all()
        )
