"""What the server's screens share."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeVar, cast

from textual.containers import Horizontal
from textual.dom import DOMNode
from textual.widget import Widget

from rftg_tui.club.club import Club
from rftg_tui.club.games.room import Room
from rftg_tui.club.members.people import Person
from rftg_tui.ssh.bridge.channel_app import ChannelApp
from rftg_tui.ssh.screens.rows import LobbyRows
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.controls import PushButton
from rftg_tui.ui.widgets.lists import Item
from rftg_tui.ui.widgets.text import Panel

_T = TypeVar("_T")


class ClubApp(ChannelApp):
    """The app as its screens know it."""

    club: Club
    person: Person
    drafts: dict[int | None, str]
    """Unsent chat, by table; the lobby's is under None."""
    called_to: int | None = None
    """Another table at which it has become this person's move."""

    @abstractmethod
    def go_to(self, table: int | None) -> None:
        """Show a table, or with None the lobby."""

    def attempt(self, action: Callable[[], _T]) -> _T | None:
        """Do something that the club may refuse, and say why if it does."""
        try:
            return action()
        except Problem as problem:
            self.warn(problem)
            return None

    def fault_in(self, action: Callable[[], object]) -> str | None:
        """Do something that the club may refuse, for a dialog that shows the reason itself."""
        try:
            action()
        except Problem as problem:
            return problem.describe(self.t)
        return None

    def enter(self, find: Callable[[], Room]) -> None:
        if room := self.attempt(find):
            self.go_to(room.listing.id)

    def confirm(self, question: str, no: str, yes: str, action: Callable[[], object]) -> None:
        """Ask first. `yes` is the heading too, and Enter alone answers no."""

        def answered(answer: int | None) -> None:
            if answer == 1:
                self.attempt(action)
                self.redraw_screens()

        self.push_screen(ChooseScreen(yes, question, [no, yes]), answered)

    def redraw_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.redraw()


def app_of(node: DOMNode) -> ClubApp:
    return cast(ClubApp, node.app)


class ClubScreen(BaseScreen[None]):
    @property
    def club_app(self) -> ClubApp:
        return app_of(self)

    @property
    def club(self) -> Club:
        return self.club_app.club

    @property
    def me(self) -> Person:
        return self.club_app.person

    def panel(self, widget: Widget, title_key: str, note: Callable[[], Row] = list) -> Panel:
        return Panel(widget, title=lambda: self.t(title_key), note=note)

    def hint(self, key: str, width: int) -> list[Item]:
        """What an empty list says."""
        return [Item(row, disabled=True) for row in wrap(self.t(key), width)]

    def offers(self) -> list[Action]:
        """The actions that have a button."""
        return []

    def buttons(self, lit: str = "") -> Horizontal:
        """They show their keys, so Tab passes them by."""
        buttons = [self._button(action.name, action.name == lit) for action in self.offers()]
        return Horizontal(*buttons, classes="buttons club-buttons")

    def _button(self, name: str, lit: bool) -> PushButton:
        def action() -> Action:
            return next(action for action in self.offers() if action.name == name)

        def label() -> Row:
            return [Span(action().key, "" if lit else "key"), Span(f" {action().label}")]

        button = PushButton(label, lambda: action().run(), classes="-lit" if lit else None)
        button.can_focus = False
        return button

    def rows(self) -> LobbyRows:
        club, ascii_only = self.club, self.rftg.active_theme.ascii
        return LobbyRows(self.t, self.me.id, club.now(), club.ratings, ascii_only)
