"""A visitor's app: the one from home, with a lobby in place of the menu and no files."""

from functools import partial

from rftg_tui.session import club_views as views
from rftg_tui.session.commands.command import (
    Confirmation,
    Export,
    GoTo,
    Open,
    Outcome,
    Place,
    StartAgain,
    Verbatim,
)
from rftg_tui.session.planning import PlanView
from rftg_tui.session.reports import help_line, report_lines
from rftg_tui.session.visit import Visit
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import Message, Problem, Translator, words
from rftg_tui.ui.actions import Action
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.club.account import AccountScreen
from rftg_tui.ui.screens.club.base import ClubApp, CommandDialog
from rftg_tui.ui.screens.club.league import LeagueScreen
from rftg_tui.ui.screens.club.lobby import LobbyScreen
from rftg_tui.ui.screens.club.plan import PlanDialog
from rftg_tui.ui.screens.club.profile import ProfileScreen
from rftg_tui.ui.screens.club.ratings import RatingsScreen
from rftg_tui.ui.screens.club.table import HostedGame
from rftg_tui.ui.screens.club.waiting import WaitingScreen
from rftg_tui.ui.screens.practice import PracticeScreen
from rftg_tui.ui.screens.replay import review_screen
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.tutorial import TutorialScreen


class VisitorApp(ClubApp):
    """`own_language` is that of the visitor's locale, for the setting `auto`."""

    def __init__(
        self, visit: Visit, place: Place | None, terminal: Terminal, own_language: str
    ) -> None:
        self.visit = visit
        self.drafts = {}
        self._at_table: HostedGame | WaitingScreen | None = None
        self._shown_as: tuple[bool, int | None] | None = None
        self._is_following = False
        super().__init__(
            partial(self._first_screen, place),
            visit.settings.current,
            visit.settings.t.language,
            terminal,
            store_settings=lambda _: self._store_settings_at_club(),
        )
        self._first_language = own_language

    def translator(self, language: str) -> Translator:
        return words(language, self.visit.settings.t.at)

    def _store_settings_at_club(self) -> None:
        try:
            self.visit.settings.store()
        except Problem:
            # The nickname is back as it was.
            self.call_later(self.settings_changed)
            raise

    def _first_screen(self, place: Place | None) -> BaseScreen[None]:
        self.visit.on_news = partial(self.call_later, self._show_news)
        if isinstance(place, GoTo):
            self._move_to(place.table)
        elif place:
            self.call_later(self.show, place)
        # The lobby shows it itself. At a table it must soon get out of the way.
        if self.visit.table and (greeting := self.visit.greeting()):
            self.call_later(self.tell, greeting.describe(self.t))
        return self._screen_for_place()

    def _show_news(self) -> None:
        for news in self.visit.take_news():
            if news.rings:
                self.bell()
            # The visitor may have got there since the bell was rung.
            if news.leads_to and not (self.visit.table and self.visit.table.id == news.leads_to):
                self.called_to = news.leads_to
            if news.message:
                self.tell(news.message.describe(self.t), "information" if news.rings else "warning")
                self.redraw_screens()

    def go_on_in_lines(self) -> None:
        self.lines_command = [str(self.visit.table.id)] if self.visit.table else []
        self.exit()

    def palette_actions(self) -> list[Action]:
        """Every command, whether or not a screen has a key for it."""
        return [
            Action(f"/{name}", help_line(self.t, name), partial(self._start_command, name))
            for name in self.visit.command_names()
        ]

    async def _start_command(self, name: str) -> None:
        if self.t(f"commands.words.{name}"):
            self.push_screen(CommandDialog(name, help_line(self.t, name), name, may_be_empty=True))
        else:
            await self.do(name)

    async def show(self, outcome: Outcome, *words: str) -> None:
        t = self.t
        match outcome:
            case GoTo(table):
                self.go_to(table)
            case StartAgain():
                self.exit()
            case Open("lessons"):
                self.push_screen(TutorialScreen(self._play_first_game))
            case Open("practice"):
                self.push_screen(PracticeScreen(self.visit.practice()))
            case Open(_, table):
                self.push_screen(review_screen(*self.visit.finished_game(table)))
            case Confirmation(question, yes, no):
                answers = {no.describe(t): (), yes.describe(t): (*words, "yes")}
                self.choose(yes.describe(t), question.describe(t), answers)
            case Export(table, save):
                self.copy_to_clipboard(save)
                self.tell(t("commands.exported", table=table))
            case Message() | None:
                # The command may have changed a setting, or whatever else is on screen.
                self.apply_settings(language=self.visit.settings.t is not t)
                if outcome:
                    self.tell(outcome.describe(self.t))
            case views.LeagueView():
                self.push_screen(LeagueScreen(outcome))
            case PlanView():
                self.push_screen(PlanDialog(outcome))
            case views.RatingsView():
                self.push_screen(RatingsScreen(outcome))
            case views.ProfileView():
                self.push_screen(ProfileScreen(outcome))
            case views.KeysView() | views.NoticesView():
                self.push_screen(AccountScreen())
            case views.SettingsView():
                self.open_settings()
            case _:
                lines = await report_lines(t, outcome)
                if isinstance(outcome, Verbatim) and outcome.aside:
                    lines = [*outcome.aside_lines(t), "", *lines]
                    self.copy_to_clipboard(outcome.text)
                about = t(f"commands.about.{words[0]}")
                self.show_lines(about[:1].upper() + about[1:], lines)

    def _play_first_game(self) -> None:
        self.call_later(self.do, "play", "easy")

    def _move_to(self, table: int | None) -> None:
        self.visit.leave_table()
        if table == self.called_to:
            self.called_to = None
        if table:
            with self.warning_of_refusals():
                self.visit.go_to(table, self._table_changed)

    def _screen_for_place(self, typing: bool = False) -> BaseScreen[None]:
        self._at_table = None
        table = self.visit.table
        if table is None:
            return LobbyScreen(typing)
        self._shown_as = (table.view.started, table.view.seat)
        if not table.view.started:
            self._at_table = WaitingScreen(table, typing)
            return self._at_table
        self._at_table = HostedGame(self, table, typing)
        return TableScreen(self._at_table, panel=self._at_table.side_panel)

    def _show_place(self, typing: bool = False) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(self._screen_for_place(typing))

    def go_to(self, table: int | None) -> None:
        self._move_to(table)
        self._show_place()

    def _table_changed(self) -> None:
        """Called in the middle of someone else's move, so the work is left for this app's turn."""
        if not self._is_following:
            self._is_following = True
            self.call_later(self._follow_table)

    def _follow_table(self) -> None:
        """Whoever is typing goes on typing on the next screen, so that no letter acts as a key."""
        self._is_following = False
        table = self.visit.table
        if not (table and self._at_table):
            return
        typing = self._at_table.chat.typing
        if table.why_closed:
            self.warn(table.why_closed)
            if typing:
                self.drafts[None] = self.drafts.get(table.id, "")
            self._move_to(None)
            self._show_place(typing)
        elif (table.view.started, table.view.seat) != self._shown_as:
            self._show_place(typing)
        else:
            self._at_table.room_changed()
