"""When a club's table is drawn again: for a move, and for its clock.

A frame costs about as much as a key. So in a crowded club there is no motion, a rival's move may
wait to be drawn, and the clock goes in steps until time is short.
"""

import asyncio
from collections.abc import Callable

from rftg_tui.session.table_visit import TableVisit
from rftg_tui.session.wording import clock_words
from rftg_tui.ui.screens.club.base import ClubApp

_FEW_VISITS = 40
_HURRY_SECONDS = 10
_CROWDED_CLOCK_STEP = 10
_EXACT_CLOCK_FROM = 30
_SLOW_TICK_SECONDS = 60


def is_crowded(app: ClubApp) -> bool:
    return app.visit.crowd > _FEW_VISITS


class Timer:
    """One of Textual's costs a task and several turns of the loop."""

    def __init__(self, app: ClubApp) -> None:
        self._app = app
        self._handle: asyncio.TimerHandle | None = None

    def set(self, seconds: float, callback: Callable[[], None]) -> None:
        self.cancel()
        loop = asyncio.get_running_loop()
        self._handle = loop.call_later(seconds, self._app.on_behalf, callback)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None

    def rings_within(self, seconds: float) -> bool:
        now = asyncio.get_running_loop().time()
        return self._handle is not None and now < self._handle.when() <= now + seconds


class TableClock:
    """Calls `ticked` whenever its words may have changed, and rings when time is nearly up."""

    def __init__(self, app: ClubApp, table: TableVisit, ticked: Callable[[], None]) -> None:
        self._app = app
        self._table = table
        self._ticked = ticked
        self._timer = Timer(app)
        self._has_hurried = False

    def _step(self, left: float) -> int:
        return _CROWDED_CLOCK_STEP if is_crowded(self._app) and left > _EXACT_CLOCK_FROM else 1

    def words(self) -> str:
        clock = self._table.clock()
        step = self._step(clock.seconds_left or 0)
        return clock_words(self._app.t, self._table.view, clock, step)

    def tick(self) -> None:
        self._timer.cancel()
        self._ticked()
        view = self._table.view
        left = self._table.clock().seconds_left
        if left is None or not view.listing.is_live:
            if view.listing.unfinished:
                self._timer.set(_SLOW_TICK_SECONDS, self.tick)
        elif left:
            self._timer.set(max(left % self._step(left), 0.2) + 0.01, self.tick)
            must_hurry = view.listing.awaits(view.person) and left < _HURRY_SECONDS + 1
            if must_hurry and not self._has_hurried:
                self._app.bell()
            self._has_hurried = must_hurry

    def stop(self) -> None:
        self._timer.cancel()
