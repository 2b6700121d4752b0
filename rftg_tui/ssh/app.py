"""A visitor's app: the one from home, with a lobby in place of the menu and no files."""

from rftg_tui.club.games.listing import Listing
from rftg_tui.club.wording import call_words
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.ssh.greetings import greetings
from rftg_tui.ssh.screens.base import ClubApp
from rftg_tui.ssh.screens.lobby import LobbyScreen
from rftg_tui.ssh.screens.table import HostedGame
from rftg_tui.ssh.screens.waiting import WaitingScreen
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ssh.transport.session import Session
from rftg_tui.system.terminal import terminal_from
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.table import TableScreen


class VisitorApp(ClubApp):
    def __init__(self, session: Session, table: int | None) -> None:
        self.session = session
        self.club = session.club
        self.person = session.person
        self.drafts = {}
        self.visit: TableVisit | None = None
        self._at_table: HostedGame | WaitingScreen | None = None
        self._shown_as: tuple[bool, int | None] | None = None
        self._news_due = False
        super().__init__(
            lambda: self._first_place(table),
            session.settings,
            session.t.language,
            # Many clients send no locale, and nearly all of those show UTF-8.
            terminal_from(session.environment, unicode_by_default=True),
            store_settings=self._store,
        )
        self._first_language = language_of(Settings(), session.environment)

    async def run_visit(self) -> None:
        # These are called from other people's sessions, so the work is left for this app's turn.
        def ring(listing: Listing) -> None:
            self.call_later(self._ring, listing)

        def tell(news: Problem) -> None:
            self.call_later(self._hear, news)

        bell = (self.person.id, ring)
        self.club.lobby.bells.append(bell)
        self.session.visitor.tell = tell
        try:
            await self.run_in_session()
        finally:
            self.session.visitor.tell = None
            self.club.lobby.bells.remove(bell)
            if self.visit:
                self.visit.end(on_purpose=not self.session.ended.is_set())

    def _store(self, settings: Settings) -> None:
        try:
            if settings.name != self.person.nickname:
                self.club.rename(self.person, settings.name)
        finally:
            if settings.name != self.person.nickname:
                settings.name = self.person.nickname
                self.call_later(self.settings_changed)
            self.club.people.store_settings(self.person, settings)

    def _hear(self, news: Problem) -> None:
        # The host may have renamed this person.
        self.settings.name = self.person.nickname
        self.warn(news)
        self.redraw_screens()

    def _ring(self, listing: Listing) -> None:
        self.bell()
        if self.visit and self.visit.room.listing.id == listing.id:
            return
        if not listing.invites(self.person.id):
            self.called_to = listing.id
        self.tell(call_words(self.t, listing, self.person.id, self.club.now()))
        self.redraw_screens()

    def _move_to(self, table: int | None) -> None:
        if self.visit:
            self.visit.end(on_purpose=True)
        self.visit = None
        if table:
            self.visit = self.attempt(lambda: TableVisit(self.session, table, self._room_changed))
        if table == self.called_to:
            self.called_to = None

    def _place(self, typing: bool = False) -> BaseScreen[None]:
        """The screen for where this person is."""
        self._at_table = None
        if not (visit := self.visit):
            return LobbyScreen(typing)
        self._shown_as = (visit.room.live is not None, visit.seat)
        if not visit.room.live:
            self._at_table = WaitingScreen(visit, typing)
            return self._at_table
        self._at_table = game = HostedGame(self, visit, typing)
        return TableScreen(game, panel=game.chat)

    def _first_place(self, table: int | None) -> BaseScreen[None]:
        self._move_to(table)
        # The lobby shows these itself. At a table they must soon get out of the way.
        for greeting in greetings(self.session) if self.visit else ():
            self.call_later(self.tell, greeting)
        return self._place()

    def _show_place(self, typing: bool = False) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(self._place(typing))

    def go_to(self, table: int | None) -> None:
        self._move_to(table)
        self._show_place()

    def _room_changed(self) -> None:
        """Called in the middle of someone else's move, so the work is left for this app's turn."""
        if not self._news_due:
            self._news_due = True
            self.call_later(self._follow_room)

    def _follow_room(self) -> None:
        """Whoever is typing goes on typing on the next screen, so that no letter acts as a key."""
        self._news_due = False
        if not (self.visit and self._at_table):
            return
        room, typing = self.visit.room, self._at_table.typing
        if room.why_closed:
            self.warn(room.why_closed)
            if typing:
                self.drafts[None] = self.drafts.get(room.listing.id, "")
            self._move_to(None)
            self._show_place(typing)
        elif (room.live is not None, self.visit.seat) != self._shown_as:
            self._show_place(typing)
        else:
            self._at_table.room_changed()


async def run_app(session: Session, table: int | None) -> None:
    # On the terminal's own screen, a guest's code outlasts the session.
    for greeting in greetings(session):
        session.print(greeting)
    await VisitorApp(session, table).run_visit()
