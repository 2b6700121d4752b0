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


class _ChoiceField(Static, can_focus=True):
    """Textual's `Select` is five widgets, and a form of them is slow to open."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("enter,space", "list"),
    ]

    def __init__(self, form: "Form", get: Callable[[], Any]) -> None:
        super().__init__(classes="choice")
        self._form = form
        self._get = get
        self._label: object = None
        self.visible = bool(get().options)

    def _chosen(self) -> int:
        choice: Choice = self._get()
        values = [value for _, value in choice.options]
        return values.index(choice.value) if choice.value in values else 0

    def render(self) -> Content:
        options = self._get().options
        label = [Span(options[self._chosen()][0])] if options else []
        return content(self, spread(label, [Span(" ▾")], self.size.width))

    def show(self) -> None:
        self.visible = bool(options := self._get().options)
        if (label := options and options[self._chosen()][0]) != self._label:
            self._label = label
            self.refresh()

    def _choose(self, index: int) -> None:
        choice: Choice = self._get()
        choice.set(choice.options[index % len(choice.options)][1])
        self._form.changed()

    def action_step(self, by: int) -> None:
        self._choose(self._chosen() + by)

    def action_list(self) -> None:
        if self.screen.is_active:
            labels = [label for label, _ in self._get().options]
            context_of(self).pick(labels, self._chosen(), self._choose)

    def on_click(self) -> None:
        self.action_list()


class _TypedField(TextField):
    def __init__(self, form: "Form", get: Callable[[], Any]) -> None:
        self._form = form
        self._get = get
        super().__init__(get().value, placeholder=lambda: get().placeholder, limit=get().limit)

    def watch_value(self, value: str) -> None:
        if value != self._get().value:
            self._get().set(value)
            self._form.changed()

    async def action_submit(self) -> None:
        self._form.action_move(1)


class Form(VerticalScroll, Redrawable, can_focus=False):
    """`fields()` gives the same lines each time, with their current words and values."""

    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, fields: Callable[[], Sequence[Field]]) -> None:
        super().__init__()
        self._get_fields = fields
        self._fields = fields()
        self._lines: list[Horizontal] = []
        self._labels: dict[int, Static] = {}
        self._controls: dict[_ChoiceField | _TypedField | PushButton, Callable[[], Control]] = {}

    def compose(self) -> ComposeResult:
        for index, field in enumerate(self._fields):
            line = Horizontal(*self._parts(index), classes="field -gap" if field.gap else "field")
            line.display = field.shown
            self._lines.append(line)
            yield line

    def _parts(self, index: int) -> list[Widget]:
        """They are made when their line is first shown, so that the form opens sooner."""
        field = self._fields[index]
        if not field.shown or index in self._labels:
            return []
        self._labels[index] = Static(field.label, markup=False, classes="label")
        first, *others = (self._control(index, place) for place in range(len(field.controls)))
        return [self._labels[index], first.add_class("-first", update=False), *others]

    def _control(self, index: int, place: int) -> _ChoiceField | _TypedField | PushButton:
        def get() -> Any:
            return self._fields[index].controls[place]

        widget: _ChoiceField | _TypedField | PushButton
        match get():
            case Choice():
                widget = _ChoiceField(self, get)
            case Typed():
                widget = _TypedField(self, get)
            case press:
                classes = "-primary" if press.primary else None
                widget = PushButton(
                    lambda: [Span(get().label)], lambda: get().run(), classes=classes
                )
        self._controls[widget] = get
        return widget

    def on_mount(self) -> None:
        self.redraw()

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
        self.changed()

    def changed(self) -> None:
        """A new value or a move of the focus may change anything on the screen."""
        screen = self.screen
        (screen if isinstance(screen, Redrawable) else self).redraw()

    def redraw(self) -> None:
        self._fields = self._get_fields()
        for index, (line, field) in enumerate(zip(self._lines, self._fields, strict=False)):
            if line.is_attached and (parts := self._parts(index)):
                line.mount(*parts)
            line.display = field.shown
            if (label := self._labels.get(index)) and label.content != field.label:
                label.update(field.label, layout=False)
        for control in self._controls:
            if isinstance(control, _ChoiceField):
                control.show()

    @property
    def help(self) -> str:
        """What explains the control in focus."""
        focused = self.screen.focused
        around = focused.ancestors_with_self if focused else []
        helps = [get().help for control, get in self._controls.items() if control in around]
        return helps[0] if helps else ""

    def action_move(self, by: int) -> None:
        """Go to the first control of the next line, or of the one before."""
        lines = [line for line in self._lines if line.display]
        focused = self.screen.focused
        if focused and (line := focused.parent) in lines:
            following = lines[(lines.index(line) + by) % len(lines)]
            self.screen.set_focus(following.children[1])
