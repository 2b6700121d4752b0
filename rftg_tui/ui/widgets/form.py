"""A form of Textual's own controls, described by a function that gives its fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Select, Static

from rftg_tui.ui.actions import Action
from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Span
from rftg_tui.ui.widgets.controls import PushButton, TextField
from rftg_tui.ui.widgets.text import Redrawable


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


class _ChoiceField(Select[tuple[int, str]]):
    """Its value is the index and the label of the option, so that a new language shows."""

    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]

    def __init__(self, form: "Form", get: Callable[[], Any]) -> None:
        self._form = form
        self._get = get
        self._labels: list[str] = []
        self._whole = False
        super().__init__([("", (0, ""))], allow_blank=False, type_to_search=False)

    def compose(self) -> ComposeResult:
        """There is always a value. Saying so now spares styling the field twice."""
        current, overlay = super().compose()
        yield current.add_class("-has-value")
        yield overlay

    def on_mount(self, event: events.Mount) -> None:
        """A screen that closes while it opens mounts no more parts, and `Select` needs its own."""
        self._whole = bool(self.query("#label"))
        event.prevent_default(not self._whole)

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Only the closed field is styled again. Its hidden list would cost twice as much."""
        for field in self.query_children("SelectCurrent"):
            field.update_node_styles()

    def _chosen(self) -> int:
        choice: Choice = self._get()
        values = [value for _, value in choice.options]
        return values.index(choice.value) if choice.value in values else 0

    def show(self) -> None:
        if not self._whole:
            return
        labels = [label for label, _ in self._get().options]
        self.visible = bool(labels)
        if not labels:
            return
        with self.prevent(Select.Changed):
            if labels != self._labels:
                self._labels = labels
                self.set_options((Content(label), (n, label)) for n, label in enumerate(labels))
            self.value = (chosen := self._chosen(), labels[chosen])

    def _choose(self, index: int) -> None:
        choice: Choice = self._get()
        choice.set(choice.options[index % len(choice.options)][1])
        self._form.changed()

    def on_select_changed(self, event: Select.Changed) -> None:
        if self._labels and self.selection and self.selection[0] != self._chosen():
            self._choose(self.selection[0])

    def action_step(self, by: int) -> None:
        if not self.expanded:
            self._choose(self._chosen() + by)

    def action_move(self, by: int) -> None:
        self._form.action_move(by)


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

    def __init__(self, fields: Callable[[], Sequence[Field]], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._get_fields = fields
        self._fields = fields()
        self._lines: list[tuple[Horizontal, Static]] = []
        self._controls: dict[_ChoiceField | _TypedField | PushButton, Callable[[], Control]] = {}

    def compose(self) -> ComposeResult:
        for index, field in enumerate(self._fields):
            label = Static(field.label, markup=False, classes="label")
            controls = [self._control(index, place) for place in range(len(field.controls))]
            line = Horizontal(label, *controls, classes="field -gap" if field.gap else "field")
            line.display = field.shown
            self._lines.append((line, label))
            yield line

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
        for (line, label), field in zip(self._lines, self._fields, strict=False):
            line.display = field.shown
            if label.content != field.label:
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
        lines = [line for line, _ in self._lines if line.display]
        focused = self.screen.focused
        if focused and (line := focused.parent) in lines:
            following = lines[(lines.index(line) + by) % len(lines)]
            self.screen.set_focus(following.children[1])
