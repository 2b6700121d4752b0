"""The host's invitations. Each lets one person into a private club, until it is revoked."""

from typing import NamedTuple

from rftg_tui.club.members import codes
from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY, Timekeeper


class Invitation(NamedTuple):
    id: int
    name: str
    """The newcomer's nickname, if the host has chosen one."""
    expires: float
    person: int | None
    """Who has used it."""


class Invitations:
    def __init__(self, database: Database, time: Timekeeper) -> None:
        self._db = database
        self._time = time

    def _where(self, condition: str, *values: object) -> list[Invitation]:
        columns = "id, CAST(name AS TEXT), CAST(expires AS REAL), person"
        query = f"SELECT {columns} FROM invitations WHERE {condition}"
        return self._db.read(Invitation, query, *values)

    def all(self) -> list[Invitation]:
        """Without those that have expired unused."""
        return self._where("person IS NOT NULL OR expires > ?", self._time.now())

    def make(self, name: str, days: int) -> tuple[Invitation, str]:
        code = codes.new_club_invitation()
        expires = self._time.now() + days * DAY
        number = self._db.insert(
            "invitations", code_hash=codes.hashed(code), name=name, expires=expires
        )
        return Invitation(number, name, expires, None), code

    def unused(self, code: str) -> Invitation | None:
        condition = "code_hash = ? AND person IS NULL AND expires > ?"
        return next(iter(self._where(condition, codes.hashed(code), self._time.now())), None)

    def use(self, invitation: Invitation, person: Person) -> None:
        self._db.write("UPDATE invitations SET person = ? WHERE id = ?", person.id, invitation.id)

    def grant(self, person: Person) -> int:
        """Admit a known player as if they had used one. Returns its number."""
        with self._db.writing():
            invitation, _ = self.make(person.nickname, days=0)
            self.use(invitation, person)
        return invitation.id

    def admit(self, person: Person | None) -> bool:
        return person is not None and bool(self._where("person = ?", person.id))

    def revoke(self, invitation: Invitation) -> None:
        self._db.write("DELETE FROM invitations WHERE id = ?", invitation.id)
