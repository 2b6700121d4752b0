"""The first screen. Every other one is imported when it is chosen, so that this opens at once."""

from collections.abc import Callable

from textual.app import ComposeResult

from rftg_tui.saves.listing import latest_unfinished
from rftg_tui.system.folders import saves_folder
from rftg_tui.text.safe import printable
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.logo import logo_line, logo_rows, night_sky
from rftg_tui.ui.render.rows import Row, Span, cells, fit, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.lists import Item, RowList


class MenuScreen(BaseScreen[None]):
    NEEDS_ALL_STYLES = False

    def __init__(self) -> None:
        super().__init__()
        self._latest = latest_unfinished()
        self._first_start = self._latest is None and not saves_folder().exists()
        first = 0 if self._latest else 2 if self._first_start else 1
        self._list = RowList(self._items, index=first, id="menu")

    def compose(self) -> ComposeResult:
        yield Canvas(self._draw_sky, id="sky")
        yield self._list
        yield self.footer()

    def _draw_sky(self, width: int, height: int) -> list[Row]:
        menu = self._list.region
        logo = logo_rows(self.t, width, menu.y - 1, self.rftg.active_theme.ascii)
        writing = dict(enumerate(logo, menu.y - 1 - len(logo)))
        if len(logo) >= menu.y:
            writing = {menu.y - 1: logo_line()}
        credit = paragraphs(self.t("menu.credit"), width, "dim")
        if menu.bottom + len(credit) <= self.key_line.region.y:
            writing |= dict(enumerate(credit, menu.bottom))
        return night_sky(width, height, writing)

    def _entries(self) -> list[Action]:
        def entry(name: str, run: Callable[[], object], key: str = "") -> Action:
            return Action(name, self.t(f"menu.{name}"), run, key=key, rank=None)

        return [
            entry("continue", self._continue, "c"),
            entry("new", self._new_game, "n"),
            entry("tutorial", self._tutorial, "l"),
            entry("daily", self._daily, "d"),
            entry("practice", self._practice, "p"),
            entry("saves", self._saves, "s"),
            entry("record", self._record, "w"),
            entry("rules", self._rules, "r ?"),
            entry("all_tiles", self._tiles, "t"),
            entry("settings", self.rftg.open_settings),
            entry("quit", self.app.exit),
        ]

    def _note(self, name: str) -> Span:
        t = self.t
        if name == "tutorial" and self._first_start:
            return Span(t("menu.new_here"), "warn")
        if name == "continue" and self._latest:
            names = ", ".join(map(printable, self._latest.names))
            return Span(t("menu.latest", n=self._latest.round, names=names), "good")
        return Span(t(f"menu.note.{name}"), "dim")

    def _items(self, width: int) -> list[Item]:
        keys = {action.name: self.key_shown(action) for action in self.all_actions()}
        entries = self._entries()
        wide = max(cells(entry.label) for entry in entries) + 3
        notes = {entry.name: self._note(entry.name) for entry in entries}
        if any(
            cells(note.text) > width - wide - 3 and note.role == "dim" for note in notes.values()
        ):
            notes = {name: note for name, note in notes.items() if note.role != "dim"}
        return [
            Item(
                [
                    Span(f"{keys[entry.name]:2} ", "key"),
                    *fit([Span(entry.label)], wide),
                    notes.get(entry.name, Span("")),
                ]
            )
            for entry in entries
        ]

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("choose", t("ui.choose"), self.on_option_list_option_selected, key="enter"),
            Action(
                "language",
                t("menu.other_language"),
                self.rftg.next_language,
                title=t("ui.language"),
            ),
            *self._entries(),
        ]

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self._entries()[self._list.index].run()

    def on_screen_resume(self) -> None:
        latest = latest_unfinished() if self.is_mounted else self._latest
        if latest != self._latest:
            self._latest = latest
            self._first_start = False
            self.redraw()
            self._list.highlighted = 0 if latest else 1

    def _new_game(self) -> None:
        from rftg_tui.ui.screens.new_game import NewGameScreen

        self.app.push_screen(NewGameScreen())

    def _tutorial(self) -> None:
        from rftg_tui.ui.screens.tutorial import TutorialScreen

        self.app.push_screen(TutorialScreen())

    def _daily(self) -> None:
        from rftg_tui.ui.screens.local import daily_screen

        self.app.push_screen(daily_screen())

    def _practice(self) -> None:
        from rftg_tui.session.home import due_practice
        from rftg_tui.ui.screens.practice import PracticeScreen

        self.app.push_screen(PracticeScreen(due_practice()))

    def _saves(self) -> None:
        from rftg_tui.ui.screens.saves import SavesScreen

        self.app.push_screen(SavesScreen())

    def _record(self) -> None:
        from rftg_tui.ui.screens.record import RecordScreen

        self.app.push_screen(RecordScreen())

    def _rules(self) -> None:
        from rftg_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def _tiles(self) -> None:
        from rftg_tui.ui.screens.tiles import TilesScreen

        self.app.push_screen(TilesScreen())

    def _continue(self) -> None:
        from rftg_tui.session.home import OpenedSave
        from rftg_tui.ui.screens.local import resume

        if self._latest is None:
            self.rftg.tell(self.t("menu.nothing_to_continue"))
            return
        with self.telling_problems():
            resume(self, OpenedSave.open(self._latest.path, source=self._latest.path.name))
