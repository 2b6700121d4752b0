"""The club as a whole: its parts, who comes in, the host's requests and the recurring chores."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from rftg_tui.club.contests.daily import Dailies
from rftg_tui.club.contests.league_roster import LeagueRoster
from rftg_tui.club.contests.leagues import League
from rftg_tui.club.games.listing import CALLS, Listing, News
from rftg_tui.club.games.lobby import Lobby
from rftg_tui.club.games.room import Room
from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.games.uptime import Uptime
from rftg_tui.club.host.acts import carry_out_acts
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.host.requests import HostRequest
from rftg_tui.club.listeners import call_each
from rftg_tui.club.members.bans import origin_of
from rftg_tui.club.members.entrance import Arrival, Entrance
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.presence import Presence
from rftg_tui.club.members.profiles import Profiles
from rftg_tui.club.members.studies import SHARED, StudyShelf
from rftg_tui.club.messages.chat import Chat
from rftg_tui.club.messages.news import ClubNews, club_news, table_news
from rftg_tui.club.messages.notices import Notices
from rftg_tui.club.storage.database import Database, StorageError, database_problem
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.storage.recovery import recover_games
from rftg_tui.club.stores import Stores
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.club.workers import Workers
from rftg_tui.game.study import Study
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Message, Problem

CHORE_SECONDS = 0.25
_GAMES_STUDIED = 5
_log = logging.getLogger(__name__)


class Club(Stores):
    def __init__(
        self,
        folder: DataFolder,
        config: ClubConfig,
        workers: Workers,
        time: Timekeeper | None = None,
    ) -> None:
        super().__init__(folder, Database(folder.path), time or Timekeeper())
        self.config = config
        self.workers = workers
        self._rooms = rooms = Rooms(self, workers, self._announce)
        self.presence = Presence(folder.sessions, self.time, lambda: call_each(rooms.listeners))
        self.entrance = Entrance(self)
        self.lobby = Lobby(rooms, self.presence, config.limits)
        self.chat = Chat(rooms, config.limits.chat_rate, self._pass_on_naming)
        self.profiles = Profiles(self.db, self.tables, self.ratings)
        self.dailies = Dailies(self.lobby, StudyShelf(self.db, SHARED))
        self.notices = Notices(self, config)
        self._league_roster = LeagueRoster(self)
        self._uptime = Uptime(rooms)
        self._last_request = 0
        self._tidied = 0.0
        self.is_private = False

    def start(self) -> None:
        """Bring the database, the saves and the deadlines into agreement, in a running loop."""
        self.folder.clear_drafts()
        self.presence.reserve()
        # It is made now, so that every backup has it.
        with suppress(OSError):
            self.folder.daily_secret()
        try:
            self._uptime.beat()
            self._league_roster.catch_up()
            recover_games(self)
            self._rooms.reopen()
            carry_out_acts(self._rooms)
        except StorageError as error:
            raise database_problem(self.db.path, error.cause) from error
        self.set_web_address("")
        self.db.stop_waiting_for_locks()
        self.do_chores()

    def close(self) -> None:
        self.notices.close()
        self._rooms.close()
        self._league_roster.update()
        self._uptime.beat(at_once=True)
        self.db.close()

    def set_address(self, address: str) -> None:
        self.address = address
        with suppress(StorageError):
            self.db.set_fact("address", address)

    def set_web_address(self, address: str) -> None:
        self.web_address = address
        with suppress(StorageError):
            self.db.set_fact("web_address", address)

    def study(self, person: Person) -> Study:
        def own_games() -> Iterator[tuple[Table, int]]:
            for listing in self.tables.finished_of(person.id, _GAMES_STUDIED):
                with suppress(Problem):
                    game = open_game(self.folder.save(listing.id)).table
                    if game.over and len(game.seats) == len(listing.seats):
                        yield game, listing.seat_of(person.id) or 0

        reviews = StudyShelf(self.db, SHARED)
        puzzles = StudyShelf(self.db, person.id)
        return Study(self.workers.reviews(person.id), reviews, puzzles, own_games)

    def identify(
        self, login: str, fingerprint: str | None, address: str, by_code: bool = False
    ) -> Arrival:
        arrival = self.entrance.identify(login, fingerprint, address, by_code)
        if arrival.linked:
            self._key_added(arrival.person, fingerprint)
        return arrival

    def _key_added(self, person: Person, fingerprint: str | None) -> None:
        self.person_changed(person.id)
        self.presence.send(Message("club.news.key_added", key=fingerprint), [person.id])

    def link(self, person: Person, fingerprint: str | None, code: str, address: str) -> Person:
        """Make one person of this login and of whoever made the code. Returns that person."""
        if fingerprint is None:
            raise Problem("club.refused.link_no_key")
        joined = self.keys.redeem(code, fingerprint, origin_of(address))
        self._key_added(joined, fingerprint)
        return joined

    def remove_key(self, person: Person, which: str) -> str:
        with self.db.writing():
            removed = self.keys.remove(person, which)
            is_invited = self.invitations.admit(person)
            if self.is_private and not is_invited and self.keys.are_all_linked(person):
                raise Problem("club.refused.listed_key")
        self.person_changed(person.id)
        return removed

    def rename(self, person: Person, name: str) -> None:
        self.people.check_not_silenced(person)
        self.people.rename(person, name)
        self.person_changed(person.id)

    def set_muted(self, person: Person, other: Person, muted: bool) -> None:
        if other.id == person.id:
            raise Problem("club.refused.mute_self")
        self.people.set_muted(person, other.id, muted)
        if muted:
            self.lobby.part(person, other)

    def person_changed(self, person: int) -> None:
        """Carry a new name or other keys to the sessions, and the tables and chat in memory."""
        for visitor in list(self.presence.visitors):
            known = visitor.person
            if known.id < 0:
                continue
            if known.is_guest or visitor.fingerprint is None:
                now = self.people.with_id(known.id)
            else:
                now = self.people.with_key(visitor.fingerprint)
            if now is None or now.id != known.id or now.is_guest != known.is_guest:
                visitor.end(Problem("club.news.keys_changed"))
                continue
            renamed = known.nickname != now.nickname
            known.nickname = now.nickname
            known.fingerprint = now.fingerprint
            if renamed and visitor.hear:
                visitor.hear(Message("club.news.renamed", name=now.nickname))
        self.ratings.forget()
        self._rooms.reload_people(person)
        self.chat.reload()
        self.presence.changed()

    def _announce(self, people: Sequence[int], listing: Listing, news: News) -> None:
        for person, ring in list(self.lobby.bells):
            if person in people and news in CALLS:
                ring(listing)
        for person in people:
            self._pass_on(person, listing, news)

    def _pass_on(self, person: int, listing: Listing, news: News) -> None:
        """Those at the table see most of this happen, and bells ring for moves and challenges."""
        room = self._rooms.loaded.get(listing.id)
        at_table = room is not None and person in room.present
        if not at_table or news == "move":
            self.notices.add(person, listing, news)
        shown_at_table = at_table and news in ("over", "called_off", "lapsed")
        if news not in (*CALLS, "declined") and not shown_at_table:
            self.presence.send(table_news(listing, person, news, self.now()), [person])

    def _pass_on_naming(self, person: int, author: Person, room: Room | None) -> None:
        if room is None:
            self._spread("named", author.nickname, [person])
        elif person not in room.present:
            self._spread("named_at", author.nickname, [person], room.listing.id)

    def _spread(
        self, news: ClubNews, about: str, people: list[int] | None = None, table: int | None = None
    ) -> None:
        """To these people or to everyone: at once if they are here, and otherwise as a notice."""
        self.presence.send(club_news(news, about, table), people)
        away = set(people or self.notices.subscribers()) - self.presence.people()
        self.notices.add_news(away, news, table, about)

    def do_chores(self) -> None:
        """To be called every `CHORE_SECONDS`. A chore that fails holds up none of the others."""
        chores: list[Callable[[], None]] = [
            self._obey_host,
            self._keep_deadlines,
            self._advance_league,
            self._league_roster.update,
            self._send_notices,
        ]
        for chore in chores:
            try:
                with suppress(StorageError):
                    chore()
            except Exception:
                _log.exception("a chore failed")

    def _keep_deadlines(self) -> None:
        if self._uptime.beat():
            self._rooms.store_summaries()
            self._rooms.deal_full_tables()
            self._rooms.ring_alarms()
            self.lobby.drop_unanswered_challenges()
            if self.now() - self._tidied > DAY:
                self._tidied = self.now()
                self.people.forget_old_guests()

    def _advance_league(self) -> None:
        if not self.is_paused and (league := self.leagues.advance(self._rooms.new_id)):
            self._rooms.deal_full_tables()
            if league.status == "over":
                self._tell_of_league(league)
                if league.pause and (following := self.leagues.current()):
                    self._tell_of_league(following)
            call_each(self._rooms.listeners)

    def _tell_of_league(self, league: League) -> None:
        if league.status == "signup":
            self._spread("league_open", league.name)
        elif league.status == "over" and league.round:
            winners = ", ".join(row.name for row in self.leagues.winners(league))
            self._spread("league_over", f"{league.name}\n{winners}")

    def _send_notices(self) -> None:
        for room in self._rooms.loaded.values() if self.notices.channels else ():
            for person in room.present:
                self.notices.seen(person, room.listing.id)
        self.notices.send_due(self.presence.people())

    def _obey_host(self) -> None:
        for request in self.requests.waiting():
            if request.id > self._last_request:
                self._carry_out(request)
                self._last_request = request.id
                _log.info("done for the host: %s %s", request.kind, request.target or "")
            self.requests.done(request)

    def _carry_out(self, request: HostRequest) -> None:
        match request.kind:
            case "remove_table":
                self._rooms.remove(request.target)
            case "enforce_bans":
                self._enforce_sanctions()
            case "announce":
                if self.announcement:
                    self._spread("announcement", self.announcement)
                self.chat.reload()
            case "refresh":
                self.person_changed(request.target)
            case "league":
                self._tell_of_league(self.leagues.numbered(str(request.target)))
                self.presence.changed()
            case "acts":
                carry_out_acts(self._rooms)
                self.chat.reload()
            case "disconnect":
                self._disconnect(request.target, Problem("club.refused.no_longer_admitted"))
            case "remove_person":
                if person := self.people.with_id(request.target):
                    self._remove(person)

    def _enforce_sanctions(self) -> None:
        for visitor in list(self.presence.visitors):
            if self.bans.keep_out(visitor.address, visitor.fingerprint, visitor.person):
                visitor.end(Problem("club.refused.banned"))
        banned = self.bans.people()
        for person in filter(None, map(self.people.with_id, banned | self.people.silenced())):
            self.lobby.withdraw(person, only_challenges=person.id not in banned)
        self.ratings.forget()

    def _disconnect(self, person: int, why: Problem) -> None:
        for visitor in list(self.presence.visitors):
            if visitor.person.id == person:
                visitor.end(why)

    def _remove(self, person: Person) -> None:
        self._disconnect(person.id, Problem("club.refused.removed"))
        league = self.leagues.current()
        if league and league.status != "over" and self.leagues.has(league, person):
            self.leagues.leave(person)
        for listing in self.tables.unfinished_of(person.id):
            self.lobby.leave(person, listing.id)
        self.people.set_last_table(person, None)
