"""The Textual app: one person's language, theme and keys, around whichever screen comes first."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rich.console import COLOR_SYSTEMS
from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from rftg_tui.settings import keys
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.theme import theme_for
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.textual_theme import ThemeFilter, textual_theme

_NOTICE_SECONDS = {"information": 4, "warning": 60, "error": 60}
_LETTERS_READ_A_SECOND = 30
_STYLESHEET = Path(__file__).with_name("app.tcss")
# Parsing all of it would add a tenth to the time that the menu takes to open.
_MENU_STYLES, _OTHER_STYLES = _STYLESHEET.read_text("utf-8").split("/* Read after the menu */")


class RftgApp(App[None], inherit_bindings=False):
    TITLE = "rftg"
    CSS = _MENU_STYLES
    ENABLE_COMMAND_PALETTE = False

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
        self.t = self.translator(language)
        super().__init__(driver_class)
        self.lines_command: list[str] | None = None
        """What is to go on in line mode once the app has ended. No words mean the menu."""
        self._first = first
        self._store_settings = store_settings
        self._first_notices = notices
        self._notices_until: dict[str, float] = {}
        self._notices_read_at = 0.0
        self._first_language = language if self.settings.language == "auto" else None
        # Textual reads these from the process, but they belong to the person.
        self.no_color = False
        self.console._color_system = COLOR_SYSTEMS[self.terminal.depth]
        self.animation_level = "none"
        # Setting `theme` in the usual way would parse the stylesheet twice at the start.
        self.set_reactive(App.theme, self._prepare_theme())
        self.stylesheet.set_variables(self.get_css_variables())
        self._prepare_filters()

    def translator(self, language: str) -> Translator:
        return words(language)

    def _prepare_theme(self) -> str:
        self.active_theme = theme_for(self.settings.theme, self.settings.symbols, self.terminal)
        theme = textual_theme(self.active_theme)
        self.register_theme(theme)
        return theme.name

    def _prepare_filters(self) -> None:
        """Textual's own follow the process's environment, and not the person's terminal."""
        truecolor = ANSIToTruecolor(self.ansi_theme, enabled=not self.native_ansi_color)
        filters = (truecolor, ThemeFilter(self.active_theme))
        self._line_filters = [one for one in filters if one.enabled]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_screen(self, screen: Screen[Any] | str, *args: Any) -> Any:
        """Textual calls this before it mounts a screen. `CSS_PATH` would restyle all the others."""
        if isinstance(screen, BaseScreen) and screen.NEEDS_ALL_STYLES:
            self.stylesheet.add_source(_OTHER_STYLES, (str(_STYLESHEET), "after the menu"))
        return super().get_screen(screen, *args)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """A widget that is still being made is styled when it is mounted."""
        if node is self or node.parent is not None:
            super().update_styles(node, animate)

    def on_mount(self) -> None:
        self.push_screen(self._first())
        for notice in self._first_notices:
            self.tell(notice, "warning")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            self.screen.call_later(self._paste, self.screen, event.text)
        elif isinstance(event, events.MouseDown) and self._has_just_gone(event):
            event.stop()
        elif not isinstance(event, events.Key):
            await super().on_event(event)
        else:
            self._pass_key_on(event)

    def _pass_key_on(self, event: events.Key) -> None:
        key = keys.latin_chord(event.key)
        if key == "ctrl+q":
            self.request_exit()
        elif isinstance(self.screen, BaseScreen) and not keys.is_modifier(key):
            self.app_focus = True
            if key.startswith("alt+") and event.character:
                # Escape and a letter, which a slow connection delivered together.
                self.screen.post_message(events.Key("escape", None))
                key = event.character
            self.screen.post_message(events.Key(key, event.character))

    def _has_just_gone(self, event: events.MouseDown) -> bool:
        """Textual fails on a click at a removed widget, such as a toast, that is still drawn."""
        widget, _ = self.screen.get_widget_and_offset_at(event.x, event.y)
        return widget is not None and not widget.is_attached

    async def _paste(self, screen: Screen[Any], text: str) -> None:
        """In its turn among the keys, one of which may have opened the field that it is for."""
        if screen is not self.screen:
            self.screen.call_later(self._paste, self.screen, text)
        elif screen.focused:
            paste = events.Paste(text)
            paste.stop()
            await screen.focused.on_event(paste)

    def request_exit(self) -> None:
        screens = (screen for screen in self.screen_stack if isinstance(screen, BaseScreen))
        if all(screen.may_exit() for screen in screens):
            self.exit()

    def go_on_in_lines(self) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, BaseScreen)]
        if all(screen.may_exit() for screen in screens):
            commands = (screen.in_lines() for screen in reversed(screens))
            self.lines_command = next(filter(None, commands), [])
            self.exit()

    def pick(self, labels: Sequence[str], current: int, picked: Callable[[int], None]) -> None:
        from rftg_tui.ui.screens.dialogs import ChooseScreen

        def closed(index: int | None) -> None:
            if index is not None:
                picked(index)

        self.push_screen(ChooseScreen("", "", labels, current).add_class("-list"), closed)

    def tell(self, text: str, severity: SeverityLevel = "information") -> None:
        """Show a toast. It goes in a while, or at the first key after it could have been read."""
        now = time.monotonic()
        reading_time = len(text) / _LETTERS_READ_A_SECOND
        self._notices_until = {said: end for said, end in self._notices_until.items() if end > now}
        if severity != "information":
            self._notices_read_at = max(self._notices_read_at, now + 1 + reading_time / 2)
        if text not in self._notices_until:
            seconds = _NOTICE_SECONDS[severity] + reading_time
            self._notices_until[text] = now + seconds
            self.notify(text, severity=severity, timeout=seconds, markup=False)

    def clear_notices(self, only_read: bool = False) -> None:
        if self._notices_until and not (only_read and time.monotonic() < self._notices_read_at):
            self._notices_until = {}
            # In line behind the toasts that were asked for but are not yet shown.
            self.post_message(events.Callback(self.clear_notifications))

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        self.tell(self.t("ui.copied"))

    def key_for(self, action: str) -> str:
        return keys.bound(self.settings.keys)[action]

    def actions(self) -> list[Action]:
        """What can be done on every screen."""
        t = self.t
        palette = Action("palette", t("ui.palette"), self.open_palette, key="ctrl+p .", rank=3)
        if isinstance(self.screen, BaseScreen) and self.screen.is_compact:
            # Most keys have no room in the footer, and a phone has no Ctrl.
            palette = palette._replace(key=". ctrl+p", rank=-1)
        return [
            palette,
            Action("language", t("ui.language"), self.next_language, rank=None),
            Action("settings", t("ui.settings"), self.open_settings, rank=None),
            Action("exit", t("ui.exit"), self.request_exit, key="ctrl+q", rank=None),
        ]

    def open_palette(self) -> None:
        from rftg_tui.ui.screens.palette import PaletteScreen

        screen = self.screen
        if isinstance(screen, BaseScreen):
            offered = [*screen.all_actions(), *self.palette_actions()]
            self.push_screen(PaletteScreen(offered), screen.perform_later)

    def palette_actions(self) -> list[Action]:
        """What has no key, and is offered only in the palette."""
        return []

    def open_settings(self) -> None:
        from rftg_tui.ui.screens.settings import SettingsScreen

        if not any(isinstance(screen, SettingsScreen) for screen in self.screen_stack):
            self.push_screen(SettingsScreen())

    def next_language(self) -> None:
        self.settings.language = LANGUAGES[(LANGUAGES.index(self.t.language) + 1) % len(LANGUAGES)]
        self.settings_changed(language=True)

    def apply_settings(self, language: bool = False) -> None:
        """A language given for this run holds until it is changed."""
        if language:
            chosen = self.settings.language
            automatic = self._first_language or language_of(self.settings, os.environ)
            self.t = self.translator(chosen if chosen in LANGUAGES else automatic)
        self.theme = self._prepare_theme()
        self._prepare_filters()
        self.redraw_screens()

    def redraw_screens(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.redraw()

    def settings_changed(self, language: bool = False) -> None:
        """Apply and store `settings`."""
        self.apply_settings(language)
        try:
            if self._store_settings:
                self._store_settings(self.settings)
        except Problem as problem:
            self.tell(problem.describe(self.t), "warning")
