"""A live table's clock: who has run out of time, and when a bot may stand in."""

from collections.abc import Callable, Mapping

from rftg_tui.club.timekeeper import Alarm, Timekeeper


class Clock:
    def __init__(self, seconds: float, time: Timekeeper, ran_out: Callable[[], None]) -> None:
        self.away: set[int] = set()
        """Seats whose time ran out, and who have not been back since."""
        self.running = False
        self._seconds = seconds
        self._time = time
        self._ran_out = ran_out
        self._questions: dict[int, object] = {}
        self._left: dict[int, float] = {}
        """Each seat's seconds at the last update."""
        self._updated = time.monotonic()
        self._alarm: Alarm | None = None

    def left(self, seat: int) -> float | None:
        """Seconds left for the decision that a seat is making."""
        if seat not in self._left:
            return None
        spent = self._time.monotonic() - self._updated if self.running else 0
        return max(0, self._left[seat] - spent)

    def back(self, seat: int) -> None:
        if seat in self.away:
            self.away.remove(seat)
            self._questions.pop(seat, None)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def update(self, asked: Mapping[int, object], present: set[int], running: bool) -> set[int]:
        """Time each seat's current question, and return the seats for which a bot should play.

        It is `running` only while the table would take an answer. A game must not run away from
        its players: nobody is timed at an empty table, and unless someone is actively waiting, a
        bot makes only the decision that is overdue.
        """
        self.stop()
        if not (self._seconds and present):
            self._questions = {}
            self._left = {}
            self.running = False
            return set()
        self._left = {
            seat: (self.left(seat) or 0) if self._questions.get(seat) == turn else self._seconds
            for seat, turn in asked.items()
        }
        self._questions = dict(asked)
        self.running = running
        self._updated = self._time.monotonic()
        overdue = {seat for seat, left in self._left.items() if not left}
        self.away |= overdue
        if running and (coming := [left for left in self._left.values() if left]):
            self._alarm = self._time.call_later(min(coming), self._ran_out)
        return set(self.away) if present - self.away else overdue
