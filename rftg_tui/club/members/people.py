"""Who is who: keys, guests, nicknames and what each person has chosen."""

import secrets
import unicodedata
from dataclasses import dataclass
from itertools import count

import msgspec

from rftg_tui.club.members import codes
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from rftg_tui.text.safe import printable, shown

MAX_NICKNAME = 20
GUEST_DAYS = 30
_LOOKALIKES = str.maketrans("авеёзкмнорстухѕіјαβεικμνορτυχ01l", "abee3kmhopctyxsijabeikmvoptyxoii")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_COLUMNS = (
    "id, CAST(nickname AS TEXT),"
    " (SELECT CAST(fingerprint AS TEXT) FROM keys WHERE person = people.id ORDER BY rowid)"
)


@dataclass
class Person:
    id: int
    nickname: str
    fingerprint: str | None
    """Of their oldest key."""

    @property
    def is_guest(self) -> bool:
        return self.fingerprint is None

    def check_entered(self) -> None:
        """A newcomer on a full disk is entered nowhere, and so can only look."""
        if self.id < 0:
            raise Problem("club.refused.storage")


class Identity(msgspec.Struct):
    """What it takes to know a person again, or to enter them anew."""

    uid: str
    nickname: str
    keys: list[str]
    code_hash: str | None
    keys_changed: float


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


def _passes_for_host(nickname: str) -> bool:
    labels = (words(language)("club.host") for language in LANGUAGES)
    return skeleton(nickname).strip("-_.") in map(skeleton, labels)


def _as_guest(person: Person, name: str) -> str:
    """No key's nickname has a `~`, so a guest can neither take one nor pass for one."""
    return f"{name[: MAX_NICKNAME - 6]}~{person.id}"


