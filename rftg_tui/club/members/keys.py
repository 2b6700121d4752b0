"""One person with several keys: the codes that link them, and the joining of two people."""

import logging
from contextlib import suppress
from typing import NamedTuple

from rftg_tui.club.host.limits import Allowances
from rftg_tui.club.members import codes
from rftg_tui.club.members.people import Identity, People, Person
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import MINUTE, Timekeeper
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

BROWSER = "BROWSER:"
"""Begins the fingerprint of a browser, which is listed, linked and removed as a key is."""
CODE_MINUTES = 10
MAX_KEYS = 20
_CODE_GROUPS = 3
_CODES_AT_ONCE = 5
_TRIES_IN_A_ROW = 10
"""From one address. After these it has one a minute, against 59 bits of code."""
_HANDING_OVER = (
    # Where the two once played each other, the second seat keeps only its name.
    "UPDATE seats SET person = NULL WHERE person = ?1"
    " AND table_id IN (SELECT table_id FROM seats WHERE person = ?2)",
    "UPDATE seats SET person = ?2 WHERE person = ?1",
    "UPDATE tables SET owner = ?2 WHERE owner = ?1",
    "UPDATE chat SET person = ?2 WHERE person = ?1",
    "UPDATE keys SET person = ?2 WHERE person = ?1",
    "UPDATE ratings SET person = ?2 WHERE person = ?1"
    " AND ?2 NOT IN (SELECT person FROM ratings WHERE person = ?2)",
    "INSERT OR IGNORE INTO addresses SELECT ?2, channel, address, language, code_hash, expires,"
    " guesses, not_before, unwanted FROM addresses WHERE person = ?1",
    "UPDATE OR IGNORE entrants SET person = ?2 WHERE person = ?1",
    "UPDATE invitations SET person = ?2 WHERE person = ?1",
    "UPDATE holidays SET person = ?2 WHERE person = ?1",
    "UPDATE OR IGNORE notebooks SET person = ?2 WHERE person = ?1",
    "UPDATE OR IGNORE studies SET person = ?2 WHERE person = ?1",
    "UPDATE OR IGNORE mutes SET person = ?2 WHERE person = ?1 AND muted != ?2",
    "UPDATE OR IGNORE mutes SET muted = ?2 WHERE muted = ?1 AND person != ?2",
    "UPDATE people SET silenced = 1 WHERE id = ?2 AND (SELECT silenced FROM people WHERE id = ?1)",
)
"""All that passes from one person (?1) to another (?2) when they are merged."""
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
        return self._db.read(LinkedKey, query, person.id)

    def vouch_for(self, fingerprint: str) -> None:
        self._db.write("UPDATE keys SET vouched = 1 WHERE fingerprint = ?", fingerprint)

    def are_all_linked(self, person: Person) -> bool:
        """Whether each of their devices gets into a private club only on another's word."""
        return not self._db.value("SELECT 1 FROM keys WHERE person = ? AND NOT vouched", person.id)

    def sponsors(self, fingerprint: str) -> list[str]:
        """The person's keys, if this one was linked to them in a private club."""
        return self._db.column(
            "SELECT CAST(fingerprint AS TEXT) FROM keys"
            " WHERE person = (SELECT person FROM keys WHERE fingerprint = ? AND vouched)",
            fingerprint,
        )

    def new_code(self, person: Person, minutes: int = CODE_MINUTES) -> str:
        code = codes.new_code(_CODE_GROUPS)
        now = self._time.now()
        with self._db.writing():
            insert = "INSERT INTO link_codes VALUES (?, ?, ?)"
            self._db.rows(insert, codes.hashed(code), person.id, now + minutes * MINUTE)
            self._db.rows(
                "DELETE FROM link_codes WHERE expires <= ? OR rowid IN (SELECT rowid"
                " FROM link_codes WHERE person = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                *(now, person.id, _CODES_AT_ONCE),
            )
        return code

    def maker_of(self, typed: str) -> Person | None:
        """Who made this link code, if it is still good."""
        query = "SELECT person FROM link_codes WHERE code_hash = ? AND expires > ?"
        maker = self._db.value(query, codes.hashed(codes.as_code(typed)), self._time.now())
        return self._people.with_id(maker) if maker else None

    def redeem(self, typed: str, fingerprint: str, origin: str) -> Person:
        """Join a key's holder and whoever made a link code, or the guest whose code it is."""
        if not self._tries.take(origin):
            raise Problem("club.refused.link_tries")
        with self._db.writing():
            maker = self.maker_of(typed) or self._people.with_code(typed)
            if maker is None:
                raise Problem("club.refused.link_code", minutes=CODE_MINUTES)
            code_hash = codes.hashed(codes.as_code(typed))
            self._db.rows("DELETE FROM link_codes WHERE code_hash = ?", code_hash)
            holder = self._people.with_key(fingerprint)
            # People are numbered as they come, and the older one is the one that others know.
            if holder and holder.id < maker.id:
                self._check_ratings(maker, holder)
                self.merge(maker, into=holder)
                return holder
            return self.attach(maker, fingerprint)

    def attach(self, person: Person, fingerprint: str) -> Person:
        """Give a person a key, along with the games of whoever had it. Returns who they now are."""
        with self._db.writing():
            holder = self._people.with_key(fingerprint)
            if holder is None:
                self._check_room(person, 1)
                self._people.add_key(person, fingerprint)
                self._keys_added(person)
            elif holder.id == person.id:
                raise Problem("club.refused.own_key", name=person.nickname)
            elif person.is_guest and self._is_established(holder):
                self.merge(person, into=holder)
                return holder
            else:
                self._check_ratings(holder, person)
                self.merge(holder, into=person)
        _log.info("%s gains the key %s", person.nickname, fingerprint)
        return person

    def merge(self, gone: Person, into: Person) -> None:
        """Make one player of two. If both have a rating, only that of `into` stays."""
        with self._db.writing():
            self._check_tables(gone, into)
            self._check_room(into, len(self.of(gone)))
            if self._is_established(gone) and not gone.is_guest:
                # Others know that name, so no stranger may take it.
                keep_names = "UPDATE nicknames SET person = ?2, first = 1 WHERE person = ?1"
                self._db.rows(keep_names, gone.id, into.id)
            for query in _HANDING_OVER:
                self._db.rows(query, gone.id, into.id)
            for table in ("ratings", "studies"):
                self._db.rows(f"DELETE FROM {table} WHERE person = ?", gone.id)
            self._db.rows("DELETE FROM people WHERE id = ?", gone.id)
            if not gone.is_guest:
                self._keys_added(into)
        _log.info("%s is from now on %s", gone.nickname, into.nickname)

    def _keys_added(self, person: Person) -> None:
        """A guest who takes a key is one no longer."""
        if "~" in person.nickname:
            self._db.rows("UPDATE people SET code_hash = NULL WHERE id = ?", person.id)
            name = self._people.free_name(person.nickname.partition("~")[0])
            self._people.give_name(person, name)
        person.fingerprint = self._people.fingerprints(person.id)[0]
        self._people.note_keys_changed(person, self._time.now())

    def _is_established(self, person: Person) -> bool:
        """Whether this is more than the name that a key was given on its way in."""
        query = (
            "SELECT 1 FROM seats WHERE person = ?1 UNION SELECT 1 FROM ratings WHERE person = ?1"
            " UNION SELECT 1 FROM entrants WHERE person = ?1"
        )
        return len(self.of(person)) > 1 or bool(self._db.value(query, person.id))

    def _check_room(self, person: Person, more_keys: int) -> None:
        if len(self.of(person)) + more_keys > MAX_KEYS:
            raise Problem("club.refused.keys", n=MAX_KEYS)

    def _check_ratings(self, gone: Person, into: Person) -> None:
        """Nobody may shed a poor rating by linking it to a better one."""
        query = (
            "SELECT 1 FROM ratings WHERE person = ?1 UNION SELECT 1 FROM seats JOIN tables"
            " ON id = table_id WHERE person = ?1 AND rated AND status = 'playing'"
        )
        if self._db.value(query, gone.id) and self._db.value(query, into.id):
            raise Problem("club.refused.link_rated", name=gone.nickname, other=into.nickname)

    def _check_tables(self, gone: Person, into: Person) -> None:
        if table := self._db.value(
            "SELECT id FROM tables JOIN seats a ON a.table_id = id JOIN seats b ON b.table_id = id"
            " WHERE status IN ('open', 'playing') AND a.person = ? AND b.person = ?",
            *(gone.id, into.id),
        ):
            names = {"name": gone.nickname, "other": into.nickname}
            raise Problem("club.refused.link_same_table", table=table, **names)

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
            holder = self._people.with_key(key)
            with suppress(Problem):
                if holder is None:
                    self.attach(person, key)
                elif holder.id != person.id:
                    self.merge(holder, into=person)
        for key in set(stored.keys) - set(known.keys):
            with suppress(Problem):
                self.remove(person, key)
        self._people.note_keys_changed(person, known.keys_changed)
