"""The widget under all others: it shows rows from a pure function, and repaints what changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeAlias

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row, difference, fit, hit_at, sized
from rftg_tui.ui.render.theme import Theme, to_ascii

Draw: TypeAlias = Callable[[int, int], list[Row]]


class Canvas(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"

    @dataclass
    class Clicked(Message):
        hit: Hashable

    @dataclass
    class Dragged(Message):
        source: Hashable
        target: Hashable

    def __init__(
        self, draw: Draw | None = None, *, height: int | None = None, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._draw = draw
        self.rows: list[Row] = []
        self._strips: dict[int, Strip] = {}
        self._drawn_for: tuple[Size, Theme, Translator] | None = None
        self._grabbed: Hashable = None
        self._hovered: Hashable = None
        if height is not None:
            self.styles.height = height

    def draw(self, width: int, height: int) -> list[Row]:
        return self._draw(width, height) if self._draw else []

    def _conditions(self) -> tuple[Size, Theme, Translator]:
        context = context_of(self)
        return self.outer_size, context.active_theme, context.t

    def _fresh_rows(self) -> list[Row]:
        width, height = self.outer_size
        return sized(self.draw(width, height), height) if width and height else []

    def forget(self) -> None:
        """Draw everything again when it is next painted."""
        self._drawn_for = None
        self.refresh()

    def redraw(self) -> None:
        """Call `draw` again, and repaint the rows that differ."""
        if self._drawn_for != self._conditions():
            self.forget()
            return
        before = self.rows
        self.rows = self._fresh_rows()
        changed = [y for y, row in enumerate(self.rows) if row != before[y]]
        # A row that has only moved keeps its strip.
        known = {id(before[y]): self._strips.pop(y) for y in changed if y in self._strips}
        self._strips |= {y: known[id(self.rows[y])] for y in changed if id(self.rows[y]) in known}
        if changed:
            width = self.outer_size.width
            spans = ((y, *difference(before[y], self.rows[y], width)) for y in changed)
            self.refresh(*(Region(start, y, stop - start, 1) for y, start, stop in spans))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no CSS border or padding, so Textual's styling pass is skipped for speed.
        conditions = self._conditions()
        if self._drawn_for != conditions:
            self._drawn_for = conditions
            self.rows = self._fresh_rows()
            self._strips = {}
        (width, _), theme, _ = conditions
        strips = [self._strip(y, width, theme) for y in crop.line_range]
        if crop.width != width:
            return [strip.crop(crop.x, crop.right) for strip in strips]
        return strips

    def _strip(self, y: int, width: int, theme: Theme) -> Strip:
        if y not in self._strips:
            texts: list[str] = []
            roles: list[str] = []
            hovered = self._hovered
            for span in fit(self.rows[y] if 0 <= y < len(self.rows) else [], width):
                role = span.role if hovered is None or span.hit != hovered else f"{span.role} hover"
                if roles and roles[-1] == role:
                    texts[-1] += span.text
                else:
                    texts.append(span.text)
                    roles.append(role)
            shown = map(to_ascii, texts) if theme.ascii else texts
            self._strips[y] = Strip(map(Segment, shown, map(theme.style, roles)), width)
        return self._strips[y]

    def _hit(self, event: events.MouseEvent) -> Hashable:
        return hit_at(self.rows[event.y], event.x) if 0 <= event.y < len(self.rows) else None

    def _hover(self, event: events.MouseEvent | None) -> None:
        """Light whatever a click would go to."""
        hit = self._hit(event) if event else None
        if hit == self._hovered:
            return
        changed = [h for h in (self._hovered, hit) if h is not None]
        self._hovered = hit
        for y, row in enumerate(self.rows):
            if any(span.hit in changed for span in row):
                self._strips.pop(y, None)
                self.refresh(Region(0, y, self.outer_size.width, 1))
        self.hovered(hit, event)

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        """The pointer has come to something else, or without an event has left."""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event)

    def on_leave(self) -> None:
        self._hover(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grabbed = self._hit(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        source = self._grabbed
        target = self._hit(event)
        self._grabbed = None
        if source == target:
            self.post_message(self.Clicked(target))
        elif source is not None and target is not None:
            self.post_message(self.Dragged(source, target))
