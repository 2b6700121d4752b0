"""Textual's `Input` and `Button`, in the reader's language."""

from collections.abc import Callable
from inspect import iscoroutine
from typing import Self

from textual import events
from textual.content import Content
from textual.widgets import Button, Input

from rftg_tui.text.safe import printable
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.widgets.text import Redrawable, Wording, content, worded


class TextField(Input, Redrawable):
    """A line to type in. Its cursor does not blink, so that an idle screen draws nothing."""

    def __init__(self, value: str = "", *, placeholder: Wording = "", limit: int = 200) -> None:
        super().__init__(value, max_length=limit, compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._hint = placeholder
        self._limit = limit

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.placeholder = worded(self._hint)

    def on_paste(self, event: events.Paste) -> None:
        """`Input` would keep only the first line, and nothing of a paste that is too long."""
        event.stop()
        event.prevent_default()
        start, end = sorted(self.selection)
        room = self._limit - len(self.value) + end - start
        line = " ".join(filter(None, event.text.splitlines()))
        self.replace(printable(line[: max(0, room)]), start, end)

    def action_copy(self) -> None:
        """Drop the selection once it is copied, so that the next Ctrl+C quits."""
        super().action_copy()
        self.cursor_position = self.selection.end


class PushButton(Button, Redrawable):
    """A button of one line that calls `run`. The class `-primary` lights it."""

    def __init__(
        self, label: Callable[[], Row], run: Callable[[], object], *, classes: str | None = None
    ) -> None:
        super().__init__("", compact=True, classes=classes)
        self._get_label = label
        self._run = run
        self.redraw()

    def redraw(self) -> None:
        label = content(self, self._get_label())
        if not label.is_same(Content.from_text(self.label)):
            resized = label.plain != str(self.label)
            self.label = label
            self.refresh(layout=resized)

    def press(self) -> Self:
        """Act at once, so that a key typed ahead reaches the screen that this one opens."""
        if not self.disabled and self.screen.is_active:
            result = self._run()
            if iscoroutine(result):
                self.screen.call_next(lambda: result)
        return self
