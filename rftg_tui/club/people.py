"""Who is who: keys, guests, nicknames and what each person has chosen."""

import time
import unicodedata
from dataclasses import dataclass
from itertools import count

import msgspec

from rftg_tui.club import codes
from rftg_tui.club.database import Database
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem

MAX_NICKNAME = 20
GUEST_DAYS = 30
_LOOKALIKES = str.maketrans("авеёзкмнорстухѕіјαβεικμνορτυχ01l", "abee3kmhopctyxsijabeikmvoptyxoii")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


@dataclass
class Person:
    id: int
    nickname: str
    fingerprint: str | None

    @property
    def is_guest(self) -> bool:
        return self.fingerprint is None


def tidy(name: str) -> str:
    """A name as a nickname: letters and digits of any script, `-`, `_` and `.`."""
    name = unicodedata.normalize("NFKC", name[:200]).strip().replace(" ", "_")
    kept = ""
    for character in name:
        is_mark = unicodedata.category(character) in ("Mn", "Mc") and kept[-1:].isalpha()
        if (character.isalnum() or character in "-_." or is_mark) and (
            character not in _BLANK_LETTERS and not "\ufe00" <= character <= "\ufe0f"
        ):
            kept += character
    return kept.lstrip("-.")[:MAX_NICKNAME]


def skeleton(nickname: str) -> str:
    """The same for nicknames that differ only in case, or by letters that look alike."""
    return unicodedata.normalize("NFKC", nickname).casefold().translate(_LOOKALIKES)


class People:
    def __init__(self, database: Database) -> None:
        self._db = database

    def _where(self, condition: str, value: object) -> Person | None:
        query = f"SELECT id, nickname, fingerprint FROM people WHERE {condition}"
        return next((Person(*row) for row in self._db.rows(query, value)), None)

    def with_id(self, person: int) -> Person | None:
        return self._where("id = ?", person)

    def with_key(self, fingerprint: str) -> Person | None:
        return self._where("fingerprint = ?", fingerprint)

    def with_code(self, code: str) -> Person | None:
        return self._where("code_hash = ?", codes.hashed(code))

    def named(self, nickname: str) -> Person | None:
        holder = "id = (SELECT person FROM nicknames WHERE skeleton = ?)"
        return self._where(holder, skeleton(nickname))

    def everyone(self) -> list[tuple[Person, float]]:
        """Each person, and when they were last here."""
        rows = self._db.rows("SELECT id, nickname, fingerprint, seen FROM people ORDER BY id")
        return [(Person(*row[:3]), row[3]) for row in rows]

    def add(self, login: str, fingerprint: str) -> Person:
        """Someone with a new key. If the login name is another's, it gets a number."""
        nickname = wanted = tidy(login) or "player"
        numbers = count(2)
        while self.named(nickname):
            suffix = str(next(numbers))
            nickname = wanted[: MAX_NICKNAME - len(suffix)] + suffix
        with self._db.writing():
            person = self._insert(fingerprint, None)
            self._give(person, nickname, first=True)
        return person

    def add_guest(self, login: str) -> tuple[Person, str]:
        """A new guest, and the code that brings them back."""
        code = codes.new_guest_code()
        with self._db.writing():
            person = self._insert(None, codes.hashed(code))
            # A mistyped code must not become a name that everyone reads.
            name = "" if login.lower().startswith("guest") else tidy(login)
            self._give(person, self._as_guest(person, name or "guest"), first=True)
        return person, code

    def _insert(self, fingerprint: str | None, code_hash: str | None) -> Person:
        query = "INSERT INTO people (nickname, fingerprint, code_hash, seen) VALUES ('', ?, ?, ?)"
        self._db.rows(query, fingerprint, code_hash, time.time())
        return Person(self._db.value("SELECT last_insert_rowid()"), "", fingerprint)

    @staticmethod
    def _as_guest(person: Person, name: str) -> str:
        """No key's nickname has a `~`, so a guest can neither take one nor pass for one."""
        return f"{name[: MAX_NICKNAME - 6]}~{person.id}"

    def _give(self, person: Person, nickname: str, first: bool) -> None:
        self._db.rows("DELETE FROM nicknames WHERE person = ? AND NOT first", person.id)
        claim = "INSERT OR IGNORE INTO nicknames VALUES (?, ?, ?)"
        self._db.rows(claim, skeleton(nickname), person.id, first)
        self._db.rows("UPDATE people SET nickname = ? WHERE id = ?", nickname, person.id)
        person.nickname = nickname

    def rename(self, person: Person, name: str) -> None:
        """A person's first nickname stays theirs as well."""
        nickname = tidy(name.partition("~")[0])
        if not nickname:
            raise Problem("club.refused.nickname", limit=MAX_NICKNAME)
        if person.is_guest:
            nickname = self._as_guest(person, nickname)
        if (holder := self.named(nickname)) and holder.id != person.id:
            raise Problem("club.refused.nickname_taken", name=nickname)
        with self._db.writing():
            self._give(person, nickname, first=False)

    def settings(self, person: Person) -> Settings:
        stored = self._db.value("SELECT settings FROM people WHERE id = ?", person.id)
        try:
            settings = msgspec.json.decode(stored, type=Settings)
        except msgspec.DecodeError:
            settings = Settings()
        settings.name = person.nickname
        return settings

    def store_settings(self, person: Person, settings: Settings) -> None:
        text = msgspec.json.encode(settings).decode()
        self._db.write("UPDATE people SET settings = ? WHERE id = ?", text, person.id, flush=False)

    def note_visit(self, person: Person) -> None:
        query = "UPDATE people SET seen = ? WHERE id = ?"
        self._db.write(query, time.time(), person.id, flush=False)

    def last_table(self, person: Person) -> int | None:
        """The table that a person has not left of their own accord."""
        table: int | None = self._db.value("SELECT at_table FROM people WHERE id = ?", person.id)
        return table

    def set_last_table(self, person: Person, table: int | None) -> None:
        query = "UPDATE people SET at_table = ? WHERE id = ?"
        self._db.write(query, table, person.id, flush=False)

    def muted_by(self, person: Person) -> set[int]:
        return {
            id for (id,) in self._db.rows("SELECT muted FROM mutes WHERE person = ?", person.id)
        }

    def set_muted(self, person: Person, other: int, muted: bool) -> None:
        add = "INSERT OR IGNORE INTO mutes SELECT ?, id FROM people WHERE id = ?"
        remove = "DELETE FROM mutes WHERE person = ? AND muted = ?"
        self._db.write(add if muted else remove, person.id, other, flush=False)

    def forget_old_guests(self) -> None:
        self._db.write(
            "DELETE FROM people WHERE fingerprint IS NULL AND seen < ?"
            " AND id NOT IN (SELECT person FROM seats WHERE person IS NOT NULL)",
            time.time() - GUEST_DAYS * 86400,
        )
