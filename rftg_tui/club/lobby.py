"""All the tables of a server, and what people may do about them."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from rftg_core.bots import Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.club import codes
from rftg_tui.club.database import Database
from rftg_tui.club.limits import Allowance, Limits
from rftg_tui.club.people import People, Person
from rftg_tui.club.room import Room
from rftg_tui.club.stored import tell
from rftg_tui.club.tables import CHAT_KEPT, ChatMessage, Listing, Tables, TableSeat
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

MAX_CHAT = 200
CLOCKS = (15, 30, 60, 120, 300, 0)
DEFAULT_CLOCK = 120
LISTED = 40
"""Of the open tables, and of the running ones."""
_QUICK_GAME: tuple[Level, ...] = ("normal", "normal")
_BOT_NAMES = ("Rigel", "Sirius", "Altair", "Deneb", "Mira")
_BURST = 5
_log = logging.getLogger(__name__)


def _bot(listing: Listing, level: Level) -> TableSeat:
    taken = {seat.name.casefold() for seat in listing.seats}
    return TableSeat(next(name for name in _BOT_NAMES if name.casefold() not in taken), bot=level)


class Lobby:
    """A table is in memory only while someone is at it or a bot is to move."""

    def __init__(
        self, folder: Path, database: Database, limits: Limits, executor: Executor | None
    ) -> None:
        self.people = People(database)
        self.tables = Tables(database)
        self.limits = limits
        self.executor = executor
        self.rooms: dict[int, Room] = {}
        self.listeners: list[Callable[[], None]] = []
        """Told of anything that a lobby may show."""
        self.bells: list[tuple[int, Callable[[Listing], None]]] = []
        """People, and what to call when it becomes their move at a table."""
        self._folder = folder
        self._chatting: dict[int, Allowance] = {}

    def save_path(self, table: int) -> Path:
        return self._folder / "games" / f"{table}.json"

    def reopen(self) -> None:
        """After a start, let each unfinished game catch up with its save."""
        full = [one for one in self.tables.with_status("open") if all(s.taken for s in one.seats)]
        for listing in (*self.tables.with_status("playing"), *full):
            try:
                room = self.room(listing.id)
                if not room.live:
                    room.start_if_full()
                self._rest(room)
            except Problem:
                continue

    def close(self) -> None:
        for room in list(self.rooms.values()):
            room.listeners.clear()
            room.close()
        self.rooms.clear()

    def room(self, table: int) -> Room:
        if table not in self.rooms:
            listing = self.tables.get(table)
            if listing is None:
                raise Problem("club.refused.no_table", table=table)
            try:
                self.rooms[table] = room = Room(self, listing)
            except Problem as problem:
                _log.error("table %d cannot be opened: %s %s", table, problem, problem.values)
                raise Problem("club.refused.damaged", table=table) from problem
            self.room_changed(room)
        return self.rooms[table]

    def room_changed(self, room: Room) -> None:
        if not room.present:
            asyncio.get_running_loop().call_soon(self._rest, room)
        tell(self.listeners)

    def _rest(self, room: Room) -> None:
        if not room.closed and not room.in_use:
            del self.rooms[room.listing.id]
            room.close()

    def call(self, person: int, listing: Listing) -> None:
        for owner, ring in list(self.bells):
            if owner == person:
                ring(listing)

    def find(self, person: Person, wanted: str) -> Listing:
        """A table by its invitation code, or by its number if the person may see it."""
        number = wanted.strip().removeprefix("#")
        if listing := self.tables.with_invitation(codes.as_invitation(wanted)):
            return listing
        if number.isascii() and number.isdigit() and len(number) < 12:
            listing = self.tables.get(int(number))
            if listing and (listing.invitation is None or person.id in listing.people):
                return listing
        raise Problem("club.refused.no_table", table=printable(wanted[:30]))

    def _may_chat(self, person: Person) -> bool:
        """The allowance is a person's, so that neither more sessions nor new ones add to it."""
        self._chatting = {id: kept for id, kept in self._chatting.items() if not kept.full}
        rate = self.limits.chat_rate
        return self._chatting.setdefault(person.id, Allowance(rate / 60, min(_BURST, rate))).take()

    def _check_table_count(self, person: Person) -> None:
        held = sum(listing.plays(person.id) for listing in self.tables.unfinished_of(person.id))
        if held >= self.limits.tables:
            raise Problem("club.refused.tables", n=self.limits.tables)

    def create(
        self,
        person: Person,
        others: Sequence[Level | None],
        private: bool = False,
        clock: int = 0,
        hints: bool = False,
    ) -> Room:
        """A table with the person in its first seat, then bots, or None for an open seat."""
        if not MIN_PLAYERS <= len(others) + 1 <= MAX_PLAYERS:
            raise Problem("club.refused.seats", least=MIN_PLAYERS, most=MAX_PLAYERS)
        listing = Listing(0, person.id, "open", None, clock, hints)
        listing.seats.append(TableSeat(person.nickname, person.id))
        for level in others:
            listing.seats.append(_bot(listing, level) if level else TableSeat())
        return self._open(person, listing, private)

    def _open(self, person: Person, listing: Listing, private: bool) -> Room:
        self._check_table_count(person)
        listing.invitation = codes.new_invitation() if private else None
        self.tables.store(listing, flush=False)
        _log.info("table %d is made by %s", listing.id, person.nickname)
        room = self.room(listing.id)
        try:
            room.start_if_full()
        except Problem:
            self.remove(listing.id)
            raise
        return room

    def quick_game(self, person: Person, levels: Sequence[Level]) -> Room:
        """A new game against bots, unless the person has such a game to finish."""
        for listing in self.tables.unfinished_of(person.id):
            bots = [seat.bot for seat in listing.seats[1:]]
            if all(bots) and listing.plays(person.id) and list(levels) in ([], bots):
                return self.room(listing.id)
        return self.create(person, levels or _QUICK_GAME)

    def join(self, person: Person, room: Room) -> None:
        if room.listing.plays(person.id):
            return
        free = [n for n, seat in enumerate(room.listing.seats) if not seat.name]
        number = room.listing.seat_of(person.id)
        if room.closed or room.listing.status != "open" or (number is None and not free):
            raise Problem("club.refused.full")
        self._check_table_count(person)
        with room.amending() as listing:
            listing.seats[free[0] if number is None else number] = TableSeat(
                person.nickname, person.id
            )
            for other, seat in enumerate(listing.seats):
                if seat.bot and seat.name.casefold() == person.nickname.casefold():
                    listing.seats[other] = _bot(listing, seat.bot)

    def approach(self, person: Person, wanted: str) -> Room:
        """The table that a number or a code names, with a seat at it if one is free."""
        room = self.room(self.find(person, wanted).id)
        if room.listing.status == "open":
            self.join(person, room)
        return room

    def set_bots(
        self, person: Person, room: Room, seats: Sequence[int], level: Level | None
    ) -> None:
        """Put bots in seats that no person has taken, or with None open them again."""
        if room.listing.owner != person.id:
            raise Problem("club.refused.not_owner")
        chosen = [room.listing.seats[seat] for seat in seats]
        if (
            room.closed
            or room.listing.status != "open"
            or any(s.taken and s.person for s in chosen)
        ):
            raise Problem("club.refused.seat_taken")
        with room.amending() as listing:
            for seat in seats:
                listing.seats[seat] = TableSeat()
                if level:
                    listing.seats[seat] = _bot(listing, level)

    def give_up(self, person: Person, room: Room) -> None:
        """Leave a table that has not started, or resign from one that has."""
        number = room.listing.seat_of(person.id)
        if number is None or room.closed or room.listing.status == "over":
            return
        others = [s.person for s in room.listing.seats if s.taken and s.person != person.id]
        heir = next(filter(None, others), None)
        if room.listing.status == "playing":
            _log.info("%s resigns at table %d", person.nickname, room.listing.id)
            with room.amending() as listing:
                listing.seats[number].resigned = True
        elif heir is None:
            self.remove(room.listing.id)
        else:
            with room.amending() as listing:
                listing.seats[number] = TableSeat()
                if listing.owner == person.id:
                    listing.owner = heir

    def rematch(self, person: Person, room: Room) -> Room:
        """The first to ask makes the table and invites the others, who accept by asking too."""
        old = room.listing
        if old.status != "over" or person.id not in old.people:
            raise Problem("club.refused.no_rematch")
        offered = self.tables.get(old.rematch or 0)
        if offered and (offered.status == "open" or offered.plays(person.id)):
            again = self.room(offered.id)
            if again.listing.status != "over":
                self.join(person, again)
                return again
        listing = Listing(0, person.id, "open", None, old.clock, old.hints)
        for seat in old.seats:
            player_kind = self.people.with_id(seat.person or 0)
            name = player_kind.nickname if player_kind else seat.name
            invited = seat.person not in (None, person.id)
            listing.seats.append(TableSeat(name, seat.person, seat.bot, invited))
        again = self._open(person, listing, private=old.invitation is not None)
        with room.amending() as amended:
            amended.rematch = listing.id
        return again

    def say(self, person: Person, room: Room, typed: str) -> None:
        text = printable(typed[:MAX_CHAT]).strip()
        if not text or room.closed:
            return
        if not self._may_chat(person):
            raise Problem("club.refused.chat_rate", n=self.limits.chat_rate)
        moves = len(room.live.table.record) if room.live else 0
        said = ChatMessage(person.id, person.nickname, text, moves)
        self.tables.add_chat(room.listing.id, said)
        room.chat = [*room.chat, said][-CHAT_KEPT:]
        tell(room.listeners)

    def remove(self, table: int) -> None:
        """Delete a table, its chat and its save."""
        self.tables.delete(table)
        if room := self.rooms.pop(table, None):
            room.close()
        self.save_path(table).unlink(missing_ok=True)
        _log.info("table %d is removed", table)
        tell(self.listeners)
