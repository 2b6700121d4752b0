"""A form, described by a function that gives its fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from rftg_tui.ui.actions import Action
from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Span, spread
from rftg_tui.ui.widgets.controls import PushButton, TextField
from rftg_tui.ui.widgets.text import Redrawable, content


class Choice(NamedTuple):
    """One of several values. Left and right step through them, and Enter lists them."""

    options: Sequence[tuple[str, Any]]
    """Pairs of a label and its value. With none, the control is hidden."""
    value: Any
    set: Callable[[Any], object]
    help: str = ""


class Typed(NamedTuple):
    """Free text. `set` is called at every change."""

    value: str
    set: Callable[[str], object]
    placeholder: str = ""
    limit: int = 40
    help: str = ""


class Press(NamedTuple):
    """A button."""

    label: str
    run: Callable[[], object]
    help: str = ""
    primary: bool = False


Control: TypeAlias = Choice | Typed | Press


class Field(NamedTuple):
    """A line of the form: a label, and one or more controls beside it."""

    label: str
    controls: Sequence[Control]
    shown: bool = True
    gap: bool = False
    """An empty line above it."""


def _redraw_screen(widget: Widget) -> None:
    """A new value or a move of the focus may change anything on the screen."""
    if isinstance(widget.screen, Redrawable):
        widget.screen.redraw()


class _ChoiceField(Static, Redrawable, can_focus=True):
    """Textual's `Select` is five widgets, and a form of them is slow to open."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("enter,space", "list"),
    ]

    def __init__(self, get: Callable[[], Choice]) -> None:
        super().__init__(classes="choice")
        self._get = get
        self._label = ""
        self.redraw()

    def _labels(self) -> list[str]:
        return [label for label, _ in self._get().options]

    def _chosen(self) -> int:
        choice = self._get()
        values = [value for _, value in choice.options]
        return values.index(choice.value) if choice.value in values else 0

    def render(self) -> Content:
        return content(self, spread([Span(self._label)], [Span(" ▾")], self.size.width))

    def redraw(self) -> None:
        labels = self._labels()
        label = labels[self._chosen()] if labels else ""
        self.visible = bool(labels)
        if label != self._label:
            self._label = label
            self.refresh()

    def _choose(self, index: int) -> None:
        choice = self._get()
        choice.set(choice.options[index % len(choice.options)][1])
        _redraw_screen(self)

    def action_step(self, by: int) -> None:
        self._choose(self._chosen() + by)

    def action_list(self) -> None:
        if self.screen.is_active:
            context_of(self).pick(self._labels(), self._chosen(), self._choose)

    def on_click(self) -> None:
        self.action_list()


class _TypedField(TextField):
    def __init__(self, get: Callable[[], Typed]) -> None:
        self._get = get
        super().__init__(get().value, placeholder=lambda: get().placeholder, limit=get().limit)

    def watch_value(self, value: str) -> None:
        if value != self._get().value:
            self._get().set(value)
            _redraw_screen(self)

    async def action_submit(self) -> None:
        self.query_ancestor(Form).action_move(1)


class _Line(Horizontal):
    """Its label and controls are made when it is first shown, so that the form opens sooner."""

    def __init__(self, field: Field) -> None:
        super().__init__(classes="field -gap" if field.gap else "field")
        self.field = field
        self.display = field.shown
        self._label = Static(field.label, markup=False, classes="label")

    def compose(self) -> ComposeResult:
        if self.field.shown:
            first, *others = map(self._control, range(len(self.field.controls)))
            yield self._label
            yield first.add_class("-first", update=False)
            yield from others

    def _control(self, place: int) -> Widget:
        def get() -> Any:
            return self.field.controls[place]

        if isinstance(get(), Choice):
            return _ChoiceField(get)
        if isinstance(get(), Typed):
            return _TypedField(get)
        classes = "-primary" if get().primary else None
        return PushButton(lambda: [Span(get().label)], lambda: get().run(), classes=classes)

    def show(self, field: Field) -> None:
        self.field = field
        self.display = field.shown
        if self._label.content != field.label:
            self._label.update(field.label, layout=False)
        if field.shown and self.is_mounted and self.is_attached and not self.children:
            self.mount_all(self.compose())


class Form(VerticalScroll, Redrawable, can_focus=False):
    """`fields()` gives the same lines each time, with their current words and values."""

    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, fields: Callable[[], Sequence[Field]]) -> None:
        self._get_fields = fields
        self._lines = [_Line(field) for field in fields()]
        super().__init__(*self._lines)

    def actions(self) -> list[Action]:
        """The form's keys, for its screen's footer."""
        t = context_of(self).t
        press = self.app.simulate_key
        return [
            Action("choose", t("ui.choose"), partial(press, "enter"), shown_as="enter"),
            Action("field", t("ui.field"), partial(press, "down"), shown_as="↑↓"),
            Action("change", t("ui.change"), partial(press, "right"), shown_as="←→"),
        ]

    def on_descendant_focus(self) -> None:
        _redraw_screen(self)

    def redraw(self) -> None:
        for line, field in zip(self._lines, self._get_fields(), strict=False):
            line.show(field)

    @property
    def help(self) -> str:
        """What explains the control in focus."""
        focused = self.screen.focused
        if focused and isinstance(line := focused.parent, _Line):
            return line.field.controls[line.children[1:].index(focused)].help
        return ""

    def action_move(self, by: int) -> None:
        """Go to the first control of the next line, or of the one before."""
        lines = [line for line in self._lines if line.display]
        focused = self.screen.focused
        if focused and (line := focused.parent) in lines:
            following = lines[(lines.index(line) + by) % len(lines)]
            self.screen.set_focus(following.children[1])
