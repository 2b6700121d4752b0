"""Notices to people who are away. They wait in the database, and go out in batches from threads."""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from rftg_tui.club.games.listing import ENDED_EARLY, Listing, News
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.members import codes
from rftg_tui.club.members.people import Person
from rftg_tui.club.messages.channels import Channel, Delivery
from rftg_tui.club.messages.news import (
    KIND_OF,
    ClubNews,
    NoticeKind,
    club_news,
    still_holds,
    table_news,
)
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.stores import Stores
from rftg_tui.club.timekeeper import DAY, HOUR, MINUTE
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
    unwanted: list[str]
    """Kinds of notice."""


def _mailbox(address: str) -> str:
    """The same for the spellings that usually reach one reader: `a.b+tag@x` and `ab@x`."""
    user, at, domain = address.partition("@")
    return f"{user.partition('+')[0].replace('.', '')}@{domain}" if at else address.lstrip("+")


class Notices:
    def __init__(self, stores: Stores, config: ClubConfig) -> None:
        self.channels = config.channels
        self.sending: dict[int, asyncio.Task[None]] = {}
        """By person."""
        self._stores = stores
        self._db = stores.db
        self._people = stores.people
        self._config = config
        self._threads = {name: ThreadPoolExecutor(_THREADS_A_CHANNEL) for name in self.channels}
        self._retries: dict[int, float] = {}
        self._not_before: dict[int, float] = {}
        """When to try again after a failure."""

    def address_of(self, person: Person) -> Address | None:
        for channel, address, confirmed, unwanted in self._db.rows(
            "SELECT CAST(channel AS TEXT), CAST(address AS TEXT), code_hash IS NULL,"
            " CAST(unwanted AS TEXT) FROM addresses WHERE person = ?",
            person.id,
        ):
            return Address(channel, address, bool(confirmed), unwanted.split())
        return None

    def choose(self, person: Person, kind: NoticeKind, wanted: bool) -> None:
        address = self.address_of(person)
        if address is None:
            raise Problem("club.notify.no_address")
        unwanted = [other for other in address.unwanted if other != kind]
        unwanted += [] if wanted else [kind]
        query = "UPDATE addresses SET unwanted = ? WHERE person = ?"
        self._db.write(query, " ".join(unwanted), person.id)

    def _words(self, language: str) -> Translator:
        return words(language, self._stores.address)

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
        now = self._stores.now()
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
        t = self._words(language)
        code = codes.new_code(2)
        body = t("club.notify.code", code=code, minutes=CODE_MINUTES)
        if await self._send(chosen, address, self._title(t), body) != "sent":
            raise Problem("club.notify.not_sent")
        expires = self._stores.now() + CODE_MINUTES * MINUTE
        with self._db.writing():
            before = self.address_of(person)
            self.turn_off(person)
            self._db.rows(
                "INSERT INTO addresses VALUES (?, ?, ?, ?, ?, ?, 0, 0, ?)",
                *(person.id, chosen.name, address, language, codes.hashed(code), expires),
                " ".join(before.unwanted) if before else "",
            )

    def confirm(self, person: Person, typed: str) -> None:
        pending = "person = ? AND code_hash IS NOT NULL AND expires > ? AND guesses < ?"
        values = (person.id, self._stores.now(), _MAX_GUESSES)
        wanted = self._db.value(f"SELECT code_hash FROM addresses WHERE {pending}", *values)
        if wanted is None:
            raise Problem("club.notify.no_code")
        self._db.write("UPDATE addresses SET guesses = guesses + 1 WHERE person = ?", person.id)
        if codes.hashed(codes.as_code(typed)) != wanted:
            raise Problem("club.notify.wrong_code")
        self._db.write("UPDATE addresses SET code_hash = NULL WHERE person = ?", person.id)
        for listing in self._stores.tables.unfinished_of(person.id):
            self.add(person.id, listing, listing.call_for(person.id))

    def turn_off(self, person: Person) -> None:
        self._db.write("DELETE FROM addresses WHERE person = ?", person.id)

    def add(self, person: int, listing: Listing, news: News) -> None:
        """Keep news for someone who wants notices. Bots can wait, so games with them bring none."""
        if len(listing.people) > 1:
            self.add_news([person], news, listing.id)

    def subscribers(self) -> set[int]:
        return set(self._db.column("SELECT person FROM addresses"))

    def add_news(
        self, people: Collection[int], news: News | ClubNews, table: int | None, about: str = ""
    ) -> None:
        """News that is already waiting is not kept twice."""
        if self.channels:
            self._db.note(
                "INSERT INTO notices SELECT NULL, person, ?1, ?2, ?3, ?4 FROM addresses"
                " WHERE code_hash IS NULL AND NOT instr(unwanted, ?5)"
                " AND person IN (SELECT value FROM json_each(?6)) AND person NOT IN"
                " (SELECT person FROM notices WHERE table_id IS ?1 AND news = ?2"
                " AND (?1 IS NOT NULL OR about = ?4))",
                table,
                news,
                self._stores.now(),
                about,
                KIND_OF.get(news, "games"),
                str(list(people)),
            )

    def seen(self, person: int, table: int) -> None:
        """The person has been told of what happened at this table, so only a move can be news."""
        known = "person = ? AND table_id = ? AND news != 'move'"
        if self.channels and self._db.value(f"SELECT 1 FROM notices WHERE {known}", person, table):
            self._db.note(f"DELETE FROM notices WHERE {known}", person, table)

    def send_due(self, here: Collection[int]) -> None:
        """Start on a message for each person who is away and whose news has waited long enough."""
        if not self.channels:
            return
        now = self._stores.now()
        for number, channel, address, language in self._db.rows(
            "SELECT person, channel, address, language FROM addresses WHERE not_before <= ?"
            " AND person IN (SELECT person FROM notices WHERE at <= ?)",
            *(now, now - self._config.notice_delay),
        ):
            held = number in here or number in self.sending or self._not_before.get(number, 0) > now
            if not held and channel in self.channels and (person := self._people.with_id(number)):
                chosen = self._people.settings(person).language
                known = (code for code in (chosen, language) if code in LANGUAGES)
                t = self._words(next(known, "en"))
                delivery = self._deliver(person, self.channels[channel], address, t)
                self.sending[number] = asyncio.create_task(delivery)

    def _lines(self, person: Person, t: Translator) -> tuple[list[str], int]:
        """What is still true of a person's news, and the id of the last notice that was read."""
        now = self._stores.now()
        lines = []
        last = 0
        rows = self._db.rows(
            "SELECT id, table_id, news, CAST(at AS REAL), CAST(about AS TEXT) FROM notices"
            " WHERE person = ? ORDER BY id",
            person.id,
        )
        reminded = {table for _, table, news, _, _ in rows if news == "reminder"}
        is_banned = person.id in self._stores.bans.people()
        for number, table, news, at, about in rows:
            last = number
            listing = self._stores.tables.get(table or 0)
            if is_banned or now - at > _KEPT or (news == "move" and table in reminded):
                continue
            if news in KIND_OF:
                lines.append(club_news(news, about, table).describe(t))
            elif listing and still_holds(listing, person.id, news):
                lines.append(table_news(listing, person.id, news, now).describe(t))
            else:
                continue
            is_there = listing and listing.status not in ENDED_EARLY
            lines.append(
                t("club.notify.to_table" if is_there else "club.notify.to_club", table=table)
            )
            if link := self._stores.web_link(f"table/{table}" if is_there else ""):
                lines.append(f"  {link}")
        return lines, last

    async def _deliver(self, person: Person, channel: Channel, address: str, t: Translator) -> None:
        try:
            lines, last = self._lines(person, t)
            footer = [t("club.notify.as_guest")] if person.is_guest else []
            footer.append(t("club.notify.footer"))
            if link := self._stores.web_link("you"):
                footer.append(t("commands.in_browser", url=link))
            body = "\n".join([*lines, "", *footer])
            if lines and await self._send(channel, address, self._title(t), body) == "failed":
                wait = min(_LONGEST_RETRY, 2 * self._retries.get(person.id, _LEAST_RETRY / 2))
                self._retries[person.id] = wait
                self._not_before[person.id] = self._stores.now() + wait
                return
            self._retries.pop(person.id, None)
            self._finish(person, last, self._config.notice_interval if lines else 0)
        except StorageError:
            self._not_before[person.id] = self._stores.now() + _LONGEST_RETRY
        finally:
            del self.sending[person.id]

    def _finish(self, person: Person, last: int, quiet_seconds: int) -> None:
        until = self._stores.now() + quiet_seconds
        with self._db.writing():
            self._db.rows("DELETE FROM notices WHERE person = ? AND id <= ?", person.id, last)
            self._db.rows("UPDATE addresses SET not_before = ? WHERE person = ?", until, person.id)

    def close(self) -> None:
        for task in self.sending.values():
            task.cancel()
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
