"""The table screen: it follows a game at the reader's pace, and takes their answers."""

from collections import deque
from collections.abc import Hashable
from functools import partial
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.timer import Timer
from textual.widget import Widget

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_core.view import WATCHER
from rftg_tui.text.refusals import explain
from rftg_tui.ui.actions import Action
from rftg_tui.ui.pacing import Animator, motion_between, rest_seconds
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asides import Aside, Browse, Compare
from rftg_tui.ui.prompts.base import Answer, Prompt
from rftg_tui.ui.prompts.controls import FIXED_KEYS, Key, Press
from rftg_tui.ui.render.bars import title_row
from rftg_tui.ui.render.keybar import READ_ON_KEY, Do
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Seat, Tile
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.table_coach import TableCoach
from rftg_tui.ui.screens.table_pages import TablePages
from rftg_tui.ui.screens.table_parts import GameSource, Guide
from rftg_tui.ui.staging import say, staged
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets.canvas import Canvas

_LOOKING: Final = ("rivals", "inspect", "log", "tiles", "help", "settings", "language", "quit")


class _BoardAndPanel(Container):
    BLANK = True


class TableScreen(BaseScreen[None]):
    """`panel`, such as a chat, shares the board's room, and docks itself to one side of it."""

    BLANK = True
    AUTO_FOCUS = ""

    def __init__(
        self, source: GameSource, guide: Guide | None = None, panel: Widget | None = None
    ) -> None:
        super().__init__()
        self.source = source
        self.guide = guide
        self.sitting = source.sitting
        self.viewer_state = ViewerState(self.sitting)
        self._panel = panel
        self._coach = TableCoach(self.sitting)
        self._pages = TablePages(source, ends=guide is None)
        self._parts = [self._coach, self._pages, source, *filter(None, [guide])]
        for part in self._parts:
            part.attach(self, self.viewer_state)
        self.viewer_state.make_prompt = (guide or self._coach).prompt_for
        self.board = source.make_board()
        self.aside: Aside | None = None
        self._scene = Scene(self.sitting.standings.view, 0)
        self._bars: object = None
        self._animator = Animator(self, self.paint)
        self._resting: Timer | None = None
        self._busy = ""
        self._typed_ahead: deque[str] = deque()
        self._waits_for_coach = False

    def status(self) -> str:
        return " ".join(filter(None, (part.status() for part in self._parts)))

    def title_row(self, width: int) -> Row:
        return title_row(self.t, self._scene, width, self.status())

    def body(self) -> ComposeResult:
        if self.guide and self.guide.widget:
            yield self.guide.widget
        yield _BoardAndPanel(self.board, self._panel) if self._panel else self.board

    def on_mount(self) -> None:
        self.sitting.listen(self._table_changed)
        self.follow()
        for part in self._parts:
            part.opened()

    def on_unmount(self) -> None:
        self.sitting.stop_listening(self._table_changed)
        for part in self._parts:
            part.closed()
        self.sitting.follow_settings(None)

    def on_resize(self) -> None:
        self.paint()

    def on_screen_resume(self) -> None:
        self.follow()

    def redraw(self) -> None:
        self.follow()
        super().redraw()

    def _table_changed(self) -> None:
        self.source.table_changed(self.follow)

    def follow(self) -> None:
        """Catch up with the table, the settings and the language."""
        viewer = self.viewer_state
        aside = self.aside
        settings = self.rftg.settings
        self.sitting.follow_settings(None if self.guide else settings)
        before = viewer.view
        viewer.follow(self.t, settings.pace != "instant")
        if settings.pace != "instant" and self.source.moves_with_motion:
            self._animator.start(motion_between(before, viewer.view))
        if viewer.curtain is not None or (aside and aside.under not in (None, viewer.prompt)):
            self.aside = None
        elif isinstance(aside, Browse):
            self.aside = Browse(self.t, viewer.view, aside.seat, pointing=False)
            self.aside.down.point(aside.down.current)
        elif aside:
            aside.t = self.t
        if viewer.telling and self._resting is None and self.is_current:
            self._resting = self.set_timer(rest_seconds(viewer.view, settings.pace), self._go_on)
        self._bars = None
        self.paint()
        if self.is_current and self.app.screen is self and not self.focused:
            self._pages.open_what_is_due()
            self._coach.ask_about_settings()

    def _go_on(self) -> None:
        self._resting = None
        self.viewer_state.telling = False
        self.follow()

    @property
    def _asking(self) -> bool:
        return self.guide is None or self.guide.asks()

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that takes the keys now."""
        return self.aside or (self.viewer_state.prompt if self._asking and not self._busy else None)

    def scene(self) -> Scene:
        viewer = self.viewer_state
        if viewer.curtain is not None:
            # Not even for one frame may the next person see the last one's table.
            return Scene(self.sitting.standings.view, viewer.curtain)
        scene = staged(
            self.t, viewer, self.source.tags(), self.aside, self._asking, self.is_compact
        )
        scene.motion = self._animator.motion
        scene.chances = self._coach.chances()
        if self._busy and not self.aside:
            say(self.t, scene, self._busy, "dim")
        if banner := self.source.banner():
            say(self.t, scene, banner, "warn bold")
        if self.guide:
            self.guide.dress(scene)
        return scene

    def paint(self) -> None:
        scene = self.scene()
        prompt = self.prompt
        self._scene = scene
        self.board.show(scene)
        keys = prompt and (prompt.controls(), isinstance(prompt, Answering) and prompt.has_undo)
        bars = (scene.view, scene.seat, scene.compact, self._asking, self.status(), prompt, keys)
        if bars != self._bars:
            self._bars = bars
            self.title_bar.redraw()
            self.key_line.redraw()

    def _deciding_actions(self) -> list[Action]:
        t = self.t
        viewer = self.viewer_state
        if self.sitting.seat == WATCHER:
            return []
        drafted = viewer.prompt is not None and viewer.prompt.has_undo
        undoable = drafted or viewer.can_replace_layout or self.sitting.can_undo
        redoable = self.sitting.can_redo
        actions = [
            Action(
                "undo",
                t("table.keys.undo"),
                self.undo,
                rank=(-1 if self.is_slim else 1) if undoable else None,
            ),
            Action("redo", t("table.keys.redo"), self.redo, rank=1 if redoable else None),
        ]
        if viewer.prompt and self.sitting.hints:
            actions.append(Action("hint", t("table.keys.hint"), self.hint, rank=1))
        if viewer.prompt:
            typing = partial(self._pages.ask_for_move, self.answer)
            actions.append(Action("type", t("table.keys.type"), typing, rank=4))
        return actions

    def actions(self) -> list[Action]:
        t = self.t
        actions = self.prompt.actions(self.press) if self.prompt else []
        if self.aside:
            actions.append(Action("back", t("ui.back"), self._show_aside, key="escape", rank=0))
        actions += [
            *self._deciding_actions(),
            Action("rivals", t("table.keys.rivals"), self.next_rival, rank=0 if self.aside else 1),
            Action("inspect", t("table.keys.inspect"), self.inspect, rank=2),
            Action("read_on", t("table.keys.read_on"), self.board.read_on, READ_ON_KEY, rank=None),
        ]
        for part in self._parts:
            actions = part.actions(actions)
        if self.is_slim:
            ranks = {"confirm": -1, "help": 2, "rivals": 3, "inspect": 3, "log": 3}
            actions = [a._replace(rank=ranks.get(a.name, a.rank)) for a in actions]
        return actions

    def _attend(self) -> None:
        """A key or a click ends whatever is only being shown."""
        self._animator.stop()
        self.board.peek(None)

    async def take_key(self, key: str) -> bool:
        if self.focused:
            return await super().take_key(key)
        if self.source.takes_input():
            return True
        if self._waits_for_coach and key != self.rftg.key_for("quit"):
            self._typed_ahead.append(key)
            return True
        self._attend()
        # A key that only looks at things does that too; any other would answer a question unread.
        looking = (self.rftg.key_for(name) for name in _LOOKING)
        if not self.aside and self._skip_pause() and key not in (*looking, "ctrl+p", ".", "f1"):
            return True
        if key in FIXED_KEYS:
            await self.press(FIXED_KEYS[key])
        elif not await super().take_key(key):
            # Without a place on the line of keys, these two still work.
            named = {self.rftg.key_for(press): press for press in (Key.CONFIRM, Key.TOGGLE)}
            if key not in named:
                self.paint()
                return False
            await self.press(named[key])
        return True

    def _skip_pause(self) -> bool:
        if not self.viewer_state.telling:
            return False
        self.viewer_state.skip()
        self.follow()
        return True

    async def press(self, key: Press) -> None:
        await self.answer(self.prompt.press(key) if self.prompt else None)

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        hit = message.hit
        prompt = self.prompt
        if self.focused and not isinstance(hit, Do):
            self.set_focus(None)
        self._attend()
        if self.source.takes_input():
            message.prevent_default()
        elif not self.aside and self._skip_pause():
            message.prevent_default(
                not (isinstance(hit, Do) and hit.action in (*_LOOKING, "palette"))
            )
        elif prompt and prompt.takes(hit):
            message.prevent_default()
            await self.answer(prompt.click(hit))

    def clicked(self, hit: Hashable) -> None:
        if hit == Do("table"):
            self.aside = None
        elif isinstance(hit, Seat):
            self.aside = self._zones_of(hit.seat)
        self.paint()
        if isinstance(hit, Tile):
            self.board.peek(hit.id)

    async def on_mouse_scroll_down(self) -> None:
        await self._wheel(Key.DOWN)

    async def on_mouse_scroll_up(self) -> None:
        await self._wheel(Key.UP)

    async def _wheel(self, way: Key) -> None:
        """The wheel scrolls the log, unless a list of tiles or hints lies over the question."""
        if self.aside:
            await self.press(way)
        elif self.board.drawing.shows_log:
            self.board.drawing.scroll_log(back=way == Key.UP)
            self.board.redraw()
        elif way == Key.UP and self.app.screen is self:
            self._pages.show_log()

    def on_canvas_dragged(self, message: Canvas.Dragged) -> None:
        if prompt := self.prompt:
            prompt.drag(message.source, message.target)
            self.paint()

    async def answer(self, moves: Answer) -> None:
        """What a prompt gave for a key or a click. An aside's answer has been past the tutor."""
        tutored = self.sitting.tutors and not self.aside
        if self.aside and self.aside.closed:
            self.aside = None
        if not moves or (self.guide and not self.guide.allows(moves)):
            self.paint()
        elif tutored or self.sitting.bots_thinking:
            self._busy = self.t("table.tutor.thinking" if tutored else "table.bots_thinking")
            self._waits_for_coach = tutored
            self.paint()
            self.run_worker(self._submit(moves, tutored))
        else:
            await self._submit(moves)

    async def _submit(self, moves: list[Move], tutored: bool = False) -> None:
        viewer = self.viewer_state
        prompt = viewer.prompt
        turn = viewer.turn
        try:
            if tutored and prompt and (tutor := await self._coach.objection(prompt, moves)):
                self.aside = tutor if prompt is viewer.prompt else None
                return
            await self.sitting.answer(turn, moves)
            if self.guide:
                self.guide.played()
        except IllegalMove as refusal:
            if viewer.prompt:
                viewer.prompt.fault = explain(self.t, refusal)
            else:
                self.rftg.tell(explain(self.t, refusal), "warning")
        finally:
            self._end_waiting()

    def _end_waiting(self) -> None:
        self._busy = ""
        self.paint()
        if self._waits_for_coach:
            self.call_later(self._take_keys_typed_ahead)

    async def _take_keys_typed_ahead(self) -> None:
        """In their order, until one of them sets the coach thinking again."""
        self._waits_for_coach = False
        while self._typed_ahead and not self._waits_for_coach and self.app.screen is self:
            await self.take_key(self._typed_ahead.popleft())
        while self._typed_ahead and self.app.screen is not self:
            key = self._typed_ahead.popleft()
            self.app.screen.post_message(events.Key(key, key if len(key) == 1 else None))

    async def undo(self) -> None:
        viewer = self.viewer_state
        self.aside = None
        if not self._busy and not (viewer.prompt and viewer.prompt.undo_draft()):
            await self._undo_move()
        self.paint()

    async def _undo_move(self) -> None:
        viewer = self.viewer_state
        if move := await self.sitting.undo():
            if viewer.prompt:
                viewer.prompt.adopt(move)
        elif viewer.can_replace_layout:
            viewer.open_prompt(self.t)
        else:
            self.rftg.tell(self.t("table.no_undo"))

    async def redo(self) -> None:
        if not await self.sitting.redo():
            self.rftg.tell(self.t("table.no_redo"))

    def hint(self) -> None:
        prompt = self.viewer_state.prompt
        if self.sitting.price_of_help:
            self._coach.offer_practice(then=self.hint)
        elif prompt and not self._busy:
            self._busy = self.t("table.hint.thinking")
            self._waits_for_coach = True
            self.aside = None
            self.paint()
            self.run_worker(self._show_hints(prompt))

    async def _show_hints(self, prompt: Answering) -> None:
        self.aside = await self._coach.hints(prompt)
        self._end_waiting()

    def _show_aside(self, aside: Aside | None = None) -> None:
        self.aside = aside
        self.paint()

    def _zones_of(self, seat: int) -> Browse:
        return Browse(self.t, self.viewer_state.view, seat, pointing=not self.is_compact)

    def inspect(self) -> None:
        is_open = isinstance(self.aside, Browse) and self.aside.seat == self._scene.seat
        self._show_aside(None if is_open else self._zones_of(self._scene.seat))

    def next_rival(self) -> None:
        scene = self._scene
        seat = (scene.owner.seat + 1) % len(self.sitting.kinds)
        if self.is_compact and not scene.comparing and scene.owner.seat == scene.seat:
            self._show_aside(Compare(self.t, self.viewer_state.view))
        else:
            self._show_aside(None if seat == scene.seat else self._zones_of(seat))
