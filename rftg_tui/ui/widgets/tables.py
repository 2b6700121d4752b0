"""Textual's `DataTable`, fed by functions that give its headings and rows."""

from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import BindingType
from textual.widgets import DataTable

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row, Span, fit, width_of
from rftg_tui.ui.render.theme import to_ascii
from rftg_tui.ui.widgets.lists import RowWidget
from rftg_tui.ui.widgets.text import overlay_style

_NARROW = 64


class TableColumn(NamedTuple):
    heading: str
    right: bool = False
    """Aligned to the right, as numbers are."""
    stretch: bool = False
    """Takes the spare width, and gives way when there is too little."""
    spare: bool = False
    """Is left out of a narrow table."""


class TableRow(NamedTuple):
    cells: Sequence[Row]
    key: Hashable = None
    """When the table changes, the cursor stays with the row that has its key."""


class RowTable(RowWidget, DataTable[Text]):
    """A table as wide as its widget, with a cursor on a whole row."""

    BINDINGS: ClassVar[list[BindingType]] = [("home", "scroll_top"), ("end", "scroll_bottom")]

    def __init__(
        self,
        columns: Callable[[], Sequence[TableColumn]],
        rows: Callable[[], Sequence[TableRow]],
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable", id=id)
        self.items: Sequence[TableRow] = []
        self._get_columns = columns
        self._get_rows = rows
        self._drawn_for: object = None

    @property
    def key(self) -> Hashable:
        """The key of the row under the cursor."""
        return self.items[self.cursor_row].key if self.items else None

    def point_at(self, key: Hashable) -> None:
        keys = [row.key for row in self.items]
        if key is not None and key in keys:
            self.move_cursor(row=keys.index(key))

    def redraw(self) -> None:
        columns = self._get_columns()
        rows = self._get_rows()
        if self.app.size.width < _NARROW:
            kept = [not column.spare for column in columns]
            columns = list(compress(columns, kept))
            rows = [row._replace(cells=list(compress(row.cells, kept))) for row in rows]
        widths = self._widths(columns, rows)
        drawn_for = (columns, rows, widths, context_of(self).active_theme)
        if drawn_for == self._drawn_for:
            return
        key = self.key
        index = self.cursor_row
        self.items = rows
        self._drawn_for = drawn_for
        self.clear(columns=True)
        for column, width in zip(columns, widths, strict=True):
            self.add_column(self._cell([Span(column.heading)], column, width), width=width)
        for row in rows:
            self.add_row(*map(self._cell, row.cells, columns, widths))
        self.move_cursor(row=index)
        self.point_at(key)

    def _widths(self, columns: Sequence[TableColumn], rows: Sequence[TableRow]) -> list[int]:
        widths = [
            max(map(width_of, ([Span(column.heading)], *(row.cells[n] for row in rows))))
            for n, column in enumerate(columns)
        ]
        room = (self.size.width or self.app.size.width) - 1 - 2 * len(columns)
        stretchy = [n for n, column in enumerate(columns) if column.stretch]
        while stretchy and sum(widths) < room:
            widths[min(stretchy, key=widths.__getitem__)] += 1
        while stretchy and sum(widths) > room and max(widths[n] for n in stretchy) > 1:
            widths[max(stretchy, key=widths.__getitem__)] -= 1
        return widths

    def _cell(self, row: Row, column: TableColumn, width: int) -> Text:
        theme = context_of(self).active_theme
        text = Text(no_wrap=True, end="")
        for span in fit(row, width, "right" if column.right else "left"):
            shown = to_ascii(span.text) if theme.ascii else span.text
            text.append(shown, overlay_style(theme, span.role))
        return text
