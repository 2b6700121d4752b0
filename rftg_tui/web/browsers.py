"""A browser's visits. HTTP has no connection to hang one on, so each lasts while it is used."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Final, NamedTuple

from rftg_core.coach.findings import Grade, Hint
from rftg_core.dice import Phase
from rftg_core.moves import Assign, Move
from rftg_tui.session.commands.command import Confirmation, Verbatim
from rftg_tui.session.course import Course
from rftg_tui.session.question import Turn
from rftg_tui.session.sitting import Sitting
from rftg_tui.session.visit import Visit
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.web.reviewing import Reviewing

_SECONDS_WITHOUT_SCRIPT: Final = 90
_SECONDS_AFTER_STREAM: Final = 10
_SECONDS_TO_LOAD: Final = 2
_MOST_STAYS: Final = 4
_ACTIONS_REMEMBERED: Final = 30
_Arrive = Callable[[Callable[[Problem], None]], Visit]
"""Starts a visit, given how to end it, or raises why this browser may not come in."""


class Flash(NamedTuple):
    """What an action came to, for the page that follows it."""

    outcome: Message | Verbatim | Confirmation
    words: tuple[str, ...] = ()


class Coaching:
    """What the coach has said of one question."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.hint: Hint | None = None
        self.objection: Grade | None = None
        self.objected_to: list[Move] = []
        self.layout: Assign | None = None
        self.chances: dict[Phase, float] | None = None


class Stay:
    """One browser at one table, or with no table anywhere else in the club."""

    def __init__(self, arrive: _Arrive) -> None:
        self.is_closed = False
        self.streams: set[asyncio.Event] = set()
        self.version = secrets.randbits(48)
        self.used = self._drawn = time.monotonic()
        self.ends = self.used + _SECONDS_WITHOUT_SCRIPT
        self.asked: Turn | None = None
        self.lessons: dict[int, Course] = {}
        self._coaching = Coaching("")
        self._reviewing: Reviewing | None = None
        self._sitting: Sitting | None = None
        self.visit = arrive(self._sent_away)
        self.visit.on_news = self.changed

    def _sent_away(self, why: Problem) -> None:
        """The next request finds out why. The club is in the middle of something, so it waits."""
        self.is_closed = True
        self.changed()

    def changed(self) -> None:
        self.version += 1
        for stream in self.streams:
            stream.set()

    def touch(self, by_person: bool) -> None:
        self._drawn = time.monotonic()
        self.ends = self._drawn + _SECONDS_WITHOUT_SCRIPT
        if by_person:
            self.used = self._drawn

    @contextmanager
    def streaming(self, follows_lobby: bool) -> Iterator[asyncio.Event]:
        """The lobby changes with every move of the club, so only the pages that show it follow."""
        stream = asyncio.Event()
        self.streams.add(stream)
        if follows_lobby and time.monotonic() - self._drawn > _SECONDS_TO_LOAD:
            self.changed()
        try:
            with self.visit.watching_lobby(self.changed) if follows_lobby else nullcontext():
                yield stream
        finally:
            self.streams.discard(stream)
            self.ends = time.monotonic() + _SECONDS_AFTER_STREAM

    @property
    def is_over(self) -> bool:
        return self.is_closed or (not self.streams and time.monotonic() > self.ends)

    @property
    def is_deciding(self) -> bool:
        """Whether the page still shows the question that the seat is asked."""
        sitting = self._sitting
        return bool(sitting and sitting.is_asked and sitting.turn == self.asked)

    def coaching(self, token: str) -> Coaching:
        if self._coaching.token != token:
            self._coaching = Coaching(token)
        return self._coaching

    def reviewing(self, table: int) -> Reviewing:
        """One at a time: another game's review is given up."""
        known = self._reviewing
        if known and known.table == table and not known.has_failed:
            return known
        if known:
            known.cancel()
        self._reviewing = Reviewing(table, *self.visit.finished_game(table), self.changed)
        return self._reviewing

    def sitting(self) -> Sitting | None:
        """None until the game has started."""
        table = self.visit.table
        if not (table and table.view.started):
            return None
        seats = [] if table.view.seat is None else [table.view.seat]
        if self._sitting is None or self._sitting.seats != seats:
            self._stand_up()
            self._sitting = table.sit()
            self._sitting.listen(self.changed)
        self._sitting.follow_settings(self.visit.settings.current)
        return self._sitting

    def _stand_up(self) -> None:
        if self._sitting and self.visit.table:
            self._sitting.stop_listening(self.changed)
            self._sitting.follow_settings(None)
            self._sitting = None
            self.visit.table.play_forced_moves()

    def close(self) -> None:
        self.is_closed = True
        self.changed()
        if self._reviewing:
            self._reviewing.cancel()
        self._stand_up()
        self.visit.close()


class Browser:
    def __init__(self, origin: str, arrive: _Arrive) -> None:
        self.origin = origin
        self.arrive = arrive
        self.stays: dict[int | None, Stay] = {}
        self.lock = asyncio.Lock()
        """Held for each change, so that a tap sent twice meets the first one's outcome."""
        self.once = secrets.token_hex(8)
        """In every command's form. It changes with each command."""
        self.done: dict[tuple[str, ...], str] = {}
        """The page that each of the latest forms led to."""
        self.flash: Flash | None = None

    @property
    def is_visiting(self) -> bool:
        return any(not stay.is_closed for stay in self.stays.values())

    def stay(self, table: int | None, is_admitted: bool = False) -> Stay:
        """`is_admitted` if a command has led to the table, perhaps by its code."""
        if (known := self.stays.get(table)) and not known.is_closed:
            return known
        self.close_stays(lambda stay: stay.is_closed)
        stay = Stay(self.arrive)
        try:
            if table is not None:
                if not is_admitted:
                    stay.visit.view.listing(table)
                stay.visit.go_to(table, stay.changed)
        except Problem:
            stay.close()
            raise
        if len(self.stays) >= _MOST_STAYS:
            oldest = min(self.stays.values(), key=lambda one: (bool(one.streams), one.used))
            self.close_stays(lambda one: one is oldest)
        self.stays[table] = stay
        return stay

    def close_stays(self, which: Callable[[Stay], bool]) -> None:
        for table in [table for table, stay in self.stays.items() if which(stay)]:
            self.stays.pop(table).close()

    def remember(self, form: tuple[str, ...], page: str) -> None:
        self.once = secrets.token_hex(8)
        self.done = dict([*self.done.items(), (form, page)][-_ACTIONS_REMEMBERED:])
