"""A table to look at: it follows the game at the reader's pace, and lets them look around."""

import time
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.timer import Timer

from rftg_core.view import WATCHER
from rftg_tui.game.table import Table
from rftg_tui.text.events import Line
from rftg_tui.text.names import listed, player_names
from rftg_tui.ui.prompts.asides import Aside, Browse, Hints
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.base import Answer, Prompt
from rftg_tui.ui.render.bars import sentence, tile_rows, title_row
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Seat, Tile
from rftg_tui.ui.render.story import log_rows
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets.board import Board
from rftg_tui.ui.widgets.canvas import Canvas

_SECONDS_A_LINE: Final = {"slow": 1.0, "normal": 0.5, "fast": 0.18, "instant": 0.0}
# A key meant to skip a pause that has just ended must not confirm the next question unread.
_GRACE_SECONDS: Final = 0.4
_PROMPT_KEYS: Final = {
    **{key: key for key in ("left", "right", "up", "down", *"123456")},
    "tab": "next",
    "shift+left": "push_left",
    "shift+right": "push_right",
}
_LOOKING: Final = ("rivals", "inspect", "log", "tiles", "help", "settings", "language", "quit")
_UNHURRIED_LINES: Final = 10
_LOG_LINES: Final = 3000


class WatchingScreen(BaseScreen[None]):
    BLANK = True

    def __init__(self, table: Table, seats: Sequence[int]) -> None:
        super().__init__()
        self.table = table
        self.viewer_state = ViewerState(self.t, table, seats)
        self.board = Board()
        self.aside: Aside | None = None
        self.peeked: str | None = None
        """The tile that was clicked, whose text shows until the next key."""
        self._scene = Scene(table.view(WATCHER), 0)
        self._bars: object = None
        self._timer: Timer | None = None
        self._pause_ended = 0.0
        self._ended = False

    def tags(self) -> list[str]:
        """A word for each seat."""
        return ["" if s == "human" else self.t(f"names.seat.{s}") for s in self.table.seats]

    def log_lines(self, count: int) -> list[Line]:
        return self.viewer_state.log(count)

    def leave(self) -> None:
        self.close()

    def end_actions(self) -> list[Action]:
        """What the final screen offers. It has closed by the time one of them runs."""
        return [Action("quit", self.t("end.leave"), self.leave)]

    def final_ranks(self) -> list[int] | None:
        """Each seat's place, where the table overrules the score."""
        return None

    def scroller(self) -> None:
        return None

    def body(self) -> ComposeResult:
        yield self.board

    def on_mount(self) -> None:
        self.table.listeners.append(self.follow)
        self.follow()

    def on_unmount(self) -> None:
        self.table.listeners.remove(self.follow)

    def on_screen_resume(self) -> None:
        self.follow()

    def redraw(self) -> None:
        self.follow()
        super().redraw()

    def follow(self) -> None:
        """Catch up with the table, the settings and the language."""
        viewer_state, aside = self.viewer_state, self.aside
        viewer_state.follow(self.t, self.rftg.settings.pace != "instant")
        self._bars = None
        if isinstance(aside, Hints) and aside.under is not viewer_state.prompt:
            self.aside = None
        elif isinstance(aside, Browse):
            self.aside = Browse(self.t, viewer_state.view, aside.seat)
            self.aside.down.point(aside.down.current)
        if viewer_state.telling and self._timer is None and self.is_current:
            self._tell_next()
            return
        self.paint()
        if self.is_current and self.app.screen is self:
            self.open_what_is_due()

    def _tell_next(self) -> None:
        line = self.viewer_state.tell_next()
        own = line is not None and (line.seat == self.viewer_state.seat or line.kind == "reveal")
        seconds = _SECONDS_A_LINE[self.rftg.settings.pace] * (1.3 if own else 0.8)
        seconds *= min(1, _UNHURRIED_LINES / max(1, self.viewer_state.untold()))
        self._timer = self.set_timer(max(seconds, 0.01), self._pause_over)
        self.follow()
        if not self.viewer_state.telling:
            self._pause_ended = time.monotonic()

    def _pause_over(self) -> None:
        self._timer = None
        self.follow()

    def open_what_is_due(self) -> None:
        if self.table.over and self.viewer_state.caught_up and not self._ended:
            self.show_end()

    def show_end(self) -> None:
        from rftg_tui.ui.screens.end import EndScreen

        self._ended = True
        end = EndScreen(self.table, self.end_actions, self.final_ranks())
        self.app.push_screen(end, self.perform_later)

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that takes the keys now."""
        return self.aside

    def scene(self) -> Scene:
        viewer_state = self.viewer_state
        if viewer_state.curtain is not None:
            # Not even for one frame may the next person see the last one's table.
            return Scene(self.table.view(WATCHER), viewer_state.curtain)
        seat = max(0, viewer_state.seat)
        scene = Scene(viewer_state.view, seat, self.log_lines, self._idle_rows, tags=self.tags())
        if prompt := self.aside or viewer_state.prompt:
            prompt.dress(scene)
        elif viewer_state.telling:
            scene.lit, scene.ask_height = frozenset(["log"]), 1
        if self.peeked:
            scene.ask = partial(tile_rows, self.t, self.peeked)
            scene.ask_height = max(3, scene.ask_height)
        return scene

    def _idle_rows(self, width: int) -> list[Row]:
        t, view = self.t, self.viewer_state.view
        if self.viewer_state.telling:
            return sentence(t, t("table.skip"), width, "dim")
        if view.step == "over":
            return sentence(t, t("table.over"), width, "bold")
        tagged = zip(player_names(view), self.tags(), strict=True)
        names = [f"{name} ({tag})" if tag else name for name, tag in tagged]
        awaited = [names[seat] for seat in self.table.state.awaiting]
        return sentence(t, t("table.waiting", names=listed(t, awaited)), width, "dim")

    def paint(self) -> None:
        scene, prompt = self.scene(), self.prompt
        self._scene = scene
        self.board.show(scene)
        bars = (scene.view, scene.seat, self.status(), prompt, prompt and prompt.controls())
        if bars != self._bars:
            self._bars = bars
            self.title_bar.redraw()
            self.key_line.redraw()

    def title_row(self, width: int) -> Row:
        return title_row(self.t, self._scene, width, self.status())

    def deciding_actions(self) -> list[Action]:
        return []

    def actions(self) -> list[Action]:
        t, prompt = self.t, self.prompt
        actions = [
            Action(c.name, c.label, partial(self.press, c.name), "", c.rank, c.shown_as, c.title)
            for c in (prompt.all_controls() if prompt else [])
        ]
        if self.aside:
            actions.append(Action("back", t("ui.back"), self._close_aside, "escape", rank=0))
        elif self.table.over and self.viewer_state.caught_up:
            actions.append(Action("confirm", t("table.keys.standings"), self.show_end, rank=0))
        return [
            *actions,
            *self.deciding_actions(),
            Action("rivals", t("table.keys.rivals"), self.next_rival, rank=0 if self.aside else 1),
            Action("inspect", t("table.keys.inspect"), self.inspect, rank=2),
            Action("log", t("table.keys.log"), self.show_log, rank=2),
            Action("tiles", t("table.keys.tiles"), self.show_tiles, rank=4),
            Action("quit", t("table.keys.quit"), self.leave, rank=2),
            Action("help", t("table.keys.help"), self.show_help, "f1", rank=0),
        ]

    async def take_key(self, key: str) -> bool:
        # A key that only looks at things does that too; any other would answer a question unread.
        looking = (self.rftg.key_for(name) for name in _LOOKING)
        if self._skip_pause() and key not in (*looking, "ctrl+p", "f1"):
            return True
        if (
            key == self.rftg.key_for("confirm")
            and time.monotonic() - self._pause_ended < _GRACE_SECONDS
        ):
            return True
        if self.peeked:
            self.peeked = None
            self.paint()
        if key in _PROMPT_KEYS:
            await self.press(_PROMPT_KEYS[key])
        elif not await super().take_key(key):
            # Without a place on the line of keys, these two still work.
            named = {self.rftg.key_for(name): name for name in ("confirm", "toggle")}
            if key not in named:
                return False
            await self.press(named[key])
        return True

    def _skip_pause(self) -> bool:
        if not self.viewer_state.telling:
            return False
        self.viewer_state.skip()
        self.follow()
        return True

    async def press(self, name: str) -> None:
        if prompt := self.prompt:
            await self.answer(prompt.press(name))

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        hit, prompt = message.hit, self.prompt
        self.peeked = None
        if self._skip_pause():
            message.prevent_default(not (isinstance(hit, Do) and hit.action in _LOOKING))
        elif prompt and prompt.takes(hit):
            message.prevent_default()
            await self.answer(prompt.click(hit))

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, Tile):
            self.peeked = hit.id
        elif isinstance(hit, Seat):
            self._browse(hit.seat)
        self.paint()

    async def on_mouse_scroll_down(self) -> None:
        await self._wheel("down")

    async def on_mouse_scroll_up(self) -> None:
        await self._wheel("up")

    async def _wheel(self, way: str) -> None:
        """The wheel reaches what has scrolled out of a crowded zone. It never changes a layout."""
        sideways = {"down": "right", "up": "left"}
        await self.press(sideways[way] if isinstance(self.prompt, AssignPrompt) else way)

    def on_canvas_dragged(self, message: Canvas.Dragged) -> None:
        if prompt := self.prompt:
            prompt.drag(message.source, message.target)
            self.paint()

    async def answer(self, moves: Answer) -> None:
        """What a prompt gave for a key or a click."""
        if self.aside and self.aside.closed:
            self.aside = None
        self.paint()

    def _browse(self, seat: int) -> None:
        self.aside = Browse(self.t, self.viewer_state.view, seat)
        self.paint()

    def _close_aside(self) -> None:
        self.aside = None
        self.paint()

    def inspect(self) -> None:
        if isinstance(self.aside, Browse):
            self._close_aside()
        else:
            self._browse(self._scene.seat)

    def next_rival(self) -> None:
        seat = (self._scene.seat + 1) % len(self.table.seats)
        if seat == self.viewer_state.seat:
            self._close_aside()
        else:
            self._browse(seat)

    def show_log(self) -> None:
        from rftg_tui.ui.screens.dialogs import PageScreen

        def lines(width: int) -> list[Row]:
            return log_rows(self.t, self.log_lines(_LOG_LINES), width, self.viewer_state.seat)

        self.app.push_screen(PageScreen(self.t("table.log"), lines, at_end=True))

    def show_tiles(self) -> None:
        from rftg_tui.ui.screens.tiles import TilesScreen

        self.app.push_screen(TilesScreen(self.viewer_state.view))

    def show_help(self) -> None:
        from rftg_tui.text.rules import topic_for
        from rftg_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen(topic_for(self.viewer_state.view)))
