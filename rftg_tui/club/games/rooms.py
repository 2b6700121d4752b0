"""Brings tables into memory, where they stay only while someone is at them or a bot is to move."""

import asyncio
import hmac
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from rftg_tui.club.games import deadlines
from rftg_tui.club.games.listing import ENDED_EARLY, Listing
from rftg_tui.club.games.older_saves import with_resignations
from rftg_tui.club.games.room import Announce, Room, player_kinds
from rftg_tui.club.games.stored import game_id
from rftg_tui.club.games.summary import note_standings
from rftg_tui.club.listeners import call_each
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.storage.roster import end_of_game, write_roster
from rftg_tui.club.stores import Stores
from rftg_tui.club.workers import Workers
from rftg_tui.game.daily import seed_of
from rftg_tui.game.table import Table, fresh_seed
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import open_game
from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem, words

_UPGRADED = "resignations_in_saves"
_log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, stores: Stores, workers: Workers, announce: Announce) -> None:
        self.stores = stores
        self.folder = stores.folder
        self.tables = stores.tables
        self.workers = workers
        self.announce = announce
        self.loaded: dict[int, Room] = {}
        self.listeners: list[Callable[[], None]] = []
        """Told of anything that a lobby may show."""

    def get(self, table: int) -> Room:
        if table not in self.loaded:
            listing = self.tables.get(table)
            if listing is None:
                raise Problem("club.refused.no_table", table=table)
            if listing.status in ENDED_EARLY:
                raise Problem(f"club.table.{listing.status}", table=table)
            game = self._checked_game(listing)
            self.loaded[table] = room = Room(self, listing)
            if game:
                room.run(game)
            self.room_changed(room)
        return self.loaded[table]

    def _checked_game(self, listing: Listing) -> Table | None:
        """The table's game, if it has begun. A fault sets the table aside until it is mended."""
        damaged = Problem("club.refused.damaged", table=listing.id)
        if self.tables.is_unreadable(listing):
            raise damaged
        try:
            game = None if listing.status == "open" else self._read_game(listing)
        except Problem as problem:
            self.tables.set_fault(listing.id, problem.describe(words("en")))
            raise damaged from problem
        if listing.fault:
            self.tables.set_fault(listing.id, None)
            listing.fault = None
            for seat in listing.seats:
                # Nobody could move meanwhile, so each gets a new deadline.
                seat.asked = -1
        return game

    def _read_game(self, listing: Listing) -> Table:
        opened = open_game(self.folder.save(listing.id))
        game = opened.table
        if (
            game.seats != player_kinds(listing)
            or game.options.dice != "auto"
            or listing.game not in (None, game_id(game))
            or (listing.status == "over" and not game.over)
        ):
            raise Problem("cmd_serve.other_game", file=self.folder.save(listing.id))
        listing.game = game_id(game)
        if (opened.format or 1) < 3 and any(seat.resigned for seat in listing.seats):
            game = with_resignations(game, listing)
            self._replace_older_save(listing.id, opened.data, game)
        if game.over and listing.status == "playing":
            listing.ended = end_of_game(self.folder, listing.id)
        return game

    def _replace_older_save(self, table: int, older: bytes, game: Table) -> None:
        """If this fails, the game is upgraded again whenever it is read."""
        save = self.folder.save(table)
        try:
            times = save.stat()
            self.folder.keep_copy(save, older, "its resignations are written into it")
            write_atomically(save, encode(game))
            # This may be all that tells when the game ended.
            os.utime(save, ns=(times.st_atime_ns, times.st_mtime_ns))
        except OSError as error:
            _log.warning("%s keeps its older format: %s", save, error.strerror)

    def _correct_older_results(self) -> None:
        """Once for a database: its finished games get the places and scores of their saves."""
        if self.stores.db.fact(_UPGRADED):
            return
        for listing in self.tables.finished_with_resignations():
            with suppress(Problem):
                if game := self._checked_game(listing):
                    note_standings(listing, game)
                    self.tables.store_seats(listing)
        with suppress(StorageError):
            self.stores.db.set_fact(_UPGRADED, 1)

    def reopen(self) -> None:
        """After a start, let each unfinished game catch up with its save."""
        self._correct_older_results()
        listings = self.tables.not_ended()
        # A rating depends on the order of the results.
        listings.sort(key=lambda listing: end_of_game(self.folder, listing.id))
        for listing in listings:
            with suppress(Problem):
                room = self.get(listing.id)
                if not self.folder.roster(listing.id).exists():
                    room.update_roster()
                self._rest(room)

    def deal_full_tables(self) -> None:
        for table in self.tables.ready_to_deal():
            with suppress(Problem):
                self.get(table).start_if_full()

    def ring_alarms(self) -> None:
        for table in self.tables.with_alarms_due(self.stores.now()):
            with suppress(Problem):
                self.get(table).ring_alarms()

    def postpone_loaded(self, seconds: float, person: int | None = None) -> None:
        for room in self.loaded.values():
            for seat in room.listing.seats:
                if person in (None, seat.person):
                    deadlines.postpone(seat, seconds)

    def take_holiday(self, person: int, days: int, days_a_year: int) -> None:
        """With no days, it ends."""
        self.postpone_loaded(self.stores.holidays.change(person, days, days_a_year), person)
        self.tell_everyone()

    def tell_everyone(self) -> None:
        """Something has changed that any table may show."""
        for room in list(self.loaded.values()):
            call_each(room.listeners)
        call_each(self.listeners)

    def store_summaries(self) -> None:
        for room in list(self.loaded.values()):
            room.store_summary()
            self._rest(room)

    def reload_people(self, person: int) -> None:
        """A person has a new name or other keys, or has taken over another's seats."""
        self.tables.forget_lists()
        for room in list(self.loaded.values()):
            stored = self.tables.get(room.listing.id)
            if stored and person in stored.people and not stored.fault:
                room.listing.owner = stored.owner
                for seat, now in zip(room.listing.seats, stored.seats, strict=True):
                    seat.name = now.name
                    seat.person = now.person
                call_each(room.listeners)
        for listing in self.tables.unfinished_of(person):
            if listing.status == "playing" and not listing.fault:
                with suppress(OSError):
                    write_roster(self.stores, listing)
        call_each(self.listeners)

    def seed_for(self, listing: Listing) -> str:
        return (
            self.seed_of_day(date.fromisoformat(listing.daily)) if listing.daily else fresh_seed()
        )

    def seed_of_day(self, day: date) -> str:
        """One day's seed, which an exported game shows, tells nothing of another's."""
        try:
            secret = hmac.digest(self.folder.daily_secret(), str(day).encode(), "sha256")
        except OSError as error:
            raise StorageError(error) from error
        return seed_of(day, secret.hex()[:32])

    def new_id(self) -> int:
        number = self.tables.next_id()
        if self.folder.save(number).exists() or self.folder.removal_mark(number).exists():
            return self.tables.next_id(self.folder.used_numbers())
        return number

    def store(self, listing: Listing, flush: bool) -> None:
        """A result and the ratings that follow from it are one transaction."""
        with self.stores.db.writing(flush):
            self.tables.store(listing)
            if listing.status == "over" and listing.rated:
                self.stores.ratings.record(listing)

    def room_changed(self, room: Room) -> None:
        if not room.present:
            asyncio.get_running_loop().call_soon(self._rest, room)
        call_each(self.listeners)

    def _rest(self, room: Room) -> None:
        if not room.closed and not room.in_use:
            del self.loaded[room.listing.id]
            room.close()

    def unload(self, table: int, why: Problem | None = None) -> None:
        """Send everyone away from a table."""
        if room := self.loaded.pop(table, None):
            room.close(why)
        call_each(self.listeners)

    def remove(self, table: int, why: Problem | None = None) -> None:
        """Delete a table, its chat and its save. A file that may be another game is kept."""
        self.unload(table, why)
        listing = self.tables.get(table)
        try:
            # The save goes first, or a crash here would have it taken in again.
            if listing and listing.status != "open" and not listing.fault:
                self.folder.save(table).unlink(missing_ok=True)
                self.folder.roster(table).unlink(missing_ok=True)
            else:
                self.folder.set_game_aside(table, "its table is removed")
        except OSError as error:
            raise StorageError(error) from error
        self.tables.delete(table)
        # Removing a table must work on a full disk too.
        with suppress(OSError):
            write_atomically(self.folder.removal_mark(table), b"")
        _log.info("table %d is removed", table)
        call_each(self.listeners)

    def close(self) -> None:
        for room in self.loaded.values():
            room.listeners.clear()
            room.store_summary()
            room.close()
        self.loaded.clear()