class People:
    def __init__(self, database: Database, time: Timekeeper) -> None:
        self._db = database
        self._time = time

    def _where(self, condition: str, value: object) -> Person | None:
        query = f"SELECT {_COLUMNS} FROM people WHERE {condition}"
        return next(iter(self._db.read(Person, query, value)), None)

    def with_id(self, person: int) -> Person | None:
        return self._where("id = ?", person)

    def with_key(self, fingerprint: str) -> Person | None:
        return self._where("id = (SELECT person FROM keys WHERE fingerprint = ?)", fingerprint)

    def with_code(self, code: str) -> Person | None:
        return self._where("code_hash = ?", codes.hashed(code))

    def with_uid(self, uid: str) -> Person | None:
        return self._where("uid = ?", uid)

    def identity(self, person: int) -> Identity | None:
        texts = "CAST(uid AS TEXT), CAST(nickname AS TEXT), CAST(code_hash AS TEXT)"
        query = f"SELECT {texts}, CAST(keys_changed AS REAL) FROM people WHERE id = ?"
        for uid, nickname, code_hash, changed in self._db.rows(query, person):
            return Identity(uid, nickname, self.fingerprints(person), code_hash, changed)
        return None

    def recognize(self, known: Identity) -> Person | None:
        """Whoever this is in today's database. They are entered anew if need be."""
        person = (
            self.with_uid(known.uid)
            or next(filter(None, map(self.with_key, known.keys)), None)
            or self._where("code_hash = ?", known.code_hash)
        )
        if person or not (known.keys or known.code_hash):
            return person
        with self._db.writing():
            person = self._insert(known.code_hash, known.uid)
            for key in known.keys:
                self.add_key(person, key)
            self.note_keys_changed(person, known.keys_changed)
            name = tidy(known.nickname.partition("~")[0])
            self.give_name(person, self.free_name(name) if known.keys else _as_guest(person, name))
        return person

    def note_keys_changed(self, person: Person, moment: float) -> None:
        self._db.write("UPDATE people SET keys_changed = ? WHERE id = ?", moment, person.id)

    def fingerprints(self, person: int) -> list[str]:
        query = "SELECT CAST(fingerprint AS TEXT) FROM keys WHERE person = ? ORDER BY rowid"
        return self._db.column(query, person)

    def named(self, nickname: str) -> Person | None:
        holder = "id = (SELECT person FROM nicknames WHERE skeleton = ?)"
        return self._where(holder, skeleton(printable(nickname)))

    def find(self, nickname: str) -> Person:
        if person := self.named(nickname.strip()):
            return person
        raise Problem("club.refused.nobody", name=shown(nickname))

    def everyone(self) -> list[tuple[Person, float]]:
        """Each person, and when they were last here."""
        rows = self._db.rows(f"SELECT {_COLUMNS}, CAST(seen AS REAL) FROM people ORDER BY id")
        return [(Person(id, printable(name), key), seen) for id, name, key, seen in rows]

    def lately_seen(self, count: int) -> list[Person]:
        query = f"SELECT {_COLUMNS} FROM people ORDER BY seen DESC LIMIT ?"
        return self._db.read(Person, query, count)

    def add(self, login: str, fingerprint: str) -> Person:
        """Someone with a new key. If the login name is another's, it gets a number."""
        with self._db.writing():
            person = self._insert(None)
            self.add_key(person, fingerprint)
            self.give_name(person, self.free_name(login))
        return person

    def add_key(self, person: Person, fingerprint: str) -> None:
        query = "INSERT OR IGNORE INTO keys VALUES (?, ?, ?, 0, 0)"
        self._db.write(query, fingerprint, person.id, self._time.now())
        person.fingerprint = person.fingerprint or fingerprint

    def add_guest(self, login: str) -> tuple[Person, str]:
        """A new guest, and the code that brings them back."""
        code = codes.new_guest_code()
        with self._db.writing():
            person = self._insert(codes.hashed(code))
            self.give_name(person, _as_guest(person, tidy(login) or "guest"))
        return person, code

    def new_guest_code(self, guest: Person) -> str:
        """In place of one that is lost, which no longer works."""
        code = codes.new_guest_code()
        self._db.write("UPDATE people SET code_hash = ? WHERE id = ?", codes.hashed(code), guest.id)
        return code

    def _insert(self, code_hash: str | None, uid: str = "") -> Person:
        uid = uid or secrets.token_hex(12)
        now = self._time.now()
        number = self._db.insert("people", uid=uid, nickname="", code_hash=code_hash, seen=now)
        return Person(number, "", None)

    def free_name(self, name: str) -> str:
        nickname = wanted = tidy(name) or "player"
        numbers = count(2)
        while self.named(nickname) or _passes_for_host(nickname):
            suffix = str(next(numbers))
            nickname = wanted[: MAX_NICKNAME - len(suffix)] + suffix
        return nickname

    def give_name(self, person: Person, nickname: str, first: bool = True) -> None:
        """A first nickname frees all the earlier ones; a later one leaves the first reserved."""
        with self._db.writing():
            free = "DELETE FROM nicknames WHERE person = ? AND (? OR NOT first)"
            self._db.rows(free, person.id, first)
            claim = "INSERT OR IGNORE INTO nicknames VALUES (?, ?, ?)"
            self._db.rows(claim, skeleton(nickname), person.id, first)
            self._db.rows("UPDATE people SET nickname = ? WHERE id = ?", nickname, person.id)
        person.nickname = nickname

    def rename(self, person: Person, name: str, first: bool = False) -> None:
        nickname = tidy(name.partition("~")[0])
        if not nickname:
            raise Problem("club.refused.nickname", limit=MAX_NICKNAME)
        if person.is_guest:
            nickname = _as_guest(person, nickname)
        holder = self.named(nickname)
        if (holder and holder.id != person.id) or _passes_for_host(nickname):
            raise Problem("club.refused.nickname_taken", name=nickname)
        self.give_name(person, nickname, first)

    def settings(self, person: Person) -> Settings:
        stored = self._db.value("SELECT CAST(settings AS TEXT) FROM people WHERE id = ?", person.id)
        try:
            settings = msgspec.json.decode(stored or "{}", type=Settings)
        except msgspec.DecodeError:
            settings = Settings()
        settings.name = person.nickname
        return settings

    def store_settings(self, person: Person, settings: Settings) -> None:
        text = msgspec.json.encode(settings).decode()
        self._db.write("UPDATE people SET settings = ? WHERE id = ?", text, person.id, flush=False)

    def note_visit(self, person: Person, fingerprint: str | None) -> None:
        now = self._time.now()
        self._db.note("UPDATE people SET seen = ? WHERE id = ?", now, person.id)
        self._db.note("UPDATE keys SET used = ? WHERE fingerprint = ?", now, fingerprint)

    def last_table(self, person: Person) -> int | None:
        """The table that a person has not left of their own accord."""
        query = "SELECT CAST(at_table AS INTEGER) FROM people WHERE id = ?"
        table: int | None = self._db.value(query, person.id)
        return table

    def set_last_table(self, person: Person, table: int | None) -> None:
        self._db.note("UPDATE people SET at_table = ? WHERE id = ?", table, person.id)

    def muted_by(self, person: Person) -> set[int]:
        return set(self._db.column("SELECT muted FROM mutes WHERE person = ?", person.id))

    def muting(self, person: Person) -> set[int]:
        """Those who have muted this person."""
        return set(self._db.column("SELECT person FROM mutes WHERE muted = ?", person.id))

    def has_muted(self, person: int, other: int) -> bool:
        query = "SELECT 1 FROM mutes WHERE person = ? AND muted = ?"
        return bool(self._db.value(query, person, other))

    def set_muted(self, person: Person, other: int, muted: bool) -> None:
        add = "INSERT OR IGNORE INTO mutes SELECT ?, id FROM people WHERE id = ?"
        remove = "DELETE FROM mutes WHERE person = ? AND muted = ?"
        self._db.write(add if muted else remove, person.id, other, flush=False)

    def silenced(self) -> set[int]:
        """Those whom the host has muted for everyone."""
        return set(self._db.column("SELECT id FROM people WHERE silenced"))

    def check_not_silenced(self, person: Person) -> None:
        if person.id in self.silenced():
            raise Problem("club.refused.silenced")

    def set_silenced(self, person: Person, silenced: bool) -> None:
        self._db.write("UPDATE people SET silenced = ? WHERE id = ?", silenced, person.id)

    def forget_old_guests(self) -> None:
        self._db.note(
            "DELETE FROM people WHERE code_hash IS NOT NULL AND seen < ?"
            " AND id NOT IN (SELECT person FROM seats WHERE person IS NOT NULL)"
            " AND id NOT IN (SELECT person FROM invitations WHERE person IS NOT NULL)",
            self._time.now() - GUEST_DAYS * DAY,
        )
