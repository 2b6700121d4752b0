"""A visit's time at one table."""

from collections.abc import Callable
from functools import partial

from rftg_tui.club.club import Club
from rftg_tui.club.games.room import Room
from rftg_tui.club.members.people import Person
from rftg_tui.session.club_views import ChatView, ClockView, ClubTableView, Rating
from rftg_tui.session.sitting import Sitting
from rftg_tui.session.viewer import Viewer
from rftg_tui.text.catalogue import Message, Problem, Translator
from rftg_tui.text.moves import describe_move
from rftg_tui.text.times import when

_MISSED_MOVES_TOLD = 12


def _facts(table: ClubTableView) -> dict[tuple[str, object], Message]:
    """What is worth telling when it becomes true."""
    listing = table.listing
    facts: dict[tuple[str, object], Message] = {}
    for number, seat in enumerate(listing.seats):
        if seat.person == table.person or listing.status == "over":
            continue
        if seat.resigned:
            key = "visit.table.has_forfeited" if seat.forfeited else "visit.table.has_resigned"
            facts["resigned", number] = Message(key, name=seat.name)
        elif number in table.out_of_time:
            facts["away", number] = Message("visit.table.is_away", name=seat.name)
    if table.seat is not None and not listing.awaits(table.person):
        for name in table.untimed:
            facts["absent", name] = Message("visit.table.is_absent", name=name)
    for name in table.missing:
        facts["missing", name] = Message("visit.waiting.missing", names=name)
    for name in table.watchers:
        facts["watching", name] = Message("visit.table.is_watching", name=name)
    for name, ends in table.holidays.items():
        facts["holiday", (name, ends)] = Message("club.holiday.of", name=name, until=when(ends))
    if listing.rematch and table.person in listing.people:
        facts["rematch", None] = Message("visit.table.rematch_offered", table=listing.rematch)
    return facts


def sitting_at(club: Club, person: Person, room: Room, seats: list[int]) -> Sitting:
    assert room.live
    return Sitting(
        room.live,
        seats,
        hints=room.hints_allowed,
        executor=club.workers.hints(person.id),
        study=partial(club.study, person),
    )


class TableVisit:
    def __init__(
        self, club: Club, person: Person, viewer: Viewer, table: int, changed: Callable[[], None]
    ) -> None:
        self.id = table
        self._club = club
        self._person = person
        self._viewer = viewer
        self._changed = changed
        self._room = club.lobby.room(table)
        self._view: ClubTableView | None = None
        if self._room.listing.plays(person.id):
            club.people.set_last_table(person, table)
        self._room.enter(person.id)
        self._room.listeners.append(self._room_changed)
        self._told = set(_facts(self.view))
        self._plan_offered = 0

    def _room_changed(self) -> None:
        self._view = None
        self._changed()

    @property
    def view(self) -> ClubTableView:
        """As of the last change. For the time, ask `clock`."""
        if self._view is None:
            self._view = self._viewer.table(self._room)
        return self._view

    def clock(self) -> ClockView:
        return self._viewer.clock(self._room)

    def chat(self, marks_read: bool = True) -> ChatView:
        return self._viewer.chat(self._room, marks_read)

    def sit(self) -> Sitting:
        """At the game, which must have started."""
        seat = self.view.seat
        return sitting_at(self._club, self._person, self._room, [] if seat is None else [seat])

    @property
    def why_closed(self) -> Problem | None:
        return self._room.why_closed

    def take_news(self) -> list[Message]:
        """What has happened to the other seats since this was last asked."""
        facts = _facts(self.view)
        fresh = [message for fact, message in facts.items() if fact not in self._told]
        # A watcher who keeps coming and going is news only once.
        self._told = {fact for fact in self._told if fact[0] == "watching"} | set(facts)
        return fresh

    def wants_plan(self) -> bool:
        """Once a round: when the player has assigned, has no plan and waits for the others."""
        view = self.view
        live = self._room.live
        if not (live and view.invites_plan) or view.has_plan or view.listing.awaits(view.person):
            return False
        is_new = live.table.state.step == "assign" and self._plan_offered != view.listing.round
        if is_new:
            self._plan_offered = view.listing.round
        return is_new

    def take_seat_back(self) -> None:
        self._room.take_seat_back(self._person.id)

    def take_missed(self, t: Translator) -> list[str]:
        """A heading, and a line for each move of a stand-in that has not been told yet."""
        indexes = self._room.take_missed(self._person.id)
        if not (indexes and self._room.live):
            return []
        lines = [t("club.missed.heading", n=len(indexes))]
        if len(indexes) > _MISSED_MOVES_TOLD:
            lines.append(t("club.missed.earlier", n=len(indexes) - _MISSED_MOVES_TOLD))
        for index in indexes[-_MISSED_MOVES_TOLD:]:
            entry = self._room.live.table.record.entries[index]
            key = "club.missed.setup" if entry.step == "setup" else "club.missed.move"
            lines.append(t(key, round=entry.round, move=describe_move(t, entry.move)))
        return lines

    def new_rating(self) -> Rating | None:
        """This person's rating, if this game was the last to change it."""
        ratings = self._club.ratings
        latest = list(ratings.changes(self._person.id))[-1:]
        return ratings.of(self._person.id) if latest == [self.id] else None

    def play_forced_moves(self) -> None:
        """Once someone has left, nobody is there to confirm them."""
        if self._room.live and not self._room.closed:
            self._room.live.table.advance()

    def end(self, on_purpose: bool) -> None:
        self._room.listeners.remove(self._room_changed)
        self._room.leave(self._person.id)
        if on_purpose and self._room.listing.plays(self._person.id):
            self._club.people.set_last_table(self._person, None)
