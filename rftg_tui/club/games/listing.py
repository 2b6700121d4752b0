"""A table as the lobby knows it: who sits where, on what terms, and how far the game has got."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from rftg_core.bots import Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.club.timekeeper import DAY, HOUR

Status: TypeAlias = Literal[
    "open", "playing", "over", "called_off", "declined", "lapsed", "annulled"
]
ENDED_EARLY: Final = ("called_off", "declined", "lapsed", "annulled")
News: TypeAlias = Literal[
    "move",
    "challenge",
    "ready",
    "reminder",
    "stand_in",
    "forfeit",
    "declined",
    "lapsed",
    "call_off",
    "called_off",
    "over",
    "annulled",
    "corrected",
]
"""What a person may be told about one of their tables."""
CALLS: Final = ("move", "challenge", "ready")
"""The news for which a bell rings, since a table waits for the person."""
Moment: TypeAlias = Annotated[float, Meta(ge=0, le=1e11)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**7)]


class TableSeat(Struct):
    name: str = ""
    person: int | None = None
    bot: Level | None = None
    invited: bool = False
    """Kept for a person who has not yet accepted."""
    resigned: bool = False
    """Also after a forfeit."""
    awaited: bool = False
    score: int = 0
    rank: Count = 0
    forfeited: bool = False
    calls_off: bool = False
    """Has agreed to call the game off."""
    asked: int = -1
    """How many moves the seat had made when it was last asked for one."""
    since: Moment = 0
    """When that was."""
    due: Moment = 0
    """The deadline for that move, at a slow pace, or for answering a challenge."""
    alarm: Moment = 0
    """When the reminder is to go, and after that the deadline; 0 once the deadline is missed."""
    misses: Count = 0
    """In a row."""
    told: Count = 0
    """How far into the record the person has been told what a stand-in played for them."""
    left_in: Count = 0
    """The round in which the person resigned."""

    @property
    def taken(self) -> bool:
        return self.bot is not None or (self.person is not None and not self.invited)

    @property
    def playing(self) -> bool:
        """Whether a person sits here who has not resigned."""
        return self.person is not None and not self.invited and not self.resigned


class Listing(Struct):
    id: int
    owner: int
    status: Status
    invitation: str | None
    """A public table has none."""
    clock: Count
    """Seconds for a decision; 0 where there is no limit."""
    hints: bool
    round: Count = 0
    rematch: int | None = None
    changed: Moment = 0
    rated: bool = False
    stays_public: bool = False
    """Its maker asked that it be public even if only bots join."""
    league: int | None = None
    league_round: Count = 0
    started: Moment = 0
    ended: Moment = 0
    game: str | None = None
    """A hash of the seed, which tells this table's save from any other."""
    fault: str | None = None
    """Why the table is set aside, for the host."""
    corrected: bool = False
    """The host has given it other places than its save has."""
    daily: str | None = None
    """The date, if this is someone's attempt at the deal of that day."""
    seats: Annotated[list[TableSeat], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)] = []

    def seat_of(self, person: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.person == person), None)

    def plays(self, person: int) -> bool:
        return any(seat.person == person and seat.playing for seat in self.seats)

    def awaits(self, person: int) -> bool:
        return not self.fault and any(s.person == person and s.awaited for s in self.seats)

    def invites(self, person: int) -> bool:
        is_open = self.status == "open" and not self.fault
        return is_open and any(seat.person == person and seat.invited for seat in self.seats)

    def is_ready_for(self, person: int) -> bool:
        """Whether the person's table is full, and has yet to start."""
        return self.status == "open" and self.full and self.plays(person) and not self.fault

    def call_for(self, person: int) -> News:
        """What this table would want of the person."""
        if self.invites(person):
            return "challenge"
        return "ready" if self.status == "open" else "move"

    def end_early(self, status: Status, moment: float) -> None:
        self.status = status
        self.ended = moment
        for seat in self.seats:
            seat.awaited = False

    def visible_to(self, person: int) -> bool:
        return self.invitation is None or person in self.people

    @property
    def people(self) -> list[int]:
        return [seat.person for seat in self.seats if seat.person is not None]

    @property
    def players(self) -> list[int]:
        """The people who have sat down and have not resigned."""
        return [seat.person for seat in self.seats if seat.person is not None and seat.playing]

    @property
    def free_seats(self) -> list[int]:
        """Those that are neither taken nor reserved."""
        return [n for n, seat in enumerate(self.seats) if seat.person is None and not seat.bot]

    @property
    def calling_off(self) -> list[str]:
        """The names of those who offer to call the game off."""
        return [seat.name for seat in self.seats if seat.calls_off]

    @property
    def full(self) -> bool:
        return all(seat.taken for seat in self.seats)

    @property
    def unfinished(self) -> bool:
        return self.status in ("open", "playing")

    @property
    def is_live(self) -> bool:
        return 0 < self.clock < HOUR

    @property
    def deadline(self) -> int:
        """Seconds for a decision, whether or not anyone is at the table; 0 if it can wait."""
        if not self.is_live:
            return self.clock
        # At a rated table the live clock waits for each player to come, but not for ever.
        return DAY if self.rated else 0
