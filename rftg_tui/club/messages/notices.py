"""Notices to people who are away. They wait in the database, and go out in batches from threads."""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from rftg_tui.club.games.listing import Listing, News
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.members import codes
from rftg_tui.club.members.people import People, Person
from rftg_tui.club.messages.channels import Channel, Delivery
from rftg_tui.club.messages.news import still_holds, table_news
from rftg_tui.club.storage.database import Database, StorageError
from rftg_tui.club.timekeeper import DAY, HOUR, MINUTE, Timekeeper
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.safe import shown

CODE_MINUTES = 30
_MAX_GUESSES = 5
_CODES_A_DAY = 5
"""For one person."""
_CODES_TO_AN_ADDRESS_A_DAY = 3
_CODES_AN_HOUR = 60
"""For the whole server, since anyone can make a new key."""
_LEAST_RETRY = 10
_LONGEST_RETRY = 30 * MINUTE
_KEPT = 3 * DAY
_THREADS_A_CHANNEL = 2
_log = logging.getLogger(__name__)


class Address(NamedTuple):
    channel: str
    address: str
    confirmed: bool


def _mailbox(address: str) -> str:
    """The same for the spellings that usually reach one reader: `a.b+tag@x` and `ab@x`."""
    user, at, domain = address.partition("@")
    return f"{user.partition('+')[0].replace('.', '')}@{domain}" if at else address.lstrip("+")


