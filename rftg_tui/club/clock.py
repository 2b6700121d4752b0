"""A live table's clock: who has run out of time, and when a bot may stand in."""

import asyncio
from collections.abc import Callable, Mapping


class Clock:
    def __init__(self, seconds: float, ran_out: Callable[[], None]) -> None:
        self.away: set[int] = set()
        """Seats whose time ran out, and who have not been back since."""
        self._seconds = seconds
        self._ran_out = ran_out
        self._due: dict[int, tuple[object, float]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()

    def left(self, seat: int) -> float | None:
        """Seconds left for the decision that a seat is making."""
        return max(0, self._due[seat][1] - self._loop.time()) if seat in self._due else None

    def back(self, seat: int) -> None:
        if seat in self.away:
            self.away.remove(seat)
            self._due.pop(seat, None)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def update(self, asked: Mapping[int, object], present: set[int]) -> set[int]:
        """Time each seat's current question, and return the seats for which a bot should play.

        A game must not run away from its players: the clock stands still at an empty table, and
        unless someone is actively waiting, a bot makes only the decision that is overdue.
        """
        self.stop()
        now = self._loop.time()
        before, self._due = self._due, {}
        if not (self._seconds and present):
            return set()
        for seat, turn in asked.items():
            same = seat in before and before[seat][0] == turn
            self._due[seat] = before[seat] if same else (turn, now + self._seconds)
        overdue = {seat for seat, (_, due) in self._due.items() if due <= now}
        self.away |= overdue
        if coming := [due for _, due in self._due.values() if due > now]:
            self._timer = self._loop.call_at(min(coming), self._ran_out)
        return set(self.away) if present - self.away else overdue
