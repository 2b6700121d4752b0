"""Days on which one person's slow clocks stand still."""

from datetime import datetime
from math import ceil

from rftg_tui.club.games.tables import Tables
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.text.catalogue import Problem


class Holidays:
    def __init__(self, database: Database, tables: Tables, time: Timekeeper) -> None:
        self._db = database
        self._tables = tables
        self._time = time

    def ends(self, person: int) -> float:
        """0 for someone who is not on holiday."""
        query = "SELECT max(CAST(ends AS REAL)) FROM holidays WHERE person = ? AND ends > ?"
        return float(self._db.value(query, person, self._time.now()) or 0)

    def seconds_left(self, person: int) -> float:
        return max(0, self.ends(person) - self._time.now())

    def days_taken(self, person: int) -> int:
        """By the holidays that began in this calendar year. A day that was begun counts whole."""
        new_year = datetime(datetime.fromtimestamp(self._time.now()).year, 1, 1).timestamp()
        query = (
            "SELECT CAST(ends - starts AS INTEGER) FROM holidays WHERE person = ? AND starts >= ?"
        )
        return sum(ceil(seconds / DAY) for seconds in self._db.column(query, person, new_year))

    def change(self, person: int, days: int, days_a_year: int) -> float:
        """Make the holiday end so many days from now. Returns how far the deadlines have moved."""
        now = self._time.now()
        with self._db.writing():
            shift = days * DAY - self.seconds_left(person)
            end_now = "UPDATE holidays SET ends = ?2 WHERE person = ?1 AND ends > ?2"
            self._db.rows(end_now, person, now)
            left = max(0, days_a_year - self.days_taken(person))
            if days > left:
                raise Problem("club.holiday.too_long", n=left)
            if days:
                self._db.insert("holidays", person=person, starts=now, ends=now + days * DAY)
            self._tables.postpone_deadlines(shift, person)
        return shift
