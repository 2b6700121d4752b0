"""A screen of fields, each changed with the left and right keys or by a click."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from textual.app import ComposeResult

from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices

Value = TypeVar("Value")


def cycled(values: Sequence[Value], current: Value, by: int) -> Value:
    return values[(values.index(current) + by) % len(values)]


class Field(NamedTuple):
    label: str
    value: str = ""
    change: Callable[[int], None] | None = None
    """Step the value back or forth."""
    open: Callable[[], object] | None = None
    """What Enter does; by default it steps the value."""
    note: str = ""
    help: str = ""


class _Arrow(NamedTuple):
    field: int
    by: int


class FormScreen(BaseScreen[None]):
    DEFAULT_CSS = "FormScreen > Choices { margin: 1 0 0 0; }"

    def fields(self) -> list[Field]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self.choices = Choices(self._items)
        yield self.choices
        yield Canvas(self._draw_help, height=4)

    def _items(self, width: int) -> list[Row]:
        rows = []
        for index, field in enumerate(self.fields()):
            value = [Span(f"  {field.value}", "accent")]
            if field.change:
                shown = fit(
                    [Span(field.value, "accent", _Arrow(index, 1))], 20, "center", _Arrow(index, 1)
                )
                value = [
                    Span("‹ ", "key", _Arrow(index, -1)),
                    *shown,
                    Span(" ›", "key", _Arrow(index, 1)),
                ]
            label = [Span(field.label, "" if field.value else "bold")]
            rows.append([*fit(label, 28), *value, Span(f"  {field.note}")])
        return rows

    def _draw_help(self, width: int, height: int) -> list[Row]:
        rows = paragraphs(self.fields()[self.choices.index].help, min(width, 100) - 4, "dim")
        return [[Span("─" * width, "frame")], *([Span("  "), *row] for row in rows)]

    def _change(self, by: int) -> None:
        if change := self.fields()[self.choices.index].change:
            change(by)
            self.redraw()

    def _open(self) -> None:
        if opener := self.fields()[self.choices.index].open:
            opener()
        else:
            self._change(1)

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("open", t("ui.choose"), self._open, "enter"),
            Action("down", t("menu.field"), lambda: self.choices.step(1), shown_as="↑↓"),
            Action("more", t("menu.change"), lambda: self._change(1), "right space", shown_as="←→"),
            Action("less", t("menu.change_back"), lambda: self._change(-1), "left", rank=None),
            self.back_action(),
        ]

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, _Arrow):
            self.choices.index = hit.field
            self._change(hit.by)

    def on_choices_chosen(self) -> None:
        self._open()

    def on_choices_moved(self) -> None:
        self.redraw()
