"""One person with several keys: the codes that link them, and the joining of two people."""

import logging
from contextlib import suppress
from typing import NamedTuple

from rftg_tui.club import codes
from rftg_tui.club.database import Database
from rftg_tui.club.limits import Allowances
from rftg_tui.club.people import Identity, People, Person
from rftg_tui.club.timekeeper import MINUTE, Timekeeper
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

CODE_MINUTES = 10
MAX_KEYS = 20
_CODE_GROUPS = 3
_CODES_AT_ONCE = 5
_TRIES_IN_A_ROW = 10
"""From one address. After these it has one a minute, against 59 bits of code."""
_log = logging.getLogger(__name__)


class LinkedKey(NamedTuple):
    fingerprint: str
    added: float
    used: float


class Keys:
    def __init__(self, database: Database, people: People, time: Timekeeper) -> None:
        self._db = database
        self._people = people
        self._time = time
        self._tries = Allowances(1 / MINUTE, _TRIES_IN_A_ROW, time.monotonic)

    def of(self, person: Person) -> list[LinkedKey]:
        columns = "CAST(fingerprint AS TEXT), CAST(added AS REAL), CAST(used AS REAL)"
        query = f"SELECT {columns} FROM keys WHERE person = ? ORDER BY rowid"
        return [LinkedKey(*row) for row in self._db.rows(query, person.id)]

    def new_code(self, person: Person, minutes: int = CODE_MINUTES) -> str:
        code, now = codes.new_code(_CODE_GROUPS), self._time.now()
        with self._db.writing():
            insert = "INSERT INTO link_codes VALUES (?, ?, ?)"
            self._db.rows(insert, codes.hashed(code), person.id, now + minutes * MINUTE)
            self._db.rows(
                "DELETE FROM link_codes WHERE expires <= ? OR rowid IN (SELECT rowid"
                " FROM link_codes WHERE person = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                *(now, person.id, _CODES_AT_ONCE),
            )
        return code

    def redeem(self, typed: str, fingerprint: str, origin: str) -> Person:
        """Join a key to the person who made a link code, or to the guest whose code it is."""
        if not self._tries.take(origin):
            raise Problem("club.refused.link_tries")
        code_hash = codes.hashed(codes.as_code(typed))
        query = "SELECT person FROM link_codes WHERE code_hash = ? AND expires > ?"
        with self._db.writing():
            maker = self._db.value(query, code_hash, self._time.now()) or 0
            person = self._people.with_id(maker) or self._people.with_code(typed)
            if person is None:
                raise Problem("club.refused.link_code", minutes=CODE_MINUTES)
            self._db.rows("DELETE FROM link_codes WHERE code_hash = ?", code_hash)
            return self.attach(person, fingerprint)

    def attach(self, person: Person, fingerprint: str) -> Person:
        """Give a person a key, along with the games of whoever had it. Returns who they now are."""
        with self._db.writing():
            holder = self._people.with_key(fingerprint)
            if holder and holder.id == person.id:
                raise Problem("club.refused.own_key", name=person.nickname)
            if len(self.of(person)) >= MAX_KEYS:
                raise Problem("club.refused.keys", n=MAX_KEYS)
            if holder and person.is_guest and self._is_established(holder):
                self._merge(person, into=holder)
                return holder
            if holder:
                self._merge(holder, into=person)
            if person.is_guest:
                self._db.rows("UPDATE people SET code_hash = NULL WHERE id = ?", person.id)
                name = self._people.free_name(person.nickname.partition("~")[0])
                self._people.give_name(person, name)
            self._people.add_key(person, fingerprint)
            self._people.note_keys_changed(person, self._time.now())
        _log.info("%s gains the key %s", person.nickname, fingerprint)
        return person

    def _is_established(self, person: Person) -> bool:
        """Whether this is more than the name that a key was given on its way in."""
        query = (
            "SELECT 1 FROM seats WHERE person = ?1 UNION SELECT 1 FROM ratings WHERE person = ?1"
            " UNION SELECT 1 FROM entrants WHERE person = ?1"
        )
        return len(self.of(person)) > 1 or bool(self._db.value(query, person.id))

    def _check_merge(self, gone: Person, into: Person) -> None:
        if self._db.value(
            "SELECT 1 FROM ratings WHERE person = ?1 UNION SELECT 1 FROM seats JOIN tables"
            " ON id = table_id WHERE person = ?1 AND rated AND status = 'playing'",
            gone.id,
        ):
            raise Problem("club.refused.link_rated", name=gone.nickname)
        if table := self._db.value(
            "SELECT id FROM tables JOIN seats a ON a.table_id = id JOIN seats b ON b.table_id = id"
            " WHERE status IN ('open', 'playing') AND a.person = ? AND b.person = ?",
            *(gone.id, into.id),
        ):
            names = {"name": gone.nickname, "other": into.nickname}
            raise Problem("club.refused.link_same_table", table=table, **names)

    def _merge(self, gone: Person, into: Person) -> None:
        self._check_merge(gone, into)
        for query in (
            # Where the two once played each other, the second seat keeps only its name.
            "UPDATE seats SET person = NULL WHERE person = ?1"
            " AND table_id IN (SELECT table_id FROM seats WHERE person = ?2)",
            "UPDATE seats SET person = ?2 WHERE person = ?1",
            "UPDATE tables SET owner = ?2 WHERE owner = ?1",
            "UPDATE chat SET person = ?2 WHERE person = ?1",
            "UPDATE keys SET person = ?2 WHERE person = ?1",
            "UPDATE OR IGNORE entrants SET person = ?2 WHERE person = ?1",
            "UPDATE OR IGNORE studies SET person = ?2 WHERE person = ?1",
            "UPDATE OR IGNORE mutes SET person = ?2 WHERE person = ?1 AND muted != ?2",
            "UPDATE OR IGNORE mutes SET muted = ?2 WHERE muted = ?1 AND person != ?2",
            "UPDATE people SET silenced = 1 WHERE id = ?2"
            " AND (SELECT silenced FROM people WHERE id = ?1)",
        ):
            self._db.rows(query, gone.id, into.id)
        self._db.rows("DELETE FROM people WHERE id = ?", gone.id)
        _log.info("%s is from now on %s", gone.nickname, into.nickname)

    def remove(self, person: Person, which: str) -> str:
        """Remove a key, given by its fingerprint or its number in the list."""
        known = [key.fingerprint for key in self.of(person)]
        for number, fingerprint in enumerate(known, 1):
            if which in (str(number), fingerprint, fingerprint.removeprefix("SHA256:")):
                break
        else:
            raise Problem("club.refused.no_key", key=shown(which, 60))
        if len(known) == 1:
            raise Problem("club.refused.last_key")
        with self._db.writing():
            self._db.rows("DELETE FROM keys WHERE fingerprint = ?", fingerprint)
            self._people.note_keys_changed(person, self._time.now())
            # Whoever has the lost key may have made a code with it.
            self._db.rows("DELETE FROM link_codes WHERE person = ?", person.id)
        _log.info("%s loses the key %s", person.nickname, fingerprint)
        return fingerprint

    def catch_up(self, known: Identity) -> None:
        """Repeat the changes of keys that a roster knows of and a restored database does not."""
        person = self._people.with_uid(known.uid)
        stored = self._people.identity(person.id) if person else None
        if not (person and stored and known.keys) or known.keys_changed <= stored.keys_changed:
            return
        for key in known.keys:
            with suppress(Problem):
                self.attach(person, key)
        for key in set(stored.keys) - set(known.keys):
            with suppress(Problem):
                self.remove(person, key)
        self._people.note_keys_changed(person, known.keys_changed)
