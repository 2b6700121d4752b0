"""The Textual app: one person's language, look and keys, around whichever screen comes first."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from rich.console import COLOR_SYSTEMS
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from rftg_tui import keys
from rftg_tui.render.look import look_for
from rftg_tui.screens.base import Action, BaseScreen
from rftg_tui.settings import Settings, language_of
from rftg_tui.terminal import Terminal
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from rftg_tui.theming import LookFilter, theme_of


class RftgApp(App[None], inherit_bindings=False):
    TITLE = "rftg"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True), Binding("ctrl+c", "quit")]
    CSS = "ToastRack { margin-bottom: 2; }"

    def __init__(
        self,
        first: Callable[[], Screen[Any]],
        settings: Settings | None = None,
        language: str = "en",
        terminal: Terminal | None = None,
        *,
        store_settings: Callable[[Settings], None] | None = None,
        notices: Sequence[str] = (),
        driver_class: type[Driver] | None = None,
    ) -> None:
        self.settings = settings or Settings()
        self.terminal = terminal or Terminal()
        self.t = words(language)
        self.look = look_for(self.settings.theme, self.settings.symbols, self.terminal)
        super().__init__(driver_class)
        self._first, self._store_settings, self._notices = first, store_settings, notices
        self._first_language = language if self.settings.language == "auto" else None
        # Textual reads these from the process, but they belong to the person.
        self.no_color = False
        del self._filters[1:]
        self.console._color_system = COLOR_SYSTEMS[self.terminal.depth]
        self.animation_level = "none"
        self._wear_look()

    def _wear_look(self) -> None:
        self.look = look_for(self.settings.theme, self.settings.symbols, self.terminal)
        self._look_filter = LookFilter(self.look)
        theme = theme_of(self.look)
        self.register_theme(theme)
        self.theme = theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._look_filter] * self._look_filter.enabled]

    def on_mount(self) -> None:
        self.push_screen(self._first())
        for notice in self._notices:
            self.tell(notice, "warning")

    def tell(self, text: str, severity: SeverityLevel = "information") -> None:
        """A passing notice. Its text is never markup."""
        self.notify(text, severity=severity, markup=False, timeout=4 + len(text) / 20)

    def key_for(self, action: str) -> str:
        return self.settings.keys.get(action) or keys.DEFAULTS[action]

    def actions(self) -> list[Action]:
        """What can be done on every screen."""
        t = self.t
        return [
            Action("palette", t("ui.palette"), self.open_palette, "ctrl+p", rank=3),
            Action("language", t("ui.language"), self.next_language, rank=None),
            Action("preferences", t("ui.settings"), self.open_settings, rank=None),
            Action("exit", t("ui.exit"), self.exit, "ctrl+q", rank=None),
        ]

    def open_palette(self) -> None:
        from rftg_tui.screens.palette import PaletteScreen

        if isinstance(screen := self.screen, BaseScreen):
            self.push_screen(PaletteScreen(screen.all_actions()), screen.perform_later)

    def open_settings(self) -> None:
        from rftg_tui.screens.settings import SettingsScreen

        if not any(isinstance(screen, SettingsScreen) for screen in self.screen_stack):
            self.push_screen(SettingsScreen())

    def next_language(self) -> None:
        self.settings.language = LANGUAGES[(LANGUAGES.index(self.t.language) + 1) % len(LANGUAGES)]
        self.settings_changed(language=True)

    def settings_changed(self, language: bool = False) -> None:
        """Apply and store `settings`. A language given for this run holds until it is changed."""
        if language:
            chosen = self.settings.language
            automatic = self._first_language or language_of(self.settings, os.environ)
            self.t = words(chosen if chosen in LANGUAGES else automatic)
        self._wear_look()
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()
        try:
            if self._store_settings:
                self._store_settings(self.settings)
        except Problem as problem:
            self.tell(problem.describe(self.t), "warning")
