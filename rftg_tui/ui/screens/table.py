"""The table screen: it follows a game at the reader's pace, and takes their answers."""

import asyncio
import time
from collections.abc import Hashable
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.containers import Container
from textual.timer import Timer
from textual.widget import Widget

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_core.view import WATCHER
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import listed, player_names
from rftg_tui.text.refusals import explain
from rftg_tui.ui.prompts.asides import Aside, Browse, Hints, best_moves
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.base import Answer, Prompt
from rftg_tui.ui.render.bars import sentence, tile_rows, title_row
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Seat, Tile
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.screens.table_parts import GameSource, Guide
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


class TableScreen(BaseScreen[None]):
    """`panel`, such as a chat, shares the board's room, and docks itself to one side of it."""

    BLANK = True
    AUTO_FOCUS = ""

    def __init__(
        self, source: GameSource, guide: Guide | None = None, panel: Widget | None = None
    ) -> None:
        super().__init__()
        self.source, self.guide, self._panel = source, guide, panel
        self.live, self.table = source.live, source.table
        self.viewer_state = ViewerState(self.t, self.table, source.seats)
        self._parts = [source, guide] if guide else [source]
        for part in self._parts:
            part.attach(self, self.viewer_state)
        if guide:
            self.viewer_state.make_prompt = guide.prompt_for
        self.board = Board()
        self.aside: Aside | None = None
        self.peeked: str | None = None
        """The tile that was clicked, whose text shows until the next key."""
        self._scene = Scene(self.table.view(WATCHER), 0)
        self._bars: object = None
        self._timer: Timer | None = None
        self._pause_ended = 0.0
        self._busy = ""
        self._ended = self._covered = False

    def scroller(self) -> None:
        return None

    def status(self) -> str:
        return " ".join(filter(None, (part.status() for part in self._parts)))

    def body(self) -> ComposeResult:
        if self.guide and self.guide.widget:
            yield self.guide.widget
        yield Container(self.board, self._panel) if self._panel else self.board

    def on_mount(self) -> None:
        self.table.listeners.append(self._table_changed)
        self.follow()
        for part in self._parts:
            part.opened()

    def on_unmount(self) -> None:
        self.table.listeners.remove(self._table_changed)
        for part in self._parts:
            part.closed()
        self.table.confirming -= set(self.source.seats)

    def on_resize(self) -> None:
        if self.guide:
            self.paint()

    def _table_changed(self) -> None:
        self.source.table_changed(self.follow)

    def on_screen_resume(self) -> None:
        self.follow()

    def redraw(self) -> None:
        self.follow()
        super().redraw()

    def follow(self) -> None:
        """Catch up with the table, the settings and the language."""
        viewer_state, aside = self.viewer_state, self.aside
        seats, before = set(self.source.seats), self.table.confirming
        confirms = self.rftg.settings.confirm_forced and not self.guide
        self.table.confirming = before | seats if confirms else before - seats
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
        if self.viewer_state.curtain is not None and not self._covered:
            from rftg_tui.ui.screens.curtain import CurtainScreen

            self._covered, self.aside, self.peeked = True, None, None
            self.app.push_screen(CurtainScreen(self.viewer_state), self._curtain_closed)
        elif self.table.over and self.viewer_state.caught_up and not (self._ended or self.guide):
            self.show_end()

    def _curtain_closed(self, choice: str | None) -> None:
        self._covered = choice == "quit"
        if choice == "quit":
            self.call_later(self.source.leave)
        elif choice == "undo":
            # Whoever holds the keyboard now is not the one whose move it was.
            self.viewer_state.curtain = self.viewer_state.seat
            self.table.undo(self.viewer_state.seat)
        else:
            self.viewer_state.lift_curtain()
            self.follow()

    def show_end(self) -> None:
        from rftg_tui.ui.screens.end import EndScreen

        self._ended = True
        source = self.source
        end = EndScreen(self.table, source.end_actions, source.final_ranks(), source.end_note)
        self.app.push_screen(end, self.perform_later)

    @property
    def _asking(self) -> bool:
        return self.guide is None or self.guide.asks()

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that takes the keys now."""
        return self.aside or (self.viewer_state.prompt if self._asking and not self._busy else None)

    def scene(self) -> Scene:
        viewer_state = self.viewer_state
        if viewer_state.curtain is not None:
            # Not even for one frame may the next person see the last one's table.
            return Scene(self.table.view(WATCHER), viewer_state.curtain)
        seat = max(0, viewer_state.seat)
        scene = Scene(
            viewer_state.view, seat, viewer_state.log, self._idle_rows, tags=self.source.tags()
        )
        if prompt := self.aside or (self._asking and viewer_state.prompt):
            prompt.dress(scene)
        elif viewer_state.telling:
            scene.lit, scene.ask_height = frozenset(["log"]), 1
        elif not self._asking:
            scene.ask, scene.ask_height = lambda width: [], 0
        if self._busy and not self.aside:
            scene.ask = partial(sentence, self.t, self._busy, role="dim")
        if banner := self.source.banner():
            scene.ask = partial(sentence, self.t, banner, role="warn bold")
            scene.ask_height = max(2, scene.ask_height)
        if self.guide:
            self.guide.dress(scene)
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
        tagged = zip(player_names(view), self.source.tags(), strict=True)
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
        t, seat = self.t, self.viewer_state.seat
        if seat < 0:
            return []
        undoable = self._can_replace_layout() or self.table.can_undo(seat)
        redoable = self.table.can_redo(seat)
        actions = [
            Action("undo", t("table.keys.undo"), self.undo, rank=1 if undoable else None),
            Action("redo", t("table.keys.redo"), self.redo, rank=1 if redoable else None),
        ]
        if self.viewer_state.prompt:
            if self.source.hints:
                actions.append(Action("hint", t("table.keys.hint"), self.hint, rank=1))
            actions.append(Action("type", t("table.keys.type"), self.type_move, rank=4))
        return actions

    def actions(self) -> list[Action]:
        t, prompt = self.t, self.prompt
        actions = [
            Action(c.name, c.label, partial(self.press, c.name), "", c.rank, c.shown_as, c.title)
            for c in (prompt.all_controls() if prompt else [])
        ]
        if self.aside:
            actions.append(Action("back", t("ui.back"), self._close_aside, "escape", rank=0))
        elif self.table.over and self.viewer_state.caught_up and not self.guide:
            actions.append(Action("confirm", t("table.keys.standings"), self.show_end, rank=0))
        actions += [
            *self.deciding_actions(),
            Action("rivals", t("table.keys.rivals"), self.next_rival, rank=0 if self.aside else 1),
            Action("inspect", t("table.keys.inspect"), self.inspect, rank=2),
            Action("log", t("table.keys.log"), self.show_log, rank=2),
            Action("tiles", t("table.keys.tiles"), self.show_tiles, rank=4),
            Action("quit", t("table.keys.quit"), self.source.leave, rank=2),
            Action("help", t("table.keys.help"), self.show_help, "f1", rank=0),
        ]
        for part in self._parts:
            actions = part.actions(actions)
        return actions

    async def take_key(self, key: str) -> bool:
        if self.source.takes_input():
            return True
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
        if self.source.takes_input():
            message.prevent_default()
        elif self._skip_pause():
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
        if not moves or (self.guide and not self.guide.allows(moves)):
            self.paint()
        elif self.table.bot_turn():
            self._busy = self.t("table.bots_thinking")
            self.paint()
            self.run_worker(self.submit(moves))
        else:
            await self.submit(moves)

    async def submit(self, moves: list[Move]) -> None:
        viewer_state = self.viewer_state
        try:
            await self.live.submit(viewer_state.seat, viewer_state.turn, moves)
        except IllegalMove as refusal:
            if viewer_state.prompt:
                viewer_state.prompt.fault = explain(self.t, refusal)
            else:
                self.rftg.tell(explain(self.t, refusal), "warning")
        else:
            if self.guide:
                self.guide.played()
        finally:
            self._busy = ""
        self.paint()

    def _can_replace_layout(self) -> bool:
        view = self.viewer_state.view
        idle = self.viewer_state.caught_up and not self.viewer_state.prompt
        return idle and view.step == "assign" and view.me.layout is not None

    def undo(self) -> None:
        viewer_state, self.aside = self.viewer_state, None
        if not (viewer_state.prompt and viewer_state.prompt.undo_draft()):
            self._take_back()
        self.paint()

    def _take_back(self) -> None:
        viewer_state = self.viewer_state
        if move := self.table.undo(viewer_state.seat):
            if viewer_state.prompt:
                viewer_state.prompt.adopt(move)
        elif self._can_replace_layout() and not self.table.bot_at(viewer_state.seat):
            viewer_state.open_prompt(self.t)
        else:
            self.rftg.tell(self.t("table.no_undo"))

    def redo(self) -> None:
        if not self.table.redo(self.viewer_state.seat):
            self.rftg.tell(self.t("table.no_redo"))

    def hint(self) -> None:
        if (prompt := self.viewer_state.prompt) and not self._busy:
            self._busy, self.aside = self.t("table.hint.thinking"), None
            self.paint()
            self.run_worker(self._show_hints(prompt))

    async def _show_hints(self, prompt: Prompt) -> None:
        try:
            loop = asyncio.get_running_loop()
            advice = await loop.run_in_executor(self.live.executor, best_moves, prompt.view)
        finally:
            self._busy = ""
        if prompt is self.viewer_state.prompt:
            self.source.hint_used()
            self.aside = Hints(prompt, advice)
        self.paint()

    def type_move(self) -> None:
        from rftg_tui.orders.typed import typed_moves
        from rftg_tui.ui.screens.dialogs import LineScreen

        viewer_state, turn = self.viewer_state, self.viewer_state.turn

        def fault(text: str) -> str | None:
            try:
                typed_moves(text, viewer_state.view)
            except Problem as problem:
                return problem.describe(self.t) if text else None
            return None

        async def entered(text: str | None) -> None:
            if text and viewer_state.prompt and turn == viewer_state.turn:
                await self.answer(typed_moves(text, viewer_state.view))

        self.app.push_screen(LineScreen(":", self.t("table.type_help"), fault), entered)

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
        from rftg_tui.ui.screens.log import LogScreen

        self.app.push_screen(LogScreen(self.viewer_state.log, self.viewer_state.seat))

    def show_tiles(self) -> None:
        from rftg_tui.ui.screens.tiles import TilesScreen

        self.app.push_screen(TilesScreen(self.viewer_state.view))

    def show_help(self) -> None:
        from rftg_tui.text.rules import topic_for
        from rftg_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen(topic_for(self.viewer_state.view)))
