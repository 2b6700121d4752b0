"""What every screen shares: a title, actions with keys, the line of keys, and a minimum size."""

from collections.abc import Callable, Hashable
from inspect import isawaitable
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from rftg_tui.settings import keys
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.keybar import Do, KeyHint, key_bar
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, spread, styled
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Scrolling

if TYPE_CHECKING:
    from rftg_tui.ui.app import RftgApp

MIN_WIDTH, MIN_HEIGHT = 80, 24
_SYMBOLS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc"}
_NOTICE_ROLES = {"information": "bold", "warning": "warn bold", "error": "bad bold"}
_NOTICE_ROWS = 6
# In ASCII, "^v" would read as a key with Ctrl.
_SPELLED = {"↑↓": "up/dn", "←→": "lt/rt"}
Result = TypeVar("Result")


class Action(NamedTuple):
    """Something that a key, a click on the line of keys, or the command palette does."""

    name: str
    label: str
    run: Callable[[], object]
    key: str = ""
    """Keys separated by spaces. An action named in `keys.DEFAULTS` has the user's key instead."""
    rank: int | None = 1
    """On a crowded line of keys, high ranks go first. None is never shown there."""
    shown_as: str = ""
    title: str = ""
    """A longer label for the palette."""


class BaseScreen(Screen[Result]):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    BaseScreen { layers: base cover; overflow: hidden hidden; }
    BaseScreen > #too-small { layer: cover; dock: top; width: 100%; height: 100%; }
    """

    @property
    def rftg(self) -> "RftgApp":
        return cast("RftgApp", self.app)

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

    def back_action(self) -> Action:
        return Action("back", self.t("ui.back"), self.close, "escape", rank=0)

    def scroller(self) -> Scrolling | None:
        """The list or page that gets the arrow keys."""
        return next(iter(self.query(Scrolling)), None)

    def clicked(self, hit: Hashable) -> None:
        """A click on a span of one of this screen's canvases."""

    def compose(self) -> ComposeResult:
        self.title_bar = Canvas(lambda width, _: [self.title_row(width)], height=1)
        self.key_line = Canvas(lambda width, _: self._foot_rows(width), height=1)
        yield self.title_bar
        yield from self.body()
        yield self.key_line

    def title_row(self, width: int) -> Row:
        left, right = [Span(f" {self.heading()}", "title")], [Span(f" {self.status()} ", "dim")]
        return styled(spread(left, right, width), "bar")

    def _notice_rows(self, width: int) -> list[Row]:
        rows = [
            styled(fit([Span(" "), *row], width), "bar")
            for notice in self.rftg.notices
            for row in paragraphs(notice.text, width - 2, _NOTICE_ROLES[notice.severity])
        ]
        return rows[-_NOTICE_ROWS:]

    def _foot_rows(self, width: int) -> list[Row]:
        return [*self._notice_rows(width), key_bar(self._hints(), width)]

    def draw_foot(self) -> None:
        """The notices and the line of keys."""
        self.key_line.styles.height = 1 + len(self._notice_rows(self.app.size.width))
        self.key_line.redraw()

    def on_screen_resume(self) -> None:
        self.draw_foot()

    def close(self, result: Result | None = None) -> None:
        """Leave the screen, or the program if this is its only one."""
        if self.app.screen is not self:
            return
        if len(self.app.screen_stack) > 2:
            self.dismiss(result)
        else:
            self.app.exit()

    def redraw(self) -> None:
        """Also called when the language or the theme changes."""
        for canvas in self.query(Canvas):
            canvas.redraw()

    def keys_of(self, action: Action) -> list[str]:
        if action.name in keys.DEFAULTS:
            return [self.rftg.key_for(action.name), *action.key.split()]
        return action.key.split()

    def key_name(self, key: str) -> str:
        name = f"ui.key.{key}"
        return self.t(name) if self.t.has(name) else _SYMBOLS.get(key, key).replace("ctrl+", "^")

    def all_actions(self) -> list[Action]:
        own = self.actions()
        names = {action.name for action in own}
        return own + [action for action in self.rftg.actions() if action.name not in names]

    def _hints(self) -> list[KeyHint]:
        spelled = _SPELLED if self.rftg.active_theme.ascii else {}
        return [
            KeyHint(
                spelled.get(a.shown_as, a.shown_as) or self.key_name(self.keys_of(a)[0]),
                a.label,
                a.name,
                a.rank,
            )
            for a in self.all_actions()
            if a.rank is not None and (a.shown_as or self.keys_of(a))
        ]

    async def perform(self, action: Action) -> None:
        result = action.run()
        # Awaiting a screen's dismissal from its own handler would never end.
        if isawaitable(result) and hasattr(result, "cr_frame"):
            await result

    def perform_later(self, action: Action | None) -> None:
        """Run an action that a screen over this one chose, once that screen has gone."""
        if action:
            self.call_later(self.perform, action)

    @property
    def too_small(self) -> bool:
        width, height = self.app.size
        return width < MIN_WIDTH or height < MIN_HEIGHT

    async def take_key(self, key: str) -> bool:
        """Act on a key, and say whether it meant anything."""
        for action in self.all_actions():
            if key in self.keys_of(action):
                await self.perform(action)
                return True
        scroller = self.scroller()
        return scroller is not None and scroller.take_key(key)

    async def on_key(self, event: events.Key) -> None:
        if self.focused and (event.is_printable or event.key == "enter"):
            return
        self.rftg.clear_notices(only_read=True)
        if self.app.screen is not self:
            # Typed ahead while another screen was opening.
            self.app.post_message(events.Key(event.key, event.character))
        elif not self.too_small and not await self.take_key(
            keys.pressed(event.key, event.character)
        ):
            return
        event.stop()
        event.prevent_default()

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if self.app.screen is not self:
            return
        for action in self.all_actions():
            if isinstance(message.hit, Do) and message.hit.action == action.name:
                await self.perform(action)
                return
        self.clicked(message.hit)

    def on_mouse_up(self) -> None:
        self.rftg.clear_notices(only_read=True)

    def on_resize(self) -> None:
        self.draw_foot()
        cover = self.query("#too-small")
        if self.too_small and not cover:
            self.mount(Canvas(self._draw_too_small, id="too-small"))
        elif cover:
            cover.first().display = self.too_small

    def _draw_too_small(self, width: int, height: int) -> list[Row]:
        text = self.t("ui.too_small", width=width, height=height, need=f"{MIN_WIDTH}×{MIN_HEIGHT}")
        rows = [fit(row, width, "center") for row in paragraphs(text, width - 2, "warn")]
        return [[] for _ in range((height - len(rows)) // 2)] + rows
