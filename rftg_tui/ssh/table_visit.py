"""One session's time at one table, be it on screens or in lines."""

from collections.abc import Callable

from rftg_tui.club.contests.ratings import Rating
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.club.wording import duration, minutes, time_left
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem, Translator


class TableVisit:
    def __init__(self, session: Session, table: int, changed: Callable[[], None]) -> None:
        self.person = session.person
        self._club = session.club
        self.room = self._club.lobby.room(table)
        self._changed = changed
        if self.seat is not None:
            self._club.people.set_last_table(self.person, table)
        self.room.enter(self.person.id)
        self.room.listeners.append(changed)
        self._told = self._facts()

    @property
    def seat(self) -> int | None:
        """None for a watcher, and for someone who has resigned."""
        return self.room.seat_played_by(self.person.id)

    @property
    def away(self) -> bool:
        return self.seat in self.room.clock.away and self.room.listing.status == "playing"

    @property
    def calling_off(self) -> list[str]:
        """The names of those who offer to call the game off."""
        return [seat.name for seat in self.room.listing.seats if seat.calls_off]

    @property
    def missing(self) -> list[str]:
        """The names of those for whom a full table waits before it starts."""
        return [seat.name for seat in self.room.listing.seats if seat.person in self.room.missing]

    @property
    def watchers(self) -> list[str]:
        """The names of the others who have this table on screen and no seat at it."""
        seated = {self.person.id, *self.room.listing.people}
        return [
            person.nickname
            for person in self._club.presence.here()
            if person.id in self.room.present and person.id not in seated
        ]

    def seconds_left(self) -> float | None:
        """Of this seat's time, or else of whoever has the least."""
        room = self.room
        if self.seat is not None and (own := room.seconds_left(self.seat)) is not None:
            return own
        seats = range(len(room.listing.seats))
        return min(filter(None, map(room.seconds_left, seats)), default=None)

    def clock_words(self, t: Translator, step: int = 1) -> str:
        """A live table's clock; at a slow one, how long it has waited and how long it will."""
        listing = self.room.listing
        if listing.is_live and (left := self.seconds_left()) is not None:
            return minutes(left // step * step)
        if listing.is_live and not self._waits_for_absent():
            return ""
        words = [time_left(t, listing, self.person.id, self._club.now())]
        if listing.deadline and (waited := self.room.waited()) >= MINUTE:
            words.insert(0, t("club.time.waited", time=duration(t, waited)))
        return " · ".join(filter(None, words))

    def _waits_for_absent(self) -> list[str]:
        """Those at a live rated table whose clock will start only when they come."""
        room = self.room
        return [
            seat.name
            for number, seat in enumerate(room.listing.seats)
            if room.listing.is_live and seat.awaited and not room.is_timed(number)
        ]

    def _facts(self) -> dict[object, Problem]:
        """What is worth telling when it becomes true."""
        listing, facts = self.room.listing, dict[object, Problem]()
        for number, seat in enumerate(listing.seats):
            if seat.person == self.person.id or listing.status == "over":
                continue
            if seat.resigned:
                key = "ssh.table.has_forfeited" if seat.forfeited else "ssh.table.has_resigned"
                facts["resigned", number] = Problem(key, name=seat.name)
            elif number in self.room.clock.away:
                facts["away", number] = Problem("ssh.table.is_away", name=seat.name)
        if self.seat is not None and not listing.awaits(self.person.id):
            for name in self._waits_for_absent():
                facts["absent", name] = Problem("ssh.table.is_absent", name=name)
        for name in self.missing:
            facts["missing", name] = Problem("ssh.waiting.missing", names=name)
        for name in self.watchers:
            facts["watching", name] = Problem("ssh.table.is_watching", name=name)
        if listing.rematch and self.person.id in listing.people:
            facts["rematch"] = Problem("ssh.table.rematch_offered", table=listing.rematch)
        return facts

    def news(self) -> list[Problem]:
        """What has happened to the other seats since this was last asked."""
        facts = self._facts()
        fresh = [words for fact, words in facts.items() if fact not in self._told]
        # A watcher who keeps coming and going is news only once.
        watchers = {f: w for f, w in self._told.items() if w.key == "ssh.table.is_watching"}
        self._told = watchers | facts
        return fresh

    def new_rating(self) -> Rating | None:
        """This person's rating, if this game was the last to change it."""
        ratings = self._club.ratings
        latest = list(ratings.changes(self.person.id))[-1:]
        return ratings.of(self.person.id) if latest == [self.room.listing.id] else None

    def play_forced_moves(self) -> None:
        """Once someone has left, nobody is there to confirm them."""
        if self.room.live and not self.room.closed:
            self.room.live.table.advance()

    def end(self, on_purpose: bool) -> None:
        """Someone who is cut off comes back to this table."""
        self.room.listeners.remove(self._changed)
        self.room.leave(self.person.id)
        if on_purpose and self.seat is not None:
            self._club.people.set_last_table(self.person, None)
