"""A visitor's app: the one from home, with a lobby in place of the menu and no files."""

from rftg_tui.club.listing import Listing
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.ssh.screens.base import ClubApp, ServerScreen
from rftg_tui.ssh.screens.chat import ChatScreen
from rftg_tui.ssh.screens.lobby import LobbyScreen
from rftg_tui.ssh.screens.table import HostedTableScreen
from rftg_tui.ssh.screens.waiting import WaitingScreen
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ssh.transport.session import Session
from rftg_tui.system.terminal import terminal_from
from rftg_tui.text.catalogue import Problem


class VisitorApp(ClubApp):
    def __init__(self, session: Session, table: int | None) -> None:
        self.session = session
        self.lobby = session.lobby
        self.person = session.person
        self.visit: TableVisit | None = None
        self._shown_as: tuple[bool, int | None] | None = None
        self._news_due = False
        super().__init__(
            lambda: self._first_place(table),
            session.settings,
            session.t.language,
            # Many clients send no locale, and nearly all of those show UTF-8.
            terminal_from(session.environment, unicode_by_default=True),
            store_settings=self._store,
            notices=session.greetings(),
        )
        self._first_language = language_of(Settings(), session.environment)

    async def run_visit(self) -> None:
        bell = (self.person.id, self._your_move)
        self.lobby.bells.append(bell)
        try:
            await self.run_in_session()
        finally:
            self.lobby.bells.remove(bell)
            if self.visit:
                self.visit.end(on_purpose=not self.session.ended.is_set())

    def _store(self, settings: Settings) -> None:
        try:
            if settings.name != self.person.nickname:
                self.session.club.rename(self.person, settings.name)
        finally:
            if settings.name != self.person.nickname:
                settings.name = self.person.nickname
                self.call_later(self.settings_changed)
            self.lobby.people.store_settings(self.person, settings)

    def _your_move(self, listing: Listing) -> None:
        self.bell()
        if not self.visit or self.visit.room.listing.id != listing.id:
            self.call_later(self.tell, self.t("ssh.lobby.called", table=listing.id))

    def _move_to(self, table: int | None) -> None:
        if self.visit:
            self.visit.end(on_purpose=True)
        self.visit = None
        if table:
            self.visit = self.attempt(lambda: TableVisit(self.session, table, self._room_changed))

    def _place(self) -> ServerScreen:
        """The screen for where this person is."""
        if not (visit := self.visit):
            return LobbyScreen()
        self._shown_as = (visit.room.live is not None, visit.seat)
        return HostedTableScreen(visit) if visit.room.live else WaitingScreen(visit)

    def _first_place(self, table: int | None) -> ServerScreen:
        self._move_to(table)
        return self._place()

    def _show_place(self) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(self._place())

    def go_to(self, table: int | None) -> None:
        self._move_to(table)
        self._show_place()

    def _room_changed(self) -> None:
        """Called in the middle of someone else's move, so the work is left for this app's turn."""
        if not self._news_due:
            self._news_due = True
            self.call_later(self._follow_room)

    def _follow_room(self) -> None:
        self._news_due = False
        if not (visit := self.visit):
            return
        if visit.room.closed:
            self.warn(Problem("club.table.closed", table=visit.room.listing.id))
            self.go_to_lobby()
            return
        if (visit.room.live is not None, visit.seat) != self._shown_as:
            self._show_place()
        for screen in self.screen_stack:
            if isinstance(screen, ServerScreen) and screen.is_mounted:
                screen.room_changed()
        for said in visit.fresh_chat()[-1:]:
            if not isinstance(self.screen, ChatScreen | WaitingScreen):
                # One at a time, so that chatter cannot bury the table.
                self.clear_notices()
                self.tell(f"{said.name}: {said.text}")


async def run_app(session: Session, table: int | None) -> None:
    # On the terminal's own screen, a guest's code outlasts the session.
    for greeting in session.greetings():
        session.print(greeting)
    await VisitorApp(session, table).run_visit()
