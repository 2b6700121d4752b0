"""One table in memory: its seats, its game, its clock and who is looking on."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Protocol, TypeAlias

from rftg_core.record import Record
from rftg_core.view import WATCHER
from rftg_tui.club.games import deadlines
from rftg_tui.club.games.clock import Clock
from rftg_tui.club.games.listing import ENDED_EARLY, Listing, News
from rftg_tui.club.games.stored import StoredLiveTable, StoredTable, game_id
from rftg_tui.club.games.summary import GameSummary, bots_are_thinking
from rftg_tui.club.listeners import call_each
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.storage.roster import write_roster
from rftg_tui.club.stores import Stores
from rftg_tui.club.timekeeper import Alarm
from rftg_tui.club.workers import Workers
from rftg_tui.game.live import LiveTable
from rftg_tui.game.plan import Plan
from rftg_tui.game.seats import PlayerKind
from rftg_tui.game.table import STAND_IN, Table
from rftg_tui.text.catalogue import Problem

Announce: TypeAlias = Callable[[Sequence[int], Listing, News], None]
"""Tells people the news of a table."""
_RETRY_SECONDS = 3
_log = logging.getLogger(__name__)


class RoomOwner(Protocol):
    """What a room needs of whoever holds it."""

    stores: Stores
    workers: Workers
    announce: Announce

    def store(self, listing: Listing, flush: bool) -> None: ...
    def seed_for(self, listing: Listing) -> str: ...
    def room_changed(self, room: "Room") -> None: ...


def player_kinds(listing: Listing) -> list[PlayerKind]:
    return [seat.bot or "human" for seat in listing.seats]


class Room:
    def __init__(self, owner: RoomOwner, listing: Listing) -> None:
        self.listing = listing
        self.live: LiveTable | None = None
        self.present: list[int] = []
        """The people who have this table on screen, once for each of their sessions."""
        self.listeners: list[Callable[[], None]] = []
        self.clock = Clock(
            listing.clock if listing.is_live else 0, owner.stores.time, self._refresh_stand_ins
        )
        self.closed = False
        self.why_closed: Problem | None = None
        self._owner = owner
        self._stores = owner.stores
        self._table: StoredTable | None = None
        self._summary: GameSummary | None = None
        self._retry: Alarm | None = None
        self._sitting: set[int] = set()
        """The seats whose players have been here since the table was last empty."""

    @property
    def unwritable(self) -> bool:
        return self._table is not None and self._table.unwritable

    @property
    def in_use(self) -> bool:
        thinking = self._table is not None and bots_are_thinking(self._table)
        unstored = self._summary is not None and self._summary.stale
        return bool(self.present) or self.unwritable or thinking or unstored

    @property
    def hints_allowed(self) -> bool:
        return self.listing.hints or (len(self.listing.people) == 1 and not self.listing.daily)

    @property
    def stand_in_moves(self) -> dict[int, int]:
        """The places in the record at which a bot played for a person, with that person's seat."""
        table = self._table
        return {at: table.record.entries[at].move.seat for at in table.stood_in} if table else {}

    @property
    def missing(self) -> list[int]:
        """The players for whom a full table waits before it starts."""
        return self._missing_from(self.listing)

    def _missing_from(self, listing: Listing) -> list[int]:
        """A live clock would give an absent player's whole game to a bot.

        A league's round cannot wait, and there each player's clock starts when they come.
        """
        if listing.status != "open" or not listing.full:
            return []
        if not listing.is_live or listing.league or len(listing.players) < 2:
            return []
        return [person for person in listing.players if person not in self.present]

    def seat_played_by(self, person: int) -> int | None:
        return self.listing.seat_of(person) if self.listing.plays(person) else None

    def resign(self, seat: int) -> None:
        """The save takes a resignation first, and the listing follows it."""
        assert self._table
        self._table.resign(seat)
        if not self._table.has_resigned(seat):
            raise Problem("club.refused.storage")

    def plan_of(self, seat: int) -> Plan | None:
        """For the round that is being played."""
        plan = self._table.plans.get(seat) if self._table else None
        return plan if plan and plan.round == self.listing.round else None

    def set_plan(self, seat: int, plan: Plan | None) -> None:
        """It answers at once whatever the seat is being asked."""
        assert self._table
        person = self.listing.seats[seat].person or 0
        self._stores.notebooks.set_plan(self.listing.id, person, plan)
        self._table.plans.pop(seat, None)
        if plan:
            self._table.plans[seat] = plan
        self._table.advance()

    def seconds_left(self, seat: int) -> float | None:
        """For the decision that a seat is making, on the live clock or until its deadline."""
        asked = self.listing.seats[seat]
        if self.listing.is_live:
            return self.clock.left(seat)
        return max(0, asked.due - self._stores.now()) if asked.awaited and asked.due else None

    def is_timed(self, seat: int) -> bool:
        """Nobody may lose a rating to a rival who sat down while they were elsewhere."""
        return seat in self._sitting or not self.listing.rated

    def waited(self) -> float:
        """Seconds for which the table has waited for its slowest player."""
        now = self._stores.now()
        return max((now - s.since for s in self.listing.seats if s.awaited and s.since), default=0)

    def take_missed(self, person: int) -> list[int]:
        """The places in the record of a stand-in's moves that the person has not been told of."""
        number = self.seat_played_by(person)
        if number is None:
            return []
        seat = self.listing.seats[number]
        moves = self.stand_in_moves
        missed = sorted(at for at in moves if moves[at] == number and at >= seat.told)
        if missed and self._summary:
            seat.told = missed[-1] + 1
            self._summary.stale = True
            self.store_summary()
        return missed

    def enter(self, person: int) -> None:
        is_new = person not in self.present
        self.present.append(person)
        # If it cannot be saved now, the club's chores start it later.
        with suppress(Problem):
            self.start_if_full()
        if is_new and self.listing.plays(person):
            self.call_missing()
        self.take_seat_back(person)

    def call_missing(self) -> None:
        self._owner.announce(self.missing, self.listing, "ready")

    def leave(self, person: int) -> None:
        self.present.remove(person)
        self._refresh_stand_ins()

    def take_seat_back(self, person: int) -> None:
        if (seat := self.seat_played_by(person)) is not None:
            self.clock.back(seat)
        self._refresh_stand_ins()

    def close(self, why: Problem | None = None) -> None:
        self.closed = True
        self.why_closed = why or Problem("club.table.closed", table=self.listing.id)
        self.clock.stop()
        if self._retry:
            self._retry.cancel()
        if self.live and self._table:
            self.live.stop()
            self._table.retire()
        call_each(self.listeners)

    @contextmanager
    def amending(self) -> Iterator[Listing]:
        """Change the listing, all or nothing. The game starts once nobody is missing."""
        if self.why_closed:
            raise self.why_closed
        listing = deepcopy(self.listing)
        yield listing
        if listing.status == "open" and listing.full and not self._missing_from(listing):
            game = self._deal(listing)
            self.listing = listing
            _log.info("table %d starts: %s", listing.id, ", ".join(game.record.names))
            self.run(game)
            return
        self._owner.store(listing, flush=True)
        self.listing = listing
        self.update_roster()
        if listing.status not in ENDED_EARLY:
            self._refresh_stand_ins()

    def start_if_full(self) -> None:
        if self.listing.status == "open" and self.listing.full and not self.missing:
            with self.amending():
                pass

    def update_roster(self) -> None:
        if self.listing.status in ("playing", "over", "called_off"):
            # The database has the change already, and this is only its spare.
            with suppress(OSError, StorageError):
                write_roster(self._stores, self.listing)

    def _deal(self, listing: Listing) -> Table:
        folder = self._stores.folder
        names = [seat.name for seat in listing.seats]
        game = Table(Record(names), player_kinds(listing), self._owner.seed_for(listing))
        listing.status = "playing"
        listing.game = game_id(game)
        listing.started = self._stores.now()
        files = [folder.save(listing.id), folder.roster(listing.id)]
        made = []
        try:
            folder.set_game_aside(listing.id, "a new game starts at this table")
            made = files
            write_roster(self._stores, listing)
            StoredTable(game, folder, listing.id).write()
            self._owner.store(listing, flush=True)
        except (OSError, StorageError) as error:
            _log.error("table %d cannot start: %s", listing.id, getattr(error, "cause", error))
            for path in made:
                with suppress(OSError):
                    path.unlink()
            raise Problem("club.refused.storage") from error
        return game

    def run(self, game: Table) -> None:
        self._table = table = StoredTable(game, self._stores.folder, self.listing.id)
        self._summary = GameSummary(table, self._stores)
        table.plans = self._stores.notebooks.plans(self.listing)
        self.live = StoredLiveTable(table, self._owner.workers)
        # Who saw which moves before the table was loaded is not known.
        table.seal()
        table.follow_settings(table.people, None)
        table.listeners.append(self._changed)
        # Stand-ins are chosen only after the first summary: the save may be ahead of the listing.
        self.live.start()

    def ring_alarms(self) -> None:
        """Remind those whose deadline is near, and act for those who have missed it."""
        now = self._stores.now()
        with self.amending() as listing:
            rung = [(seat.person, deadlines.ring(seat, now)) for seat in listing.seats]
        for person, news in rung:
            if person and news:
                _log.info("table %d: %s for person %d", listing.id, news, person)
                self._owner.announce([person], listing, news)

    def _refresh_stand_ins(self) -> None:
        """Something other than a move has happened, which may let a bot play or stop it."""
        if self.closed:
            return
        if self._table and self._save_departures(self._table):
            return
        if self._table and self._set_stand_ins(self._table):
            self._table.advance()
        else:
            self._changed()

    def _save_departures(self, table: StoredTable) -> bool:
        """Put into the game what only the listing knows, such as a forfeit. Says if it tried."""
        if table.over or table.unwritable:
            return False
        seats = self.listing.seats
        unsaved = [n for n in table.people if seats[n].resigned and not table.has_resigned(n)]
        if not unsaved:
            return False
        forfeited = seats[unsaved[0]].forfeited
        table.resign(*(n for n in unsaved if seats[n].forfeited == forfeited), forfeited=forfeited)
        return True

    def _set_stand_ins(self, table: StoredTable) -> bool:
        listing = self.listing
        before = table.stand_ins
        people = {number: listing.seats[number] for number in table.people}
        gone = {n for n, seat in people.items() if seat.resigned}
        gone |= {n for n, seat in people.items() if deadlines.is_overdue(seat)}
        present = {n for n, seat in people.items() if n not in gone and seat.person in self.present}
        self._sitting = self._sitting | present if present else set()
        timed = set(filter(self.is_timed, people))
        self.clock.away &= timed
        asked = {n: table.turn(n) for n in table.state.deciding if n in timed - gone}
        out_of_time = self.clock.update(asked, present, running=False)
        table.stand_ins = dict.fromkeys(gone | out_of_time, STAND_IN)
        # No answer is taken while a bot thinks or the disk is full, so nobody's time runs then.
        if not (table.unwritable or bots_are_thinking(table)):
            self.clock.update(asked, present, running=True)
        return table.stand_ins != before

    def _changed(self) -> None:
        if table := self._table:
            news = self._summarize()
            self._set_stand_ins(table)
            self._note_viewers(table)
            if table.unwritable and not self._retry:
                self._pause()
            for person, what in news:
                self._owner.announce([person], self.listing, what)
            self._save_departures(table)
        call_each(self.listeners)
        self._owner.room_changed(self)

    def _summarize(self) -> list[tuple[int, News]]:
        if not self._summary or self.listing.status != "playing":
            return []
        players = self.listing.players
        news = self._summary.update(self.listing, self.present, self.clock.away)
        self.store_summary()
        if self.listing.ended or self.listing.players != players:
            self.update_roster()
        if self.listing.ended:
            _log.info("table %d is over", self.listing.id)
        return news

    def store_summary(self) -> None:
        """The save is the truth, so a summary that cannot be stored now waits until it can."""
        if self._summary and self._summary.stale and not self.closed:
            with suppress(StorageError):
                self._owner.store(self.listing, flush=self.listing.status == "over")
                self._summary.stale = False

    def _note_viewers(self, table: StoredTable) -> None:
        for person in set(self.present):
            seat = self.listing.seat_of(person)
            table.shown_to(WATCHER if seat is None else seat)

    def _pause(self) -> None:
        """Keep the bots from trying a full disk over and over."""
        live = self.live
        assert live

        def resume() -> None:
            self._retry = None
            live.start()

        live.stop()
        self._retry = self._stores.time.call_later(_RETRY_SECONDS, resume)
