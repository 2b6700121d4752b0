"""What people may do about tables: make, find, join and leave them."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from rftg_core.bots import Level
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.options import DEFAULT_CLOCK, TableOptions
from rftg_tui.club.games.room import Room
from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.host.limits import Limits
from rftg_tui.club.members import codes
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.presence import Presence
from rftg_tui.club.timekeeper import DAY, MINUTE
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.safe import shown

LISTED = 40
"""Of the open tables, and of the running ones."""
_QUICK_GAME: tuple[Level, ...] = ("normal", "normal")
_BOT_NAMES = ("Rigel", "Sirius", "Altair", "Deneb", "Mira")
_JUST_OPENED = 10 * MINUTE
_TO_ANSWER_A_CHALLENGE = 7 * DAY
_log = logging.getLogger(__name__)


def _name_bots(listing: Listing) -> None:
    """Give each bot a name that nobody else at the table has."""
    taken = {seat.name.casefold() for seat in listing.seats if not seat.bot}
    for seat in listing.seats:
        if seat.bot:
            names = filter(None, (seat.name, *_BOT_NAMES))
            seat.name = next(name for name in names if name.casefold() not in taken)
            taken.add(seat.name.casefold())


def _hide_if_alone(listing: Listing) -> None:
    if listing.full and len(listing.people) == 1 and not listing.stays_public:
        listing.invitation = listing.invitation or codes.new_invitation()


def has_terms(listing: Listing, seats: list[TableSeat], options: TableOptions) -> bool:
    """Whether a table is what someone asks for. Nobody is put into a rated game unasked."""
    same_bots = Counter(seat.bot for seat in listing.seats) == Counter(seat.bot for seat in seats)
    same_kind = (listing.rated, listing.hints) == (options.rated, options.hints)
    same_access = options.private in (None, bool(listing.invitation))
    return same_bots and same_kind and same_access and options.clock in (None, listing.clock)


class Lobby:
    def __init__(self, rooms: Rooms, presence: Presence, limits: Limits) -> None:
        self.rooms = rooms
        self.people = rooms.stores.people
        self.tables = rooms.stores.tables
        self.listeners = rooms.listeners
        self.bells: list[tuple[int, Callable[[Listing], None]]] = []
        """People, and what to call when they have a move or a challenge at a table."""
        self._stores = rooms.stores
        self._presence = presence
        self._limits = limits

    def room(self, table: int) -> Room:
        return self.rooms.get(table)

    def find(self, person: Person, wanted: str) -> Listing:
        """A table by its invitation code, or by its number if the person may see it."""
        number = wanted.strip().removeprefix("#")
        if listing := self.tables.with_invitation(codes.as_code(shown(wanted, 100))):
            self._check_welcome(person, listing)
            return listing
        if number.isascii() and number.isdigit() and len(number) < 12:
            listing = self.tables.get(int(number))
            if listing and listing.visible_to(person.id):
                self._check_welcome(person, listing)
                return listing
        raise Problem("club.refused.no_table", table=shown(wanted, 30))

    def _check_welcome(self, person: Person, listing: Listing) -> None:
        """Someone whom a player has muted can neither sit at that table nor watch it."""
        is_stranger = listing.unfinished and person.id not in listing.people
        if is_stranger and self.people.muting(person).intersection(listing.players):
            raise Problem("club.refused.not_welcome", table=listing.id)

    def calling(self, person: Person) -> list[Listing]:
        """The tables at which a person has a move or a challenge, or where others wait to start."""
        return [one for one in self.tables.unfinished_of(person.id) if self.calls(person, one)]

    def calls(self, person: Person, listing: Listing) -> bool:
        if listing.invites(person.id):
            return not self.people.has_muted(person.id, listing.owner)
        if listing.is_ready_for(person.id) and (room := self.rooms.loaded.get(listing.id)):
            return person.id in room.missing and len(room.missing) < len(listing.players)
        return listing.awaits(person.id)

    def resumable(self, person: Person) -> int | None:
        """The table at which the person's last connection was cut off, if it is still going."""
        listing = self.tables.get(self.people.last_table(person) or 0)
        if listing and listing.unfinished and listing.plays(person.id):
            with suppress(Problem):
                return self.room(listing.id).listing.id
        return None

    def _check_may_sit(self, person: Person, rated: bool) -> None:
        person.check_entered()
        if rated and person.is_guest:
            raise Problem("club.refused.rated_guest", name=person.nickname)
        mine = self.tables.unfinished_of(person.id)
        if sum(one.plays(person.id) and not one.fault for one in mine) >= self._limits.tables:
            raise Problem("club.refused.tables", n=self._limits.tables)

    def _check_may_invite(self, person: Person, other: int, name: str) -> None:
        """The refusal does not tell a mute from a ban."""
        self.people.check_not_silenced(person)
        if self.people.has_muted(person.id, other):
            raise Problem("club.refused.you_muted", name=name)
        if self.people.has_muted(other, person.id) or other in self._stores.bans.people():
            raise Problem("club.refused.cannot_invite", name=name)

    def create(self, person: Person, options: TableOptions, invited: Sequence[Person] = ()) -> Room:
        """A table with the person in its first seat, and the next ones kept for those invited."""
        options = options.with_room_for(len(invited))
        options.check()
        seats = [TableSeat(person.nickname, person.id), *(TableSeat(bot=b) for b in options.others)]
        for seat, other in zip([s for s in seats if not s.taken], invited, strict=False):
            seat.name = other.nickname
            seat.person = other.id
            seat.invited = True
        return self._open(person, seats, options)

    def _open(self, person: Person, seats: list[TableSeat], options: TableOptions) -> Room:
        invited = {seat.person: seat for seat in seats if seat.invited and seat.person}
        for other, seat in invited.items():
            self._check_may_invite(person, other, seat.name)
        earlier = self._challenge_between(person, seats)
        if earlier and has_terms(earlier, seats, options):
            return self.approach(person, str(earlier.id))
        self._check_may_sit(person, options.rated)
        if earlier:
            self.rooms.remove(earlier.id, Problem("club.table.replaced", table=earlier.id))
        clock = options.clock
        if clock is None:
            clock = DEFAULT_CLOCK if set(invited) <= self._presence.people() else DAY
        listing = Listing(
            id=self.rooms.new_id(),
            owner=person.id,
            status="open",
            invitation=codes.new_invitation() if options.private else None,
            clock=clock,
            hints=options.hints,
            rated=options.rated,
            stays_public=options.private is False,
            daily=options.daily,
            seats=seats,
        )
        for other, seat in invited.items():
            time_off = self._stores.holidays.seconds_left(other)
            seat.due = self._stores.now() + time_off + _TO_ANSWER_A_CHALLENGE
        _name_bots(listing)
        _hide_if_alone(listing)
        self.tables.store(listing, flush=False)
        _log.info("table %d is made by %s", listing.id, person.nickname)
        room = self.room(listing.id)
        try:
            room.start_if_full()
        except Problem:
            self.rooms.remove(listing.id)
            raise
        self.rooms.announce(list(invited), listing, "challenge")
        return room

    def _challenge_between(self, person: Person, seats: list[TableSeat]) -> Listing | None:
        """The table, yet to start, at which one of these people has challenged the others."""
        people = {seat.person for seat in seats} - {None}
        for listing in self.tables.unfinished_of(person.id) if len(people) > 1 else ():
            is_waiting = listing.status == "open" and not (listing.league or listing.fault)
            is_challenge = listing.full or any(seat.invited for seat in listing.seats)
            if is_waiting and is_challenge and set(listing.people) == people:
                return listing
        return None

    def challenge(self, person: Person, names: Sequence[str], options: TableOptions) -> Room:
        invited = {other.id: other for other in map(self.people.find, names)}
        for other in invited.values():
            if other.id == person.id:
                raise Problem("club.refused.challenge_self")
            if options.rated and other.is_guest:
                raise Problem("club.refused.rated_guest", name=other.nickname)
        if len(invited) < len(names):
            raise Problem("club.refused.challenge_twice")
        if options.private is None:
            options = replace(options, private=True)
        return self.create(person, options, list(invited.values()))

    def decline(self, person: Person, table: int) -> None:
        """The seat opens to others, unless nobody but the challenger is left to play."""
        room = self.room(table)
        number = room.listing.seat_of(person.id)
        if number is None or not room.listing.invites(person.id):
            raise Problem("club.refused.not_challenged", table=table)
        with room.amending() as listing:
            if len(listing.people) > 2 or listing.free_seats:
                listing.seats[number] = TableSeat()
            else:
                listing.end_early("declined", self._stores.now())
        why = Problem("club.news.declined_by", name=person.nickname, table=table)
        if listing.status == "declined":
            self._presence.send(why, set(listing.players) - set(room.present))
            self.rooms.unload(table, why)
            self.rooms.announce([listing.owner], listing, "declined")
        else:
            self._presence.send(why, listing.players)

    def drop_unanswered_challenges(self) -> None:
        for table in self.tables.with_challenges_due(self._stores.now()):
            with suppress(Problem):
                self._drop_challenge(self.room(table))

    def _drop_challenge(self, room: Room) -> None:
        """Its seats open to others, unless nobody but the challenger is left to play."""
        with room.amending() as listing:
            if len(listing.players) > 1 or listing.free_seats:
                listing.seats = [TableSeat() if seat.invited else seat for seat in listing.seats]
            else:
                listing.end_early("lapsed", self._stores.now())
        self.rooms.announce(listing.players, listing, "lapsed")
        if listing.status == "lapsed":
            self.rooms.unload(listing.id, Problem("club.table.lapsed", table=listing.id))

    def quick_game(
        self, person: Person, levels: Sequence[Level], private: bool | None = None
    ) -> Room:
        """A new game against bots, unless the person has such a game to finish."""
        for listing in self.tables.unfinished_of(person.id):
            bots = [seat.bot for seat in listing.seats[1:]]
            fits = private is None or private == bool(listing.invitation)
            if all(bots) and listing.plays(person.id) and list(levels) in ([], bots) and fits:
                with suppress(Problem):
                    return self.room(listing.id)
        return self.create(person, TableOptions(levels or _QUICK_GAME, 0, private))

    def play_now(self, person: Person) -> Room:
        """A seat at the live table that is likeliest to start soon, or else at a new one."""
        here = self._presence.people()
        muted = self.people.muted_by(person) | self.people.muting(person)
        live = [one for one in self.tables.public("open", LISTED) if one.is_live]
        fitting = [
            one
            for one in live
            if not muted.union([person.id]).intersection(one.people)
            and not (one.rated and person.is_guest)
            and (here & set(one.players) or self._stores.now() - one.changed < _JUST_OPENED)
            and (here >= set(one.players) or not one.rated)
        ]
        if fitting:
            best = min(fitting, key=lambda t: (not here >= set(t.players), len(t.free_seats), t.id))
            return self.approach(person, str(best.id))
        own = next((one for one in live if one.plays(person.id)), None)
        return self.room(own.id) if own else self.create(person, TableOptions())

    def join(self, person: Person, room: Room) -> None:
        if room.listing.plays(person.id):
            return
        free = room.listing.free_seats
        kept = room.listing.seat_of(person.id)
        if room.closed or room.listing.status != "open" or room.listing.full:
            raise Problem("club.refused.full")
        if kept is None and not free:
            raise Problem("club.refused.reserved")
        self._check_welcome(person, room.listing)
        self._check_may_sit(person, room.listing.rated)
        with room.amending() as listing:
            listing.seats[free[0] if kept is None else kept] = TableSeat(person.nickname, person.id)
            _name_bots(listing)

    def approach(self, person: Person, wanted: str) -> Room:
        """The table that a number or a code names, with a seat at it if one is free."""
        room = self.room(self.find(person, wanted).id)
        if room.listing.status == "open":
            self.join(person, room)
        return room

    def set_bots(
        self, person: Person, room: Room, seats: Sequence[int], level: Level | None
    ) -> None:
        """Put bots in seats that no person has taken, or with None open them again."""
        if room.listing.owner != person.id:
            raise Problem("club.refused.not_owner")
        if level and room.listing.rated:
            raise Problem("club.refused.rated_bots")
        taken = any(room.listing.seats[seat].playing for seat in seats)
        if room.closed or room.listing.status != "open" or taken:
            raise Problem("club.refused.seat_taken")
        with room.amending() as listing:
            for seat in seats:
                listing.seats[seat] = TableSeat(bot=level)
            _name_bots(listing)
            _hide_if_alone(listing)
        room.call_missing()

    def fill_with_bots(self, person: Person, room: Room, level: Level = "normal") -> None:
        empty = [number for number, seat in enumerate(room.listing.seats) if not seat.taken]
        self.set_bots(person, room, empty, level)

    def leave(self, person: Person, table: int) -> None:
        """Give up a seat, even at a table that is set aside."""
        try:
            room = self.room(table)
        except Problem:
            listing = self.tables.get(table)
            if not (listing and listing.fault and listing.unfinished):
                raise
            self.tables.abandon(table, person.id)
            self.rooms.unload(table)
        else:
            self.give_up(person, room)

    def give_up(self, person: Person, room: Room) -> None:
        """Leave a table that has not started, or resign from one that has."""
        listing = room.listing
        number = room.listing.seat_of(person.id)
        if number is None or room.closed or not listing.unfinished:
            return
        heirs = [other for other in listing.players if other != person.id]
        if listing.invites(person.id):
            self.decline(person, listing.id)
        elif listing.status == "playing":
            _log.info("%s resigns at table %d", person.nickname, listing.id)
            room.resign(number)
        elif not heirs:
            self.rooms.remove(listing.id)
        else:
            with room.amending() as listing:
                listing.seats[number] = TableSeat()
                if listing.owner == person.id:
                    listing.owner = heirs[0]

    def part(self, person: Person, muted: Person) -> None:
        """At each table that has yet to start, whichever of the two did not make it leaves."""
        for listing in self.tables.unfinished_of(person.id):
            if listing.status == "open" and muted.id in listing.people and not listing.league:
                if listing.owner == person.id and listing.invites(muted.id):
                    self._withdraw_challenge(self.room(listing.id), muted)
                else:
                    self.leave(muted if listing.owner == person.id else person, listing.id)

    def _withdraw_challenge(self, room: Room, other: Person) -> None:
        if len(room.listing.people) > 2 or room.listing.free_seats:
            with room.amending() as listing:
                listing.seats[listing.seat_of(other.id) or 0] = TableSeat()
        else:
            self.rooms.remove(room.listing.id)

    def withdraw(self, person: Person, only_challenges: bool) -> None:
        """From the tables that have yet to start, or only from the challenges that they sent."""
        for listing in self.tables.unfinished_of(person.id):
            challenges = listing.owner == person.id and any(s.invited for s in listing.seats)
            is_waiting = listing.status == "open" and not listing.league
            if is_waiting and (challenges or not only_challenges):
                self.leave(person, listing.id)

    def call_off(self, person: Person, room: Room, agree: bool = True) -> None:
        """A game ends with no result once all its players agree. One refusal cancels the offer."""
        number = room.seat_played_by(person.id)
        if number is None or room.closed or room.listing.status != "playing":
            raise Problem("club.refused.not_playing", table=room.listing.id)
        if room.listing.daily:
            raise Problem("daily.no_call_off")
        offered = bool(room.listing.calling_off)
        with room.amending() as listing:
            for index, seat in enumerate(listing.seats):
                seat.calls_off = agree and (seat.calls_off or index == number)
            if all(seat.calls_off for seat in listing.seats if seat.playing):
                listing.end_early("called_off", self._stores.now())
        others = [other for other in listing.players if other != person.id]
        if listing.status == "called_off":
            _log.info("table %d is called off", listing.id)
            self.rooms.announce(others, listing, "called_off")
            self.rooms.unload(listing.id, Problem("club.table.called_off", table=listing.id))
        elif agree and not offered:
            self.rooms.announce(others, listing, "call_off")
        elif offered and not agree:
            why = Message("club.news.plays_on", name=person.nickname, table=listing.id)
            self._presence.send(why, others)

    def rematch(self, person: Person, room: Room) -> Room:
        """The first to ask makes the table and invites the others, who accept by asking too."""
        old = room.listing
        if room.closed or old.status != "over" or person.id not in old.people:
            raise Problem("club.refused.no_rematch")
        offered = self.tables.get(old.rematch or 0)
        if (
            offered
            and offered.unfinished
            and (offered.status == "open" or offered.plays(person.id))
        ):
            return self.approach(person, offered.invitation or str(offered.id))
        seats = [
            TableSeat(seat.name, seat.person, seat.bot, seat.person not in (None, person.id))
            for seat in old.seats
        ]
        options = TableOptions((), old.clock, None, old.hints, old.rated)
        if old.invitation or old.stays_public:
            options = replace(options, private=bool(old.invitation))
        again = self._open(person, seats, options)
        with room.amending() as amended:
            amended.rematch = again.listing.id
        return again
