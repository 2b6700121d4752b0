"""The Textual app: one person's language, look and keys, around whichever screen comes first."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.console import COLOR_SYSTEMS
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from rftg_tui.settings import keys
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import LANGUAGES, Problem, words
from rftg_tui.ui.render.theme import theme_for
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.textual_theme import ThemeFilter, textual_theme


class Notice(NamedTuple):
    text: str
    severity: SeverityLevel
    read_at: float


class RftgApp(App[None], inherit_bindings=False):
    TITLE = "rftg"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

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
        self.active_theme = theme_for(self.settings.theme, self.settings.symbols, self.terminal)
        super().__init__(driver_class)
        self._first, self._store_settings = first, store_settings
        self.notices: list[Notice] = []
        for notice in notices:
            self.tell(notice, "warning")
        self._first_language = language if self.settings.language == "auto" else None
        # Textual reads these from the process, but they belong to the person.
        self.no_color = False
        del self._filters[1:]
        self.console._color_system = COLOR_SYSTEMS[self.terminal.depth]
        self.animation_level = "none"
        self._apply_theme()

    def _apply_theme(self) -> None:
        self.active_theme = theme_for(self.settings.theme, self.settings.symbols, self.terminal)
        self._theme_filter = ThemeFilter(self.active_theme)
        theme = textual_theme(self.active_theme)
        self.register_theme(theme)
        self.theme = theme.name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._theme_filter] * self._theme_filter.enabled]

    def on_mount(self) -> None:
        self.push_screen(self._first())

    def tell(self, text: str, severity: SeverityLevel = "information") -> None:
        """A notice above the line of keys, until a key is pressed after it could be read."""
        reading_time = 0 if severity == "information" else 1 + len(text) / 60
        notice = Notice(text, severity, time.monotonic() + reading_time)
        self.notices = [*(other for other in self.notices if other.text != text), notice][-4:]
        self._show_notices()

    def clear_notices(self, only_read: bool = False) -> None:
        now = time.monotonic()
        kept = [notice for notice in self.notices if only_read and notice.read_at > now]
        if kept != self.notices:
            self.notices = kept
            self._show_notices()

    def _show_notices(self) -> None:
        for screen in self.screen_stack[-1:]:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.draw_foot()

    def key_for(self, action: str) -> str:
        return keys.bound(self.settings.keys)[action]

    def actions(self) -> list[Action]:
        """What can be done on every screen."""
        t = self.t
        return [
            Action("palette", t("ui.palette"), self.open_palette, "ctrl+p", rank=3),
            Action("language", t("ui.language"), self.next_language, rank=None),
            Action("settings", t("ui.settings"), self.open_settings, rank=None),
            Action("exit", t("ui.exit"), self.exit, "ctrl+q", rank=None),
        ]

    def open_palette(self) -> None:
        from rftg_tui.ui.screens.palette import PaletteScreen

        if isinstance(screen := self.screen, BaseScreen):
            self.push_screen(PaletteScreen(screen.all_actions()), screen.perform_later)

    def open_settings(self) -> None:
        from rftg_tui.ui.screens.settings import SettingsScreen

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
        self._apply_theme()
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()
        try:
            if self._store_settings:
                self._store_settings(self.settings)
        except Problem as problem:
            self.tell(problem.describe(self.t), "warning")
