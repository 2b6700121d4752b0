"""Builds the views of a club for one person. All that is hidden from them is left out here."""

from collections.abc import Iterable
from contextlib import suppress

from rftg_tui.club.club import Club
from rftg_tui.club.contests.leagues import Leagues
from rftg_tui.club.contests.ratings import Rating
from rftg_tui.club.games.listing import Listing, Status
from rftg_tui.club.games.lobby import LISTED
from rftg_tui.club.games.room import Room
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.profiles import PlayerRecord, ProfileGame
from rftg_tui.club.messages.news import call_to
from rftg_tui.session import club_views as views
from rftg_tui.session.club_views import shown_listing, shown_listings
from rftg_tui.text.catalogue import Message, Problem

_FINISHED_LISTED = 5
_LEADERS_LISTED = 20
_OFFERED = 60


def leagues_view(leagues: Leagues) -> views.LeaguesView:
    return views.LeaguesView(
        [(league, [row.name for row in leagues.winners(league)]) for league in leagues.all()]
    )


def league_view(
    leagues: Leagues, now: float, person: Person | None = None, number: int | None = None
) -> views.LeagueView:
    league = leagues.current() if number is None else leagues.numbered(str(number))
    if league is None:
        return views.LeagueView(None, [], [], entered=False, now=now)
    return views.LeagueView(
        league,
        leagues.standings(league),
        shown_listings(leagues.tables(league)),
        entered=leagues.has(league, person) if person else None,
        now=now,
    )


