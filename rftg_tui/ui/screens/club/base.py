"""What a club's screens share."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from textual import getters
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import OptionList

from rftg_tui.session.club_views import Member, Rating
from rftg_tui.session.commands import BY_WORD
from rftg_tui.session.commands.command import Outcome
from rftg_tui.session.visit import Visit
from rftg_tui.text.catalogue import Message, Problem
from rftg_tui.ui.actions import Action
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.club.rows import LobbyRows
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen, PageScreen
from rftg_tui.ui.widgets.controls import PushButton
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.tables import RowTable
from rftg_tui.ui.widgets.text import Panel


class ClubApp(RftgApp):
    """The app as its screens know it."""

    visit: Visit
    drafts: dict[int | None, str]
    """Unsent chat, by table; the lobby's is under None."""
    called_to: int | None = None
    """Another table, at which this person is wanted."""

    @abstractmethod
    def go_to(self, table: int | None) -> None:
        """Show a table, or with None the lobby."""

    @abstractmethod
    async def show(self, outcome: Outcome, *words: str) -> None:
        """Show what the command with these words has come to."""

    def on_behalf(self, callback: Callable[[], object]) -> None:
        """Run this app's code from anywhere, such as the middle of another person's move."""
        self.call_later(callback)

    def warn(self, message: Message) -> None:
        self.tell(message.describe(self.t), "warning")

    @contextmanager
    def warning_of_refusals(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.warn(problem)

    async def do(self, *words: str) -> None:
        """Run a command, and show what it comes to or why it is refused."""
        with self.warning_of_refusals():
            await self.show(await self.visit.run(*words), *words)

    def doing(self, *words: str) -> Callable[[], Awaitable[None]]:
        return partial(self.do, *words)

    def opening(self, screen: Callable[[], BaseScreen[Any]]) -> Callable[[], object]:
        return lambda: self.push_screen(screen())

    def show_lines(self, heading: str, lines: list[str], indent: int = 0) -> None:
        def rows(width: int) -> list[Row]:
            return [row for line in lines for row in wrap(line, width, indent)]

        self.push_screen(PageScreen(heading, rows).add_class("-brief"))

    def choose(
        self, heading: str, text: str, commands: Mapping[str, tuple[str, ...]], default: int = 0
    ) -> None:
        """Offer a command under each label. One with no words does nothing."""

        async def chosen(index: int | None) -> None:
            if index is not None and (words := list(commands.values())[index]):
                await self.do(*words)

        self.push_screen(ChooseScreen(heading, text, list(commands), default), chosen)


class CommandDialog(AskScreen):
    """Asks for the rest of a command. It stays open, with the reason, while that is refused."""

    app = getters.app(ClubApp)

    def __init__(self, heading: str, text: str, *words: str, may_be_empty: bool = False) -> None:
        super().__init__(heading, text)
        self._words = words
        self._may_be_empty = may_be_empty
        self._is_running = False

    async def submit(self) -> None:
        typed = self.field.value.split()
        if not (typed or self._may_be_empty):
            self.close()
        elif not BY_WORD[self._words[0]].is_slow:
            await self._run(*self._words, *typed)
        elif not self._is_running:
            self._is_running = True
            self.show_fault(self.t("commands.working"))
            self.app.run_worker(self._run(*self._words, *typed))

    async def _run(self, *words: str) -> None:
        try:
            outcome = await self.app.visit.run(*words)
        except Problem as problem:
            self._is_running = False
            if self.app.screen is self:
                self.show_fault(problem.describe(self.t))
            else:
                self.app.warn(problem)
        else:
            self.close()
            await self.app.show(outcome, *words)


class ClubScreen(BaseScreen[None]):
    app = getters.app(ClubApp)

    @property
    def visit(self) -> Visit:
        return self.app.visit

    @property
    def me(self) -> Member:
        return self.visit.view.me()

    def panel(
        self, widget: Widget, title_key: str, note: Callable[[], Row] = list, id: str | None = None
    ) -> Panel:
        return Panel(widget, title=lambda: self.t(title_key), note=note, id=id)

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

    def rows(self, ratings: Mapping[int, Rating] | None = None) -> LobbyRows:
        now = self.visit.view.now()
        return LobbyRows(self.t, self.me.id, now, self.rftg.active_theme.ascii, ratings or {})


class ListsScreen(ClubScreen):
    """In its lists and tables, a row's key is a person's name or a table's number."""

    def list_actions(self) -> list[Action]:
        return [
            Action("open", self.t("visit.lobby.open"), self.open_chosen, key="enter"),
            Action("panel", self.t("visit.lobby.panel"), self.focus_next, key="tab"),
        ]

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.set_focus(event.option_list)
        await self.open_chosen()

    async def on_data_table_row_selected(self) -> None:
        await self.open_chosen()

    async def open_chosen(self) -> None:
        if self.app.screen is not self or not isinstance(self.focused, RowList | RowTable):
            return
        chosen = self.focused.key
        if isinstance(chosen, str):
            await self.open_profile(chosen)
        elif isinstance(chosen, int):
            await self.open_table(chosen)

    async def open_profile(self, name: str) -> None:
        await self.app.do("profile", name)

    async def open_table(self, table: int) -> None:
        await self.app.do("join", str(table))
