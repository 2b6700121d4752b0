"""One person's stay at a club, through any door: what they do, see and are told."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from string import digits

from msgspec import Struct

from rftg_tui.club.club import Club
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.host.address import as_user
from rftg_tui.club.members.codes import is_club_invitation
from rftg_tui.club.members.people import tidy
from rftg_tui.club.messages.news import call_to
from rftg_tui.session import commands
from rftg_tui.session.caller import Caller
from rftg_tui.session.club_settings import ClubSettings
from rftg_tui.session.commands.command import (
    Command,
    Confirmation,
    Outcome,
    Place,
    Report,
    Request,
    StartAgain,
    usage,
)
from rftg_tui.session.practice import Practice
from rftg_tui.session.replay import Replay
from rftg_tui.session.table_visit import TableVisit, sitting_at
from rftg_tui.session.viewer import Viewer
from rftg_tui.text.answers import is_yes
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.text.safe import shown

_NEWS_KEPT = 50
_LOOK_AGAIN_SECONDS = 2


class News(Struct, frozen=True):
    message: Message | None
    """None if the table on screen shows it."""
    rings: bool = False
    leads_to: int | None = None
    """Another table, at which the person is wanted."""


class Visit:
    """`end` is how the club sends this person away."""

    def __init__(
        self,
        club: Club,
        caller: Caller,
        environment: Mapping[str, str],
        end: Callable[[Problem], None],
    ) -> None:
        self._club = club
        self._caller = caller
        login = caller.guest_code or caller.name
        self._arrival = club.identify(login, caller.fingerprint, caller.address, caller.by_code)
        caller.by_code = False
        caller.guest_code = self._arrival.guest_code
        self.guest_code = self._arrival.guest_code
        self.is_unsaved = self._arrival.unsaved
        self._person = self._arrival.person
        self.settings = ClubSettings(club, self._person, environment)
        self.view = Viewer(club, self._person, caller.fingerprint)
        self.table: TableVisit | None = None
        self.starts_again = False
        """The caller has entered a guest's code, and is to come in again as that guest."""
        self.on_news: Callable[[], object] | None = None
        """Called in the middle of someone else's doing, when there is news to take."""
        self._news: deque[News] = deque(maxlen=_NEWS_KEPT)
        self._presence = club.presence.arrive(self._person, caller.address, caller.fingerprint, end)
        self._presence.hear = self._hear
        club.lobby.bells.append((self._person.id, self._ring))

    def close(self, on_purpose: bool = True) -> None:
        self.leave_table(on_purpose)
        self._club.lobby.bells.remove((self._person.id, self._ring))
        self._club.presence.depart(self._presence)

    @property
    def crowd(self) -> int:
        """How many visits the club has."""
        return len(self._club.presence.visitors)

    def namesake(self) -> str | None:
        """Who holds the login name, while this person goes by that name with a number."""
        wanted = tidy(self._caller.name)
        name = self._person.nickname
        if name[-1:].isdigit() and wanted.casefold().startswith(name.rstrip(digits).casefold()):
            holder = self._club.people.named(wanted)
            if holder and holder.id != self._person.id:
                return holder.nickname
        return None

    def greeting(self) -> Message | None:
        """A new guest's code, or why the nickname is not the login name."""
        name = self._person.nickname
        if other := self.namesake():
            return Message("visit.namesake", name=name, other=other)
        if self._arrival.linked:
            return Message("visit.device_linked", name=name)
        if not self._arrival.is_new:
            return None
        if self.is_unsaved:
            return Message("visit.unsaved")
        if self.guest_code:
            return Message("visit.welcome_guest", name=name, code=self.guest_code)
        if is_club_invitation(self._caller.name):
            return Message("visit.invited", name=name)
        return None if name == self._caller.name else Message("visit.renamed", name=name)

    def way_back(self) -> Message | None:
        """For a guest who leaves, unless they have come that very way."""
        code = self.guest_code
        if code is None or self._caller.name.strip().lower() == code:
            return None
        return Message(
            "visit.way_back", name=self._person.nickname, at=as_user(self._club.address, code)
        )

    def command_names(self) -> list[str]:
        return [command.name for command in commands.ALL if command.is_for(self._person)]

    async def run(self, word: str, *words: str, typed: bool = False) -> Outcome:
        """Carry out a command, or raise why not. Few that were `typed` need confirming."""
        command = commands.BY_WORD.get(word.lower())
        if command is None:
            raise Problem("commands.unknown", word=shown(word, 30))
        command.check_allowed(self._person)
        outcome = await command.run(self._request(command, words, typed))
        if isinstance(outcome, StartAgain):
            self.starts_again = True
        return outcome

    async def run_typed(self, *words: str) -> Place | Report:
        """A command that needs confirming is refused, with the words that confirm it."""
        outcome = await self.run(*words, typed=True)
        if isinstance(outcome, Confirmation):
            command = shown(" ".join(words))
            raise Problem("commands.confirm", question=outcome.question, command=command)
        return outcome

    def _request(self, command: Command, words: Sequence[str], typed: bool) -> Request:
        said_yes = bool(command.takes_yes and words and is_yes(words[-1]))
        if said_yes:
            words = words[:-1]
        table = self._club.tables.get(self.table.id) if self.table else None
        is_text = command.takes_text and table and words and not words[0].startswith("#")
        if command.takes_table and words and not is_text:
            try:
                table = self._club.lobby.find(self._person, words[0])
                words = words[1:]
            except Problem:
                if words[0].removeprefix("#").isdigit() or not command.most_words:
                    raise
        if not command.least_words <= len(words) <= command.most_words:
            raise usage(command.name)
        return Request(
            name=command.name,
            words=list(words),
            table=table,
            said_yes=said_yes,
            may_be_slip=not (typed or said_yes),
            club=self._club,
            person=self._person,
            caller=self._caller,
            is_new=self._arrival.is_new,
            settings=self.settings,
            view=self.view,
        )

    def unfinished_table(self) -> int | None:
        """Where the person's last connection was cut off, if that game is still going."""
        return self._club.lobby.resumable(self._person)

    def go_to(self, table: int, changed: Callable[[], None]) -> TableVisit:
        """For a table that a command has led to. `changed` is called whenever it does."""
        self.leave_table()
        self.table = TableVisit(self._club, self._person, self.view, table, changed)
        return self.table

    def leave_table(self, on_purpose: bool = True) -> None:
        """The seat is kept. Someone who is cut off comes back to this table."""
        if self.table:
            self.table.end(on_purpose)
            self.table = None

    def practice(self) -> Practice:
        return Practice(self._club.study(self._person))

    def finished_game(self, table: int) -> tuple[Replay, int]:
        """For a table that `review` has led to: its game, and this person's seat in it."""
        room = self._club.lobby.room(table)
        seat = room.listing.seat_of(self._person.id) or 0
        return sitting_at(self._club, self._person, room, [seat]).replay(), seat

    @contextmanager
    def watching_lobby(self, changed: Callable[[], None]) -> Iterator[None]:
        self._club.lobby.listeners.append(changed)
        try:
            yield
        finally:
            self._club.lobby.listeners.remove(changed)

    @property
    def lobbies(self) -> int:
        """How many visits are watching the lobby."""
        return len(self._club.lobby.listeners)

    def take_news(self) -> list[News]:
        """What has happened since this was last asked."""
        news = list(self._news)
        self._news.clear()
        return news

    def _add_news(self, news: News) -> None:
        self._news.append(news)
        if self.on_news:
            self.on_news()

    def _hear(self, message: Message) -> None:
        self.settings.follow_nickname()
        self._add_news(News(message))

    def _ring(self, listing: Listing) -> None:
        if self.table and self.table.id == listing.id:
            self._add_news(News(None, rings=True))
            return
        message = call_to(listing, self._person.id, self._club.now())
        leads_to = None if listing.invites(self._person.id) else listing.id
        self._add_news(News(message, rings=True, leads_to=leads_to))

    async def until_called(self) -> list[Message]:
        """Wait until a table wants this person, who meanwhile does not count as being here."""
        self._person.check_entered()
        if self._arrival.is_new and self._person.is_guest:
            raise Problem("commands.new_guest")
        self._presence.in_background = True
        self._club.presence.changed()
        rung = asyncio.Event()
        self.on_news = rung.set
        while not (calls := self.view.calls()):
            rung.clear()
            # No bell rings for a move that follows at once on the person's own.
            with suppress(TimeoutError):
                await asyncio.wait_for(rung.wait(), _LOOK_AGAIN_SECONDS)
        return calls