class Notices:
    def __init__(
        self,
        database: Database,
        people: People,
        tables: Tables,
        config: ClubConfig,
        time: Timekeeper,
    ) -> None:
        self.channels = config.channels
        self.sending: dict[int, asyncio.Task[None]] = {}
        """By person."""
        self._db = database
        self._people = people
        self._tables = tables
        self._config = config
        self._time = time
        self._threads = {name: ThreadPoolExecutor(_THREADS_A_CHANNEL) for name in self.channels}
        self._retries: dict[int, float] = {}
        self._not_before: dict[int, float] = {}
        """When to try again after a failure."""

    def address_of(self, person: Person) -> Address | None:
        columns = "CAST(channel AS TEXT), CAST(address AS TEXT), code_hash IS NULL"
        rows = self._db.rows(f"SELECT {columns} FROM addresses WHERE person = ?", person.id)
        return next((Address(channel, text, bool(done)) for channel, text, done in rows), None)

    def _title(self, t: Translator) -> str:
        return self._config.name or t("club.default_name")

    async def _send(self, channel: Channel, address: str, title: str, body: str) -> Delivery:
        sending = self._threads[channel.name].submit(channel.send, address, title, body)
        try:
            delivery = await asyncio.wrap_future(sending)
        except Exception as error:
            _log.warning("the channel %s failed: %r", channel.name, error)
            return "failed"
        if delivery != "sent":
            _log.warning("the channel %s did not take a message: %s", channel.name, delivery)
        return delivery

    def _count_code(self, person: Person, address: str) -> None:
        """Anyone may name a stranger's address, so few codes are sent."""
        now = self._time.now()
        address_hash = codes.hashed(_mailbox(address))
        with self._db.writing():
            self._db.rows("DELETE FROM codes_sent WHERE at < ?", now - DAY)
            own, same, lately = self._db.rows(
                "SELECT total(person = ?), total(address_hash = ?), total(at > ?) FROM codes_sent",
                *(person.id, address_hash, now - HOUR),
            )[0]
            if (
                own >= _CODES_A_DAY
                or same >= _CODES_TO_AN_ADDRESS_A_DAY
                or lately >= _CODES_AN_HOUR
            ):
                raise Problem("club.notify.too_many")
            self._db.rows("INSERT INTO codes_sent VALUES (?, ?, ?)", person.id, address_hash, now)

    async def subscribe(self, person: Person, channel: str, address: str, language: str) -> None:
        """Send a code to an address. Nothing else goes there until the code is entered."""
        if not self.channels:
            raise Problem("club.notify.no_channels")
        chosen = self.channels.get(channel.lower())
        if chosen is None:
            known = ", ".join(self.channels)
            raise Problem("club.notify.no_channel", name=shown(channel), known=known)
        chosen.check_address(address)
        self._count_code(person, address)
        t = words(language)
        code = codes.new_code(2)
        body = t("club.notify.code", code=code, minutes=CODE_MINUTES)
        if await self._send(chosen, address, self._title(t), body) != "sent":
            raise Problem("club.notify.not_sent")
        expires = self._time.now() + CODE_MINUTES * MINUTE
        with self._db.writing():
            self.turn_off(person)
            self._db.rows(
                "INSERT INTO addresses VALUES (?, ?, ?, ?, ?, ?, 0, 0)",
                *(person.id, chosen.name, address, language, codes.hashed(code), expires),
            )

    def confirm(self, person: Person, typed: str) -> None:
        pending = "person = ? AND code_hash IS NOT NULL AND expires > ? AND guesses < ?"
        values = (person.id, self._time.now(), _MAX_GUESSES)
        wanted = self._db.value(f"SELECT code_hash FROM addresses WHERE {pending}", *values)
        if wanted is None:
            raise Problem("club.notify.no_code")
        self._db.write("UPDATE addresses SET guesses = guesses + 1 WHERE person = ?", person.id)
        if codes.hashed(codes.as_code(typed)) != wanted:
            raise Problem("club.notify.wrong_code")
        self._db.write("UPDATE addresses SET code_hash = NULL WHERE person = ?", person.id)
        for listing in self._tables.unfinished_of(person.id):
            self.add(person.id, listing, listing.call_for(person.id))

    def turn_off(self, person: Person) -> None:
        self._db.write("DELETE FROM addresses WHERE person = ?", person.id)

    def add(self, person: int, listing: Listing, news: News) -> None:
        """Keep news for someone who wants notices. Bots can wait, so games with them bring none."""
        wanted = "SELECT 1 FROM addresses WHERE person = ? AND code_hash IS NULL"
        with suppress(StorageError):
            if self.channels and len(listing.people) > 1 and self._db.value(wanted, person):
                insert = "INSERT OR IGNORE INTO notices VALUES (NULL, ?, ?, ?, ?)"
                self._db.write(insert, person, listing.id, news, self._time.now(), flush=False)

    def seen(self, person: int, table: int) -> None:
        """The person has been told of what happened at this table, so only a move can be news."""
        known = "person = ? AND table_id = ? AND news != 'move'"
        if self.channels and self._db.value(f"SELECT 1 FROM notices WHERE {known}", person, table):
            self._db.note(f"DELETE FROM notices WHERE {known}", person, table)

    def send_due(self, here: Collection[int]) -> None:
        """Start on a message for each person who is away and whose news has waited long enough."""
        if not self.channels:
            return
        now = self._time.now()
        for number, channel, address, language in self._db.rows(
            "SELECT person, channel, address, language FROM addresses WHERE not_before <= ?"
            " AND person IN (SELECT person FROM notices WHERE at <= ?)",
            *(now, now - self._config.notice_delay),
        ):
            held = number in here or number in self.sending or self._not_before.get(number, 0) > now
            if not held and channel in self.channels and (person := self._people.with_id(number)):
                chosen = self._people.settings(person).language
                t = words(next((code for code in (chosen, language) if code in LANGUAGES), "en"))
                delivery = self._deliver(person, self.channels[channel], address, t)
                self.sending[number] = asyncio.create_task(delivery)

    def _lines(self, person: Person, t: Translator) -> tuple[list[str], int]:
        """What is still true of a person's news, and the id of the last notice that was read."""
        now = self._time.now()
        lines = []
        last = 0
        query = (
            "SELECT id, table_id, news, CAST(at AS REAL) FROM notices WHERE person = ? ORDER BY id"
        )
        rows = self._db.rows(query, person.id)
        reminded = {table for _, table, news, _ in rows if news == "reminder"}
        for number, table, news, at in rows:
            last = number
            listing = self._tables.get(table)
            if now - at > _KEPT or (news == "move" and table in reminded):
                continue
            if listing and still_holds(listing, person.id, news):
                lines.append(table_news(listing, person.id, news, now).describe(t))
        return lines, last

    async def _deliver(self, person: Person, channel: Channel, address: str, t: Translator) -> None:
        try:
            lines, last = self._lines(person, t)
            body = "\n".join([*lines, "", t("club.notify.footer")])
            if lines and await self._send(channel, address, self._title(t), body) == "failed":
                wait = min(_LONGEST_RETRY, 2 * self._retries.get(person.id, _LEAST_RETRY / 2))
                self._retries[person.id] = wait
                self._not_before[person.id] = self._time.now() + wait
                return
            self._retries.pop(person.id, None)
            self._finish(person, last, self._config.notice_interval if lines else 0)
        except StorageError:
            self._not_before[person.id] = self._time.now() + _LONGEST_RETRY
        finally:
            del self.sending[person.id]

    def _finish(self, person: Person, last: int, quiet_seconds: int) -> None:
        until = self._time.now() + quiet_seconds
        with self._db.writing():
            self._db.rows("DELETE FROM notices WHERE person = ? AND id <= ?", person.id, last)
            self._db.rows("UPDATE addresses SET not_before = ? WHERE person = ?", until, person.id)

    def close(self) -> None:
        for task in self.sending.values():
            task.cancel()
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
