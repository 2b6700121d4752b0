"""What every screen shares: a title, actions with keys, a footer, and a minimum size."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from inspect import iscoroutine
from typing import TypeVar

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.notifications import SeverityLevel
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from rftg_tui.settings import keys
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.ui.actions import Action
from rftg_tui.ui.context import AppContext, context_of
from rftg_tui.ui.render.frame import NARROW_BELOW
from rftg_tui.ui.render.keybar import READ_ON_KEY, Do, KeyHint, key_bar
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, spread, styled
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.lists import RowWidget
from rftg_tui.ui.widgets.text import Panel, Redrawable

_USUAL_HEIGHT = 23
_TWO_LINES_OF_KEYS = 20
"""From this height, a narrow window has them."""
_SYMBOLS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}
# In ASCII, "^v" would read as a key with Ctrl.
_SPELLED = {"↑↓": "up/dn", "←→": "lt/rt"}
_LINES = Do("lines")
Result = TypeVar("Result")


def _takes_text(widget: Widget) -> bool:
    return widget.check_consume_key("a", "a")


class BaseScreen(Screen[Result], Redrawable):
    """Override `heading`, `body` and `actions`.

    In a narrow window it has the class `-slim`, in a low one `-low`, and in either `-compact`.
    """

    LEAST_SIZE = (40, 15)
    NEEDS_ALL_STYLES = True
    # Textual's own repaints the whole screen at every move of the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    _styled_in = ""

    @property
    def rftg(self) -> AppContext:
        return context_of(self)

    @property
    def t(self) -> Translator:
        return self.rftg.t

    def heading(self) -> str:
        return ""

    def status(self) -> str:
        """The right end of the title bar."""
        return ""

    def body(self) -> ComposeResult:
        yield from ()

    def actions(self) -> list[Action]:
        return [self.back_action()]

    def back_action(self, other_keys: str = "") -> Action:
        return Action("back", self.t("ui.back"), self.close, f"escape {other_keys}".strip(), rank=0)

    def may_exit(self) -> bool:
        """Asked before the program quits. A screen that would lose work asks its own question."""
        return True

    def in_lines(self) -> list[str] | None:
        """The command that goes on from this screen in line mode, if it has one of its own."""
        return None

    def clicked(self, hit: Hashable) -> None:
        """A click on a span of one of this screen's canvases."""

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, which only a new theme calls for."""
        event.refresh_styles = self._styled_in not in ("", self.app.theme)
        self._styled_in = self.app.theme

    def compose(self) -> ComposeResult:
        # Textual sets these classes only after a first layout, which would flash by.
        breakpoints = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        for points, size in zip(breakpoints, self.app.size, strict=True):
            if points:
                self.add_class(max(point for point in points if point[0] <= size)[1])
        self.title_bar = Canvas(lambda width, _: [self.title_row(width)], height=1, id="title-bar")
        yield self.title_bar
        yield from self.body()
        yield self.footer()

    def title_row(self, width: int) -> Row:
        left = [Span(f" {self.heading()}", "title")]
        right = [Span(f" {self.status()} ", "dim")]
        return styled(spread(left, right, width), "bar")

    def footer(self) -> Canvas:
        def draw(width: int, height: int) -> list[Row]:
            return [styled(row, "bar") for row in key_bar(self._hints(), width, height)]

        self.key_line = Canvas(draw, height=1, id="key-line")
        self._follow_size()
        return self.key_line

    @property
    def is_slim(self) -> bool:
        return self.app.size.width < NARROW_BELOW

    @property
    def is_low(self) -> bool:
        return self.app.size.height < _USUAL_HEIGHT

    @property
    def is_compact(self) -> bool:
        return self.is_slim or self.is_low

    def _follow_size(self) -> None:
        self.update_classes(
            {"-slim": self.is_slim, "-low": self.is_low, "-compact": self.is_compact},
            update=self.is_mounted,
        )
        is_tall = self.app.size.height >= _TWO_LINES_OF_KEYS
        self.key_line.styles.height = 2 if self.is_slim and is_tall else 1

    def close(self, result: Result | None = None) -> None:
        """Leave the screen, or the program if this is its only one."""
        if self.app.screen is not self:
            return
        if len(self.app.screen_stack) > 2:
            self.dismiss(result)
        else:
            self.app.exit()

    @contextmanager
    def telling_problems(self, severity: SeverityLevel = "error") -> Iterator[None]:
        """A `Problem` ends the block, and is shown as a toast."""
        try:
            yield
        except Problem as problem:
            self.rftg.tell(problem.describe(self.t), severity)

    def redraw(self) -> None:
        """Also called when the language or the theme changes."""
        for widget in self.walk_children():
            if isinstance(widget, Canvas | Redrawable) and widget.is_mounted:
                widget.redraw()

    def keys_of(self, action: Action) -> list[str]:
        if action.name in keys.DEFAULTS:
            return [self.rftg.key_for(action.name), *action.key.split()]
        return action.key.split()

    def key_name(self, key: str) -> str:
        name = f"ui.key.{key}"
        return self.t(name) if self.t.has(name) else _SYMBOLS.get(key, key).replace("ctrl+", "^")

    def key_shown(self, action: Action) -> str:
        """How the footer, the palette and buttons name an action's key."""
        if self.rftg.active_theme.ascii and action.shown_as in _SPELLED:
            return _SPELLED[action.shown_as]
        return action.shown_as or "".join(map(self.key_name, self.keys_of(action)[:1]))

    def _reading_on(self) -> list[Action]:
        """A panel of text takes no focus, so in a small window it has a key to scroll it."""
        panels = self.query(Panel) if self.is_compact else ()
        cut = [one for one in panels if one.show_vertical_scrollbar]
        label = self.t("table.keys.read_on")
        return [Action("read_on", label, one.read_on, READ_ON_KEY, rank=-1) for one in cut[:1]]

    def all_actions(self) -> list[Action]:
        own = self.actions() + self._reading_on()
        names = {action.name for action in own}
        actions = own + [action for action in self.rftg.actions() if action.name not in names]
        # A key that someone has chosen wins over a fixed one.
        rebound = self.rftg.settings.keys
        if chosen := {rebound[action.name] for action in actions if action.name in rebound}:
            return [
                action._replace(key=" ".join(k for k in action.key.split() if k not in chosen))
                for action in actions
            ]
        return actions

    def _hints(self) -> list[KeyHint]:
        hints = [KeyHint("^c", self.t("ui.copy"), "copy", 0)] if self.selections else []
        return hints + [
            KeyHint(key, action.label, action.name, action.rank)
            for action in self.all_actions()
            if action.rank is not None and (key := self.key_shown(action))
        ]

    async def perform(self, action: Action) -> None:
        # One of Textual's own actions raises this when it has nothing to do, such as to scroll.
        with suppress(SkipAction):
            result = action.run()
            # Only a coroutine: awaiting a screen's dismissal from its own handler would never end.
            if iscoroutine(result):
                await result

    def perform_later(self, action: Action | None) -> None:
        """Run an action that a screen over this one chose, once that screen has gone."""
        if action:
            self.call_later(self.perform, action)

    @property
    def too_small(self) -> bool:
        width, height = self.app.size
        return width < self.LEAST_SIZE[0] or height < self.LEAST_SIZE[1]

    async def take_key(self, key: str) -> bool:
        """Run the action that has this key, and say whether there was one."""
        for action in self.all_actions():
            if key in self.keys_of(action):
                await self.perform(action)
                return True
        return False

    async def on_key(self, event: events.Key) -> None:
        """The app sends every key here, so that keys act in the order in which they were typed.

        Left to itself, Textual runs a letter at once and a binding later, and a quick typist or a
        slow connection would see them swapped.
        """
        event.stop()
        event.prevent_default()
        if self.app.screen is not self:
            # Typed ahead while another screen was opening.
            self.app.screen.post_message(event.copy())
        elif event.key in ("ctrl+c", "super+c"):
            await self._copy_or_quit(event.key)
        elif not self.too_small:
            self.rftg.clear_notices(only_read=True)
            await self._route(event)
        elif event.key == "enter":
            self.rftg.go_on_in_lines()

    async def _route(self, event: events.Key) -> None:
        focused = self.focused
        key = keys.pressed(event.key, event.character)
        if focused and _takes_text(focused):
            own = event.copy()
            own.stop()
            await focused.on_event(own)
            if event.is_printable or (key == "enter" and key not in self.active_bindings):
                return
        if focused is None or self._claims(key, focused):
            taken = await self.take_key(key) or await self._run_binding(key)
        else:
            taken = await self._run_binding(key) or await self.take_key(key)
        if not taken:
            await self._run_binding(key, of_screen=True)

    def _claims(self, key: str, focused: Widget) -> bool:
        """Whether the screen's actions get a key before the widget in focus does."""
        if key in ("enter", "escape"):
            return isinstance(focused, RowWidget) or _takes_text(focused)
        return any(key in action.key.split() for action in self.all_actions())

    async def _run_binding(self, key: str, of_screen: bool = False) -> bool:
        """Run Textual's binding for a key: the nearest widget's that takes it, or the screen's."""
        for node, bindings in self._modal_binding_chain:
            if (node is self) == of_screen:
                for binding in bindings.key_to_bindings.get(key, ()):
                    if await self.app.run_action(binding.action, node):
                        return True
        return False

    async def _copy_or_quit(self, key: str) -> None:
        if not (self._copy_selection() or await self._run_binding(key)) and key == "ctrl+c":
            self.rftg.request_exit()

    def _copy_selection(self) -> bool:
        text = self.get_selected_text()
        self.clear_selection()
        if text:
            self.app.copy_to_clipboard(text)
        self.key_line.redraw()
        return bool(text)

    def on_text_selected(self) -> None:
        self.key_line.redraw()

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if self.app.screen is not self:
            return
        if message.hit == _LINES:
            self.rftg.go_on_in_lines()
            return
        for action in self.all_actions():
            if isinstance(message.hit, Do) and message.hit.action == action.name:
                await self.perform(action)
                return
        self.clicked(message.hit)

    def on_resize(self) -> None:
        self._follow_size()
        if self.is_compact:
            self.call_after_refresh(self.key_line.redraw)
        cover = self.query("#too-small")
        if self.too_small and not cover:
            self.mount(Canvas(self._draw_too_small, id="too-small"))
        elif cover:
            cover.first().display = self.too_small

    def _draw_too_small(self, width: int, height: int) -> list[Row]:
        need = "×".join(map(str, self.LEAST_SIZE))
        text = self.t("ui.too_small", width=width, height=height, need=need)
        rows = [
            *(styled(row, hit=_LINES) for row in paragraphs(self.t("ui.in_lines"), width, "key")),
            *paragraphs(text, width, "warn"),
        ]
        rows = [fit(row, width, "center") for row in rows]
        return [[] for _ in range((height - len(rows)) // 2)] + rows
