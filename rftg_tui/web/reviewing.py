"""A review that goes on between a page's requests. It can take longer than a proxy would wait."""

import asyncio
from collections.abc import Callable
from typing import Final

from rftg_core.coach.review import Review
from rftg_tui.session.replay import Replay

_REPORTS: Final = 10
_SECONDS_FOR_A_KEPT_ONE: Final = 0.2


class Reviewing:
    def __init__(self, table: int, replay: Replay, seat: int, changed: Callable[[], None]) -> None:
        self.table = table
        self.replay = replay
        self.done = 0.0
        """The share of the work."""
        self.has_failed = False
        self._changed = changed
        self._task = asyncio.create_task(replay.review(seat, self._progressed))
        self._task.add_done_callback(self._ended)

    def _progressed(self, so_far: Review, done: float) -> None:
        if int(done * _REPORTS) > int(self.done * _REPORTS):
            self._changed()
        self.done = done

    def _ended(self, task: asyncio.Task[Review]) -> None:
        self.has_failed = task.cancelled() or task.exception() is not None
        # A kept review has no steps, and the page that asked for it shows it.
        if self.done:
            self._changed()

    async def result(self) -> Review | None:
        """None until it is finished."""
        await asyncio.wait([self._task], timeout=_SECONDS_FOR_A_KEPT_ONE)
        return self._task.result() if self._task.done() and not self._task.cancelled() else None

    def cancel(self) -> None:
        self._task.cancel()
