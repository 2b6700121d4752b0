"""A list with a cursor, and a page of text. Their screen hands them its keys."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.message import Message

from rftg_tui.ui.render.rows import Row, Span, fit, styled, window
from rftg_tui.ui.widgets.canvas import Canvas


def _with_scrollbar(rows: list[Row], shown: range, count: int, width: int) -> list[Row]:
    if len(shown) >= count:
        return rows
    size = max(1, len(shown) * len(shown) // count)
    first = round(shown.start / (count - len(shown)) * (len(shown) - size))
    return [
        [
            *fit(row, width - 1),
            Span("█", "dim") if first <= y < first + size else Span("│", "frame"),
        ]
        for y, row in enumerate(rows)
    ]


class Scrolling(Canvas):
    def step(self, by: int) -> None:
        raise NotImplementedError

    def take_key(self, key: str) -> bool:
        """Act on a key that scrolls, and say whether it was one."""
        page = max(1, self.size.height - 1)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -(10**9),
            "end": 10**9,
        }
        if key in steps:
            self.step(steps[key])
        return key in steps

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.step(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.step(-2)


class Page(Scrolling):
    """`lines(width)` gives all the rows; they are asked for again on `redraw` and on a resize."""

    def __init__(
        self, lines: Callable[[int], list[Row]], *, at_end: bool = False, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._lines = lines
        self._laid_out: tuple[object, list[Row]] = (None, [])
        self.top = 10**9 if at_end else 0

    def redraw(self) -> None:
        self._laid_out = (None, [])
        super().redraw()

    def step(self, by: int) -> None:
        self.top += by
        super().redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        if self._laid_out[0] != (width, self.t):
            self._laid_out = ((width, self.t), self._lines(width - 3))
        rows = self._laid_out[1]
        self.top = max(0, min(self.top, len(rows) - height))
        shown = range(self.top, min(len(rows), self.top + height))
        return _with_scrollbar([[Span(" "), *rows[y]] for y in shown], shown, len(rows), width)


class _Item(NamedTuple):
    position: int


class Choices(Scrolling):
    """`items(width)` gives a row for each item. Enter, or a click, chooses one.

    With `preview`, a first click only moves the cursor. With `width`, the list is centered.
    """

    @dataclass
    class Chosen(Message):
        index: int

    @dataclass
    class Moved(Message):
        index: int

    def __init__(
        self,
        items: Callable[[int], Sequence[Row]],
        *,
        preview: bool = False,
        width: int = 0,
        height: int | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(height=height, id=id)
        self._items = items
        self._preview, self._block = preview, width
        self.index = 0

    def step(self, by: int) -> None:
        count = len(self._items(self.size.width - 3))
        if count:
            moved = self.index + by
            self.index = moved % count if abs(by) == 1 else max(0, min(moved, count - 1))
            self.redraw()
            self.post_message(self.Moved(self.index))

    def take_key(self, key: str) -> bool:
        if key == "enter" and self.index < len(self._items(self.size.width - 3)):
            self.post_message(self.Chosen(self.index))
            return True
        return super().take_key(key)

    def clicked(self, hit: Hashable) -> None:
        if not isinstance(hit, _Item):
            super().clicked(hit)
            return
        chosen = hit.position == self.index or not self._preview
        self.step(hit.position - self.index)
        if chosen:
            self.post_message(self.Chosen(self.index))

    def draw(self, width: int, height: int) -> list[Row]:
        margin = Span(" " * max(0, (width - self._block) // 2 if self._block else 0))
        full, width = width, min(width, self._block or width)
        items = self._items(width - 3)
        self.index = max(0, min(self.index, len(items) - 1))
        shown = window(len(items), height, self.index)
        rows = []
        for index in shown:
            here = index == self.index
            row = fit([Span("▸ " if here else "  ", "title"), *items[index]], width - 1)
            lit = [s if s.role.startswith("die-") else styled([s], "cursor" * here)[0] for s in row]
            rows.append([margin, *styled(lit, hit=_Item(index))])
        return _with_scrollbar(rows, shown, len(items), full)