class Viewer:
    def __init__(self, club: Club, person: Person, fingerprint: str | None = None) -> None:
        self._club = club
        self._person = person
        self._fingerprint = fingerprint
        self._tables = club.tables
        self._notebooks = club.notebooks
        self._holidays = club.holidays

    def now(self) -> float:
        return self._club.now()

    def me(self) -> views.Member:
        return _member(self._person)

    def about(self) -> views.AboutView:
        club = self._club
        return views.AboutView(
            name=club.config.name,
            welcome=club.config.welcome.splitlines(),
            announcement=club.announcement,
            league=club.leagues.current(),
            now=self.now(),
            is_paused=club.is_paused,
        )

    def calls(self) -> list[Message]:
        """What the tables that wait for this person want."""
        calling = self._club.lobby.calling(self._person)
        return [call_to(listing, self._person.id, self.now()) for listing in calling]

    def lobby(self) -> views.LobbyView:
        me = self._person.id
        mine = self._tables.unfinished_of(me)
        calling = [one for one in mine if self._club.lobby.calls(self._person, one)]
        mine.sort(key=lambda listing: listing not in calling)
        open_tables = [one for one in self._public("open") if me not in one.people]
        playing = [one for one in self._public("playing") if me not in one.people]
        return views.LobbyView(
            about=self.about(),
            mine=shown_listings(mine),
            due=len(calling),
            open=shown_listings(open_tables),
            playing=shown_listings(playing),
            finished=shown_listings(self._tables.public("over", _FINISHED_LISTED)),
            here=self._here(),
            leaders=self._club.ratings.leaderboard()[:_LEADERS_LISTED],
            rating=self._club.ratings.of(me),
            ratings=self._ratings_at([*mine, *open_tables]),
            unread=self.unread(mine),
            holiday_ends=self._holidays.ends(me),
        )

    def _public(self, status: Status) -> list[Listing]:
        """Without the tables of those who have muted this person."""
        me = self._person.id
        muting = self._club.people.muting(self._person)
        return [
            listing
            for listing in self._tables.public(status, LISTED)
            if not muting or me in listing.people or muting.isdisjoint(listing.players)
        ]

    def unread(self, listings: Iterable[Listing]) -> dict[int, int]:
        return self._notebooks.unread(self._person.id, [listing.id for listing in listings])

    def _ratings_at(self, listings: Iterable[Listing]) -> dict[int, Rating]:
        people = (person for one in listings if one.status == "open" for person in one.people)
        return {one.person: one for one in map(self._club.ratings.of, people) if one}

    def _here(self) -> list[views.Here]:
        doing: dict[int, views.Activity] = {}
        for listing in self._tables.public("open", LISTED):
            doing.update(dict.fromkeys(listing.players, "waiting"))
        for room in self._club.lobby.rooms.loaded.values():
            for person in room.present:
                if room.listing.status == "open":
                    doing[person] = "waiting"
                else:
                    doing[person] = "playing" if room.listing.plays(person) else "watching"
        doing[self._person.id] = "you"
        here = [
            views.Here(
                one.id, one.nickname, doing.get(one.id, "guest" if one.is_guest else "lobby")
            )
            for one in self._club.presence.here()
        ]
        return sorted(here, key=lambda one: (one.activity != "you", one.activity != "waiting"))

    def public_tables(self) -> views.TablesView:
        listings = [*self._public("open"), *self._public("playing")]
        here = [person.nickname for person in self._club.presence.here()]
        return views.TablesView(self._person.id, shown_listings(listings), self.now(), here)

    def games(self) -> views.TablesView:
        me = self._person.id
        listings = [*self._tables.unfinished_of(me), *self._tables.ended_of(me)]
        return views.TablesView(
            me, shown_listings(listings), self.now(), None, self.unread(listings)
        )

    def listing(self, table: int) -> Listing:
        """A table that this person may see. Opening it finds out whether it is set aside."""
        self._club.lobby.find(self._person, str(table))
        with suppress(Problem):
            self._club.lobby.room(table)
        return shown_listing(self._club.lobby.find(self._person, str(table)))

    def table(self, room: Room) -> views.ClubTableView:
        listing = room.listing
        watchers = set(room.present) - {self._person.id, *listing.people}
        here = self._club.presence.here() if watchers else []
        seat = room.seat_played_by(self._person.id)
        timed = [one for one in listing.seats if one.playing and listing.deadline]
        holidays = {one.name: self._holidays.ends(one.person or 0) for one in timed}
        return views.ClubTableView(
            listing=shown_listing(listing),
            person=self._person.id,
            seat=seat,
            started=room.live is not None,
            present=frozenset(room.present),
            out_of_time=frozenset(room.clock.away),
            missing=[seat.name for seat in listing.seats if seat.person in room.missing],
            untimed=[
                seat.name
                for number, seat in enumerate(listing.seats)
                if listing.is_live and seat.awaited and not room.is_timed(number)
            ],
            watchers=[person.nickname for person in here if person.id in watchers],
            unwritable=room.unwritable,
            ratings=self._ratings_at([listing]),
            clock=self.clock(room),
            is_paused=bool(listing.deadline) and self._club.is_paused,
            holidays={name: ends for name, ends in holidays.items() if ends},
            note=self._notebooks.note(listing.id, self._person.id),
            has_plan=seat is not None and room.plan_of(seat) is not None,
        )

    def clock(self, room: Room) -> views.ClockView:
        seat = room.seat_played_by(self._person.id)
        left = None if seat is None else room.seconds_left(seat)
        if left is None:
            others = map(room.seconds_left, range(len(room.listing.seats)))
            left = min(filter(None, others), default=None)
        return views.ClockView(left, room.waited(), self.now())

    def chat(self, room: Room | None = None, marks_read: bool = True) -> views.ChatView:
        chat = self._club.chat
        last_id = max((one.id for one in chat.open_to(self._person, room)), default=0)
        if room and marks_read and self._person.id in room.listing.people:
            self._notebooks.mark_heard(room.listing.id, self._person.id, last_id)
        return views.ChatView(chat.heard_by(self._person, room), last_id, self.now())

    def whom_to_mute(self, near: Iterable[int]) -> dict[str, bool]:
        """The names of these people and of all who are muted, and whether each is."""
        people = self._club.people
        muted = people.muted_by(self._person)
        found = map(people.with_id, dict.fromkeys([*near, *muted]))
        return {one.nickname: one.id in muted for one in found if one and one.id != self._person.id}

    def ratings(self) -> views.RatingsView:
        return views.RatingsView(self._person.id, self._club.ratings.leaderboard())

    def records(self) -> list[PlayerRecord]:
        return self._club.profiles.records()

    def profile(self, name: str) -> views.ProfileView:
        club = self._club
        person = club.people.find(name) if name else self._person
        profile = club.profiles.of(self._person, person)
        return views.ProfileView(
            member=_member(person),
            is_here=person.id in club.presence.people(),
            is_muted=club.people.has_muted(self._person.id, person.id),
            rating=profile.rating,
            record=profile.record,
            games=[ProfileGame(shown_listing(one.listing), one.change) for one in profile.games],
            rivals=profile.rivals,
            titles=[league.name for league in club.leagues.titles(person.id)],
            holiday_ends=self._holidays.ends(person.id),
        )

    def league(self, number: int | None = None) -> views.LeagueView:
        return league_view(self._club.leagues, self.now(), self._person, number)

    def leagues(self) -> views.LeaguesView:
        return leagues_view(self._club.leagues)

    def whom_to_challenge(self) -> list[views.Here]:
        """Those who are here, and then those who came last."""
        club = self._club
        left_out = {self._person.id, *club.bans.people(), *club.people.muted_by(self._person)}
        here = club.presence.people()
        people = {one.id: one for one in club.presence.here() + club.people.lately_seen(_OFFERED)}
        return [
            views.Here(one.id, one.nickname, "lobby" if one.id in here else "away")
            for one in people.values()
            if one.id > 0 and one.id not in left_out
        ][:_OFFERED]

    def keys(self) -> views.KeysView:
        return views.KeysView(self._club.keys.of(self._person), self._fingerprint)

    def notices(self) -> views.NoticesView:
        notices = self._club.notices
        channels: dict[str, str | Message] = {
            name: channel.about or Message(f"club.notify.form.{channel.form}")
            for name, channel in notices.channels.items()
        }
        return views.NoticesView(channels, notices.address_of(self._person))


def _member(person: Person) -> views.Member:
    return views.Member(person.id, person.nickname, person.is_guest)
