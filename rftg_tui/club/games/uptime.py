"""Time in which nobody could move, or the club was paused, is added to every deadline."""

import logging

from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.timekeeper import MINUTE

_BEAT_SECONDS = 5
_log = logging.getLogger(__name__)


class Uptime:
    """The server notes every few seconds that it runs and can save."""

    def __init__(self, rooms: Rooms) -> None:
        self._stores = rooms.stores
        self._rooms = rooms
        self._tried: float | None = None
        self._last: tuple[float, float] | None = None
        """Both clocks at the last beat; None after a start, and after a beat has failed."""

    def _lost(self, now: float, monotonic: float) -> float:
        if self._last is None:
            alive = self._stores.db.fact("alive")
            return max(0, now - alive) if isinstance(alive, float | int) and alive > 0 else 0
        if self._stores.is_paused:
            return now - self._last[0]
        # The machine has slept, or its clock has been set.
        jump = (now - self._last[0]) - (monotonic - self._last[1])
        return jump if abs(jump) > MINUTE else 0

    def beat(self, at_once: bool = False) -> bool:
        """Whether a beat was made just now, so that deadlines can be trusted."""
        now = self._stores.now()
        monotonic = self._stores.time.monotonic()
        if not at_once and self._tried is not None and monotonic - self._tried < _BEAT_SECONDS:
            return False
        self._tried = monotonic
        try:
            with self._stores.db.writing(flush=False):
                if lost := self._lost(now, monotonic):
                    self._stores.tables.postpone_deadlines(lost)
                self._stores.db.set_fact("alive", now)
        except StorageError:
            self._last = None
            return False
        self._last = now, monotonic
        if lost:
            self._rooms.postpone_loaded(lost)
        if lost and not self._stores.is_paused:
            _log.info("deadlines are moved by %d s, for which nobody could play", lost)
        return True
