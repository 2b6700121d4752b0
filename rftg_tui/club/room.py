"""One table in memory: its seats, its game, its clock, its chat and who is looking on."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Final, Protocol

from rftg_core.bots import Level
from rftg_core.record import Record
from rftg_core.scoring import ranks, score
from rftg_tui.club.clock import Clock
from rftg_tui.club.stored import StoredLiveTable, StoredTable, tell
from rftg_tui.club.tables import ChatMessage, Listing, Tables
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import PlayerKind, Table, fresh_seed
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem

STAND_IN: Final[Level] = "normal"
_RETRY_SECONDS = 3
_NOTICEABLE_WAIT = 2
_log = logging.getLogger(__name__)


class RoomOwner(Protocol):
    """What a room needs of the lobby that it is in."""

    tables: Tables
    executor: Executor | None

    def save_path(self, table: int) -> Path: ...
    def room_changed(self, room: "Room") -> None: ...
    def call(self, person: int, listing: Listing) -> None: ...


class Room:
    def __init__(self, keeper: RoomOwner, listing: Listing) -> None:
        self.listing = listing
        self.live: LiveTable | None = None
        self.chat: list[ChatMessage] = keeper.tables.chat(listing.id)
        self.present: list[int] = []
        """The people who have this table on screen, once for each of their sessions."""
        self.listeners: list[Callable[[], None]] = []
        self.clock = Clock(listing.clock, self._prod)
        self.closed = False
        self._keeper = keeper
        self._table: StoredTable | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._last_viewer: int | None = None
        self._waiting_since: dict[int, tuple[float, int]] = {}
        if listing.status != "open":
            path = keeper.save_path(listing.id)
            self._run(StoredTable(open_game(path).table, path))

    @property
    def unwritable(self) -> bool:
        return self._table is not None and self._table.unwritable

    @property
    def in_use(self) -> bool:
        return bool(self.present or self.unwritable or (self._table and self._table.bot_turn()))

    @property
    def hints_allowed(self) -> bool:
        return self.listing.hints or len(self.listing.people) == 1

    def seat_played_by(self, person: int) -> int | None:
        return self.listing.seat_of(person) if self.listing.plays(person) else None

    def places(self) -> list[int]:
        """Each seat's place by the rules, except that whoever resigned comes last."""
        assert self._table
        gave_up = [seat.resigned for seat in self.listing.seats]
        order = list(zip(gave_up, ranks(self._table.state), strict=True))
        return [1 + sum(other < own for other in order) for own in order]

    def enter(self, person: int) -> None:
        self.present.append(person)
        self.take_seat_back(person)

    def leave(self, person: int) -> None:
        self.present.remove(person)
        self._prod()

    def take_seat_back(self, person: int) -> None:
        if (seat := self.seat_played_by(person)) is not None:
            self.clock.back(seat)
        self._prod()

    def close(self) -> None:
        self.closed = True
        self.clock.stop()
        if self._retry:
            self._retry.cancel()
        if self.live and self._table:
            self.live.stop()
            self._table.retire()
        tell(self.listeners)

    @contextmanager
    def amending(self) -> Iterator[Listing]:
        """Change the listing, all or nothing. The game starts when the last seat is taken."""
        listing, table = deepcopy(self.listing), None
        yield listing
        try:
            if listing.status == "open" and all(seat.taken for seat in listing.seats):
                table = self._deal(listing)
                listing.status = "playing"
            self._keeper.tables.store(listing)
        except (OSError, sqlite3.Error) as error:
            _log.error("cannot store table %d: %s", listing.id, error)
            raise Problem("club.refused.storage") from error
        self.listing = listing
        if table:
            _log.info("table %d starts: %s", listing.id, ", ".join(table.record.names))
            self._run(table)
        else:
            self._prod()

    def start_if_full(self) -> None:
        with self.amending():
            pass

    def _deal(self, listing: Listing) -> StoredTable:
        kinds: list[PlayerKind] = [seat.bot or "human" for seat in listing.seats]
        game = Table(Record([seat.name for seat in listing.seats]), kinds, fresh_seed())
        table = StoredTable(game, self._keeper.save_path(listing.id))
        table.write()
        return table

    def _run(self, table: StoredTable) -> None:
        self._table = table
        self.live = StoredLiveTable(table, self._keeper.executor)
        table.listeners.append(self._changed)
        self._set_stand_ins(table)
        self.live.start()

    def _prod(self) -> None:
        """Something other than a move has happened, which may let a bot play or stop it."""
        if self.closed:
            return
        if self._table and self._set_stand_ins(self._table):
            self._table.advance()
        else:
            self._changed()

    def _set_stand_ins(self, table: StoredTable) -> bool:
        seats = self.listing.seats
        resigned = {number for number, seat in enumerate(seats) if seat.resigned}
        playing = set(table.people) - resigned
        asked = {seat: table.turn(seat) for seat in playing.intersection(table.state.awaiting)}
        present = {seat for seat in playing if seats[seat].person in self.present}
        before = table.stand_ins
        table.stand_ins = dict.fromkeys(resigned | self.clock.update(asked, present), STAND_IN)
        return table.stand_ins != before

    def _changed(self) -> None:
        if table := self._table:
            self._set_stand_ins(table)
            self._seal_if_seen(table)
            if self.listing.status == "playing":
                self._summarize(table)
            if table.unwritable and not self._retry:
                self._pause()
        tell(self.listeners)
        self._keeper.room_changed(self)

    def _seal_if_seen(self, table: StoredTable) -> None:
        for person in set(self.present):
            if person != self._last_viewer:
                table.seal()
                self._last_viewer = person

    def _pause(self) -> None:
        """Keep the bots from trying a full disk over and over."""
        live = self.live
        assert live

        def resume() -> None:
            self._retry = None
            live.start()

        live.stop()
        self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, resume)

    def _summarize(self, table: StoredTable) -> None:
        """Bring the lobby's picture of the game up to date, and call those whose move it is."""
        listing, state = self.listing, table.state
        stale = listing.round != state.round or table.over
        listing.round = state.round
        called = []
        for number, (seat, player) in enumerate(zip(listing.seats, state.players, strict=True)):
            seat.score = score(player)
            awaited = bool(player.task) and seat.person is not None and not seat.resigned
            if awaited != seat.awaited:
                seat.awaited, stale = awaited, True
                if not awaited:
                    self._waiting_since[number] = time.monotonic(), len(table.record)
                elif self._was_kept_waiting(table, number):
                    called.append(seat.person)
        if table.over:
            listing.status = "over"
            for seat, place in zip(listing.seats, self.places(), strict=True):
                seat.rank = place
            _log.info("table %d is over", listing.id)
        if stale:
            try:
                self._keeper.tables.store(listing, flush=table.over)
            except sqlite3.Error as error:
                # The save is the truth, and the summary is made again when it is next opened.
                _log.error("cannot store table %d: %s", listing.id, error)
        for person in filter(None, called):
            self._keeper.call(person, listing)

    def _was_kept_waiting(self, table: StoredTable, seat: int) -> bool:
        """Whether a bell is news: not when only quick bots moved since the seat's own move."""
        if seat in table.stand_ins:
            return False
        since, moves = self._waiting_since.get(seat, (time.monotonic(), 0))
        rivals = set(table.people) - {seat}
        return time.monotonic() - since > _NOTICEABLE_WAIT or any(
            entry.move.seat in rivals for entry in table.record.entries[moves:]
        )
