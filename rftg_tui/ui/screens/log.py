"""The whole log, as text that can be scrolled, selected and copied."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from rftg_tui.text.events import Line
from rftg_tui.ui.render.story import line_row
from rftg_tui.ui.screens.base import Action, BaseScreen

LOG_LINES = 1500


class LogScreen(BaseScreen[None]):
    """`lines(count)` gives the last so many lines, as `viewer` knows them."""

    ALLOW_SELECT = True
    DEFAULT_CSS = "LogScreen > VerticalScroll { height: 1fr; }"

    def __init__(self, lines: Callable[[int], Sequence[Line]], viewer: int) -> None:
        super().__init__()
        self._lines, self._viewer = lines, viewer

    def heading(self) -> str:
        return self.t("table.log")

    def _text(self) -> Text:
        text, theme = Text(), self.rftg.active_theme
        for line in self._lines(LOG_LINES):
            if text:
                text.append("\n")
            for span in line_row(self.t, line, line.seat == self._viewer):
                text.append(span.text, theme.style(span.role) if span.role else None)
        return text

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text()))

    def on_mount(self) -> None:
        page = self.query_one(VerticalScroll)
        page.focus()
        page.anchor()

    def redraw(self) -> None:
        self.query_one(Static).update(self._text())
        super().redraw()

    def actions(self) -> list[Action]:
        page_down = self.query_one(VerticalScroll).action_page_down
        return [
            Action("scroll", self.t("ui.scroll"), page_down, shown_as="↑↓"),
            self.back_action()._replace(key=f"escape enter q {self.rftg.key_for('log')}"),
        ]
