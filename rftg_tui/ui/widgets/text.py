"""Textual's widgets for text, fed by functions so that they follow the language and the theme.

They take rows of spans and never a string, so nobody's name or chat can be read as markup.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from rich.style import Style as RichStyle
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.content import Span as ContentSpan
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row, Span, cells, clip, width_of
from rftg_tui.ui.render.theme import Theme, to_ascii

Lines: TypeAlias = Callable[[int], Sequence[Row]]
"""Gives the rows for a width."""
Wording: TypeAlias = str | Callable[[], str]
"""Text, or a function that gives it in the current language."""


def worded(wording: Wording) -> str:
    return wording if isinstance(wording, str) else wording()


@lru_cache(maxsize=1024)
def overlay_style(theme: Theme, role: str) -> RichStyle:
    """Only what the role changes, so that a widget's own colors show through."""
    plain = theme.style("")
    style = theme.style(role)
    on_its_own = style.bgcolor != plain.bgcolor
    colored = on_its_own or style.color != plain.color or "text" in role.split()
    colors = RichStyle(
        color=style.color if colored else None, bgcolor=style.bgcolor if on_its_own else None
    )
    return style.without_color + colors


@lru_cache(maxsize=1024)
def _style(theme: Theme, role: str) -> Style:
    return Style.from_rich_style(overlay_style(theme, role))


def content(widget: Widget, *rows: Row) -> Content:
    """Rows in the form that any Textual widget shows, in the current theme."""
    theme = context_of(widget).active_theme
    spans = []
    start = 0
    for row in rows:
        for span in row:
            end = start + len(span.text)
            if span.role and span.text:
                spans.append(ContentSpan(start, end, _style(theme, span.role)))
            start = end
        start += 1
    text = "\n".join("".join(span.text for span in row) for row in rows)
    return Content(to_ascii(text) if theme.ascii else text, spans)


class Redrawable:
    """A widget that asks its functions again whenever its screen is redrawn."""

    def redraw(self) -> None:
        raise NotImplementedError


class StyledText(Static, Redrawable):
    """Text that can be selected and copied. Textual wraps any row that is too long."""

    def __init__(self, lines: Lines, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(markup=False, id=id, classes=classes)
        self._lines = lines
        self._width = 0
        self._shown: object = None

    def redraw(self) -> None:
        if self._width:
            self._show(self._width, layout=self.styles.auto_dimensions)

    def _show(self, width: int, layout: bool) -> None:
        rows = list(self._lines(width))
        shown = (rows, context_of(self).active_theme)
        self._width = width
        if shown != self._shown:
            self._shown = shown
            self.update(content(self, *rows), layout=layout)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._width:
            self._show(width, layout=False)
        return super().get_content_height(container, viewport, width)

    def on_resize(self) -> None:
        if self.size.width != self._width or not self.styles.is_auto_height:
            self._show(self.size.width, layout=False)


class TextPage(VerticalScroll):
    """Text to scroll. With `at_end` it stays at its last line until the reader scrolls away."""

    def __init__(self, lines: Lines, *, at_end: bool = False) -> None:
        self.text = StyledText(lines)
        super().__init__(self.text)
        self._at_end = at_end

    def on_mount(self) -> None:
        if self._at_end:
            self.anchor()

    def redraw(self) -> None:
        self.text.redraw()


class Panel(Vertical, Redrawable):
    """A frame with a title at its top left and a note at its top right. Focus lights it."""

    def __init__(
        self,
        *children: Widget,
        title: Wording = "",
        note: Callable[[], Row] = list,
        id: str | None = None,
    ) -> None:
        super().__init__(*children, id=id)
        self._title = title
        self._note = note
        self._lit_in: str | None = None
        self._shown: object = None

    def on_resize(self) -> None:
        self.redraw()

    def read_on(self) -> None:
        """To the next page, or from the last one back to the first."""
        is_at_end = self.scroll_y >= self.max_scroll_y
        self.scroll_to(y=0 if is_at_end else self.scroll_y + self.size.height, immediate=True)

    def on_descendant_focus(self) -> None:
        self._light()

    def on_descendant_blur(self) -> None:
        self._light()

    def _light(self) -> None:
        """A `:focus-within` rule would restyle all that is inside at every move of the focus."""
        color = self.app.current_theme.accent if self.has_focus_within else None
        if color != self._lit_in:
            self._lit_in = color
            self.styles.border = ("round", color) if color else None

    def redraw(self) -> None:
        self._light()
        # Textual keeps three cells on each side of a border's title.
        room = self.outer_size.width - 6
        title = clip(worded(self._title), room)
        note = self._note()
        row = [Span(title, "text bold")] if title else []
        rule = room - cells(title) - width_of(note) - 2
        if note and rule > 0:
            row += [Span(f" {'─' * rule} "), *note]
        if (shown := (row, context_of(self).active_theme)) != self._shown:
            self._shown = shown
            self.border_title = content(self, row) if row else None
