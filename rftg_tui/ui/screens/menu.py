"""The first screen. Every other one is imported when it is chosen, so that this opens at once."""

from functools import partial
from importlib import import_module

from textual.app import ComposeResult

from rftg_tui.saves.listing import latest_unfinished
from rftg_tui.system.storage import saves_folder
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.logo import logo_rows
from rftg_tui.ui.render.rows import Row, Span, fit
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices

_SCREENS = {
    "new": ("new_game", "NewGameScreen"),
    "tutorial": ("tutorial", "TutorialScreen"),
    "saves": ("saves", "SavesScreen"),
    "rules": ("rules", "RulesScreen"),
    "all_tiles": ("tiles", "TilesScreen"),
    "record": ("record", "RecordScreen"),
}


class MenuScreen(BaseScreen[None]):
    DEFAULT_CSS = """
    MenuScreen > Choices { height: 9; }
    MenuScreen > #logo { height: 3fr; min-height: 9; }
    MenuScreen > #foot { height: 2fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._latest = latest_unfinished()
        self._first_start = self._latest is None and not saves_folder().exists()
        self._choices = Choices(self._items, width=56)
        self._choices.index = 0 if self._latest else 2 if self._first_start else 1

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            if widget is not self.title_bar:
                yield widget

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_logo, id="logo")
        yield self._choices
        yield Canvas(self._draw_foot, id="foot")

    def _draw_logo(self, width: int, height: int) -> list[Row]:
        rows = logo_rows(self.t, width, self.rftg.active_theme.ascii)
        return [*[[] for _ in range(height - len(rows) - 1)], *rows]

    def _draw_foot(self, width: int, height: int) -> list[Row]:
        return [[], fit([Span(self.t("menu.credit"), "dim")], width, "center")]

    def _entries(self) -> list[Action]:
        t = self.t

        def opener(name: str, key: str) -> Action:
            return Action(name, t(f"menu.{name}"), partial(self._open, name), key, None)

        return [
            Action("continue", t("menu.continue"), self._continue, "c", None),
            opener("new", "n"),
            opener("tutorial", "l"),
            opener("saves", "s"),
            opener("rules", "r ?"),
            opener("all_tiles", "t"),
            opener("record", "w"),
            Action("settings", t("menu.settings"), self.rftg.open_settings, rank=None),
            Action("quit", t("menu.quit"), self.app.exit, rank=None),
        ]

    def _note(self, name: str) -> Span:
        if name == "tutorial" and self._first_start:
            return Span(self.t("menu.new_here"), "warn")
        if name != "continue":
            return Span("")
        if latest := self._latest:
            names = ", ".join(map(printable, latest.names))
            return Span(self.t("menu.latest", n=latest.round, names=names), "dim")
        return Span(self.t("menu.nothing_saved"), "dim")

    def _items(self, width: int) -> list[Row]:
        return [
            [
                Span(f"{self.key_name(self.keys_of(entry)[0])}  ", "key"),
                *fit([Span(entry.label)], 18),
                self._note(entry.name),
            ]
            for entry in self._entries()
        ]

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("choose", t("ui.choose"), self.on_choices_chosen, "enter"),
            Action("language", t("menu.other_language"), self.rftg.next_language),
            *self._entries(),
        ]

    def on_choices_chosen(self) -> None:
        self._entries()[self._choices.index].run()

    def on_screen_resume(self) -> None:
        if self.is_mounted and (latest := latest_unfinished()) != self._latest:
            self._latest, self._first_start = latest, False
            self._choices.index = 0 if latest else 1
            self.redraw()

    def _open(self, name: str) -> None:
        module, screen = _SCREENS[name]
        self.app.push_screen(getattr(import_module(f"rftg_tui.ui.screens.{module}"), screen)())

    def _continue(self) -> None:
        from rftg_tui.saves.autosave import SaveFile
        from rftg_tui.saves.opening import open_game
        from rftg_tui.ui.screens.local import LocalTableScreen

        if self._latest is None:
            self.rftg.tell(self.t("menu.nothing_to_continue"))
            return
        try:
            opened = open_game(self._latest.path)
            self.app.push_screen(LocalTableScreen(SaveFile.resume(opened)))
        except Problem as problem:
            self.rftg.tell(problem.describe(self.t), "error")
            return
        for warning in opened.warnings:
            self.rftg.tell(warning.describe(self.t), "warning")
