"""Textual's `OptionList`, fed by a function that gives its rows."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from textual.widgets import OptionList
from textual.widgets.option_list import Option

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.widgets.text import Redrawable, content


class Item(NamedTuple):
    row: Row
    key: Hashable = None
    """When the list changes, the cursor stays with the item that has its key."""
    disabled: bool = False
    """A heading or a gap, which the cursor skips."""


class RowWidget(Redrawable):
    """A list or a table with a cursor. Its screen's action for Enter comes before its own."""

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()


class RowList(RowWidget, OptionList):
    """`items(width)` gives a row, or an `Item`, for each option."""

    def __init__(
        self, items: Callable[[int], Sequence[Row | Item]], *, index: int = 0, id: str | None = None
    ) -> None:
        super().__init__(markup=False, id=id)
        self.items: list[Item] = []
        self._items = items
        self._first = index
        self._drawn_in: object = None

    @property
    def index(self) -> int:
        return self._first if self.highlighted is None else self.highlighted

    @property
    def key(self) -> Hashable:
        """The key of the item under the cursor."""
        return None if self.highlighted is None else self.items[self.highlighted].key

    def redraw(self) -> None:
        # An option has a cell of padding on each side, and a scrollbar takes one of those.
        width = max(1, (self.size.width or self.app.size.width) - 3)
        items = [one if isinstance(one, Item) else Item(one) for one in self._items(width)]
        theme = context_of(self).active_theme
        if (items, theme) == (self.items, self._drawn_in):
            return
        key = self.key
        index = self.index
        top = self.scroll_y
        self.items = items
        self._drawn_in = theme
        self.set_options(Option(content(self, one.row), disabled=one.disabled) for one in items)
        self.refresh()
        self.scroll_y = top
        stops = [n for n, one in enumerate(items) if not one.disabled]
        same = [n for n in stops if key is not None and items[n].key == key]
        self.highlighted = min(same or stops, key=lambda n: abs(n - index), default=None)
