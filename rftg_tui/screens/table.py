"""The table of a running game."""

import asyncio
import time
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.timer import Timer

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_tui.live import LiveTable
from rftg_tui.prompts.asides import Aside, Browse, Hints, best_moves
from rftg_tui.prompts.base import Answer, Prompt
from rftg_tui.render.bars import sentence, tile_rows, title_row
from rftg_tui.render.rows import Row
from rftg_tui.render.scene import Scene, Seat, Tile
from rftg_tui.render.story import log_rows
from rftg_tui.screens.base import Action, BaseScreen
from rftg_tui.sitting import Sitting
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.events import Line
from rftg_tui.text.names import listed, player_names
from rftg_tui.text.refusals import explain
from rftg_tui.widgets.board import Board
from rftg_tui.widgets.canvas import Canvas

_SECONDS_A_LINE: Final = {"slow": 1.0, "normal": 0.5, "fast": 0.18, "instant": 0.0}
# A key meant to skip a pause that has just ended must not confirm the next question unread.
_GRACE_SECONDS: Final = 0.3
_PROMPT_KEYS: Final = {
    **{key: key for key in ("left", "right", "up", "down", *"123456")},
    "tab": "next",
    "shift+left": "push_left",
    "shift+right": "push_right",
}
_LOG_LINES: Final = 3000


class TableScreen(BaseScreen[None]):
    """Plays `seats`, with a curtain between them if they are several; with none, it watches."""

    def __init__(self, live: LiveTable, seats: Sequence[int], hints: bool = True) -> None:
        super().__init__()
        self.live, self.table, self.hints = live, live.table, hints
        self.sitting = Sitting(self.t, live.table, seats)
        self.board = Board()
        self.aside: Aside | None = None
        self._scene = Scene(self.sitting.view, 0)
        self.peeked: str | None = None
        self._bars: object = None
        self._busy = ""
        self._timer: Timer | None = None
        self._pause_ended = 0.0
        self._covered = self._ended = False

    def tags(self) -> list[str]:
        """A word for each seat."""
        return ["" if s == "human" else self.t(f"names.seat.{s}") for s in self.table.seats]

    def log_lines(self, count: int) -> list[Line]:
        return self.sitting.log(count)

    def confirms_forced(self) -> bool:
        return self.rftg.settings.confirm_forced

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
        self.table.confirming -= set(self.sitting.seats)

    def on_screen_resume(self) -> None:
        self.follow()

    def redraw(self) -> None:
        self.follow()
        super().redraw()

    def follow(self) -> None:
        """Catch up with the table, the settings and the language."""
        sitting, settings = self.sitting, self.rftg.settings
        seats, before = set(sitting.seats), set(self.table.confirming)
        self.table.confirming = before | seats if self.confirms_forced() else before - seats
        sitting.follow(self.t, settings.pace != "instant")
        self._bars = None
        if isinstance(self.aside, Hints) and self.aside.under is not sitting.prompt:
            self.aside = None
        elif isinstance(self.aside, Browse) and (self.aside.view, self.aside.t) != (
            sitting.view,
            self.t,
        ):
            pointed, self.aside = (
                self.aside.down.current,
                Browse(self.t, sitting.view, self.aside.seat),
            )
            self.aside.down.point(pointed)
        if sitting.telling and self._timer is None and self.is_current:
            self._tell_next()
            return
        self.paint()
        if self.is_current and self.app.screen is self:
            self._open_cover()

    def _tell_next(self) -> None:
        line = self.sitting.tell_next()
        own = line is not None and (line.seat == self.sitting.seat or line.kind == "reveal")
        seconds = _SECONDS_A_LINE[self.rftg.settings.pace] * (1.3 if own else 0.8)
        self._timer = self.set_timer(max(seconds, 0.01), self._pause_over)
        self.follow()
        if not self.sitting.telling:
            self._pause_ended = time.monotonic()

    def _pause_over(self) -> None:
        self._timer = None
        self.follow()

    def _open_cover(self) -> None:
        sitting = self.sitting
        if sitting.curtain is not None and not self._covered:
            from rftg_tui.screens.curtain import CurtainScreen

            self._covered, self.aside, self.peeked = True, None, None
            self.app.push_screen(CurtainScreen(sitting), self._curtain_closed)
        elif self.table.over and sitting.caught_up and not self._ended:
            self.show_end()

    def _curtain_closed(self, choice: str | None) -> None:
        self._covered = choice == "quit"
        if choice == "quit":
            self.call_later(self.leave)
        elif choice == "undo":
            self.sitting.curtain = None
            self.undo()
        else:
            self.sitting.lift_curtain()
            self.follow()

    def show_end(self) -> None:
        from rftg_tui.screens.end import EndScreen

        self._ended = True
        end = EndScreen(self.table, self.end_actions, self.final_ranks())
        self.app.push_screen(end, self._take_offer)

    def _take_offer(self, offer: Action | None) -> None:
        if offer:
            self.call_later(self.perform, offer)

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that takes the keys now."""
        return self.aside or (None if self._busy else self.sitting.prompt)

    def scene(self) -> Scene:
        sitting = self.sitting
        scene = Scene(
            sitting.view, max(0, sitting.seat), self.log_lines, self._idle_rows, tags=self.tags()
        )
        if prompt := self.aside or sitting.prompt:
            prompt.dress(scene)
        elif sitting.telling:
            scene.lit, scene.ask_height = frozenset(["log"]), 1
        if self.peeked:
            scene.ask, scene.ask_height = (
                partial(tile_rows, self.t, self.peeked),
                max(3, scene.ask_height),
            )
        elif self._busy and not self.aside:
            scene.ask = partial(sentence, self.t, self._busy, role="dim")
        return scene

    def _idle_rows(self, width: int) -> list[Row]:
        t, view = self.t, self.sitting.view
        if self.sitting.telling:
            return sentence(t, t("table.skip"), width, "dim")
        if view.step == "over":
            return sentence(t, t("table.over"), width, "bold")
        names = player_names(view)
        awaited = [names[seat] for seat in self.table.state.awaiting]
        return sentence(t, t("table.waiting", names=listed(t, awaited)), width, "dim")

    def paint(self) -> None:
        # While the keyboard changes hands, nothing of either player's may be drawn.
        if self.sitting.curtain is None:
            self._scene = self.scene()
            self.board.show(self._scene)
            prompt = self.prompt
            bars = (
                self._scene.view,
                self._scene.seat,
                self.status(),
                prompt,
                prompt and prompt.controls(),
            )
            if bars != self._bars:
                self._bars = bars
                self.title_bar.redraw()
                self.key_line.redraw()

    def title_row(self, width: int) -> Row:
        return title_row(self.t, self._scene, width, self.status())

    def actions(self) -> list[Action]:
        t, sitting, prompt = self.t, self.sitting, self.prompt
        actions = [
            Action(c.name, c.label, partial(self.press, c.name), rank=c.rank, shown_as=c.shown_as)
            for c in (prompt.controls() if prompt else [])
        ]
        if self.aside:
            actions.append(Action("back", t("ui.back"), self._close_aside, "escape", rank=0))
        elif self.table.over and sitting.caught_up:
            actions.append(Action("confirm", t("table.keys.standings"), self.show_end, rank=0))
        if sitting.seat >= 0:
            can_undo = self._can_take_back()
            actions += [
                Action("undo", t("table.keys.undo"), self.undo, rank=1 if can_undo else None),
                Action(
                    "redo",
                    t("table.keys.redo"),
                    self.redo,
                    rank=1 if self.table.can_redo(sitting.seat) else None,
                ),
            ]
        if sitting.prompt:
            actions += [Action("hint", t("table.keys.hint"), self.hint, rank=2)] * self.hints
            actions.append(Action("type", t("table.keys.type"), self.type_move, rank=4))
        return [
            *actions,
            Action("rivals", t("table.keys.rivals"), self.next_rival, rank=0 if self.aside else 2),
            Action("inspect", t("table.keys.inspect"), self.inspect, rank=2),
            Action("log", t("table.keys.log"), self.show_log, rank=2),
            Action("tiles", t("table.keys.tiles"), self.show_tiles, rank=4),
            Action("settings", t("ui.settings"), self.rftg.open_settings, rank=4),
            Action("quit", t("table.keys.quit"), self.leave, rank=2),
            Action("help", t("table.keys.help"), self.show_help, "f1", rank=0),
        ]

    async def take_key(self, key: str) -> bool:
        if self._skip_pause():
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
        if not self.sitting.telling:
            return False
        self.sitting.skip()
        self.follow()
        return True

    async def press(self, name: str) -> None:
        if prompt := self.prompt:
            await self._answer(prompt.press(name))

    async def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        hit, prompt = message.hit, self.prompt
        self.peeked = None
        if self._skip_pause():
            message.prevent_default()
        elif prompt and prompt.takes(hit):
            message.prevent_default()
            await self._answer(prompt.click(hit))

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, Tile):
            self.peeked = hit.id
        elif isinstance(hit, Seat):
            self._browse(hit.seat)
        self.paint()

    def on_canvas_dragged(self, message: Canvas.Dragged) -> None:
        if prompt := self.prompt:
            prompt.drag(message.source, message.target)
            self.paint()

    async def _answer(self, moves: Answer) -> None:
        if self.aside and self.aside.closed:
            self.aside = None
        if not moves:
            self.paint()
        elif self.table.bot_turn():
            self._busy = self.t("table.bots_thinking")
            self.paint()
            self.run_worker(self.submit(moves))
        else:
            await self.submit(moves)

    async def submit(self, moves: list[Move]) -> None:
        sitting = self.sitting
        try:
            await self.live.submit(sitting.seat, sitting.turn, moves)
        except IllegalMove as refusal:
            if sitting.prompt:
                sitting.prompt.fault = explain(self.t, refusal)
            else:
                self.rftg.tell(explain(self.t, refusal), "warning")
        finally:
            self._busy = ""
        self.paint()

    def _can_replace_layout(self) -> bool:
        view = self.sitting.view
        idle = self.sitting.caught_up and not self.sitting.prompt
        return idle and view.step == "assign" and view.me.layout is not None

    def _can_take_back(self) -> bool:
        return self._can_replace_layout() or self.table.can_undo(self.sitting.seat)

    def undo(self) -> None:
        sitting, self.aside = self.sitting, None
        sitting.skip()
        if move := self.table.undo(sitting.seat):
            if sitting.prompt:
                sitting.prompt.adopt(move)
        elif self._can_replace_layout() and not self.table.bot_at(sitting.seat):
            sitting.open_prompt(self.t)
        else:
            self.follow()
            self.rftg.tell(self.t("table.no_undo"))
        self.paint()

    def redo(self) -> None:
        if not self.table.redo(self.sitting.seat):
            self.rftg.tell(self.t("table.no_redo"))

    def _browse(self, seat: int) -> None:
        self.aside = Browse(self.t, self.sitting.view, seat)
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
        if seat == self.sitting.seat:
            self._close_aside()
        else:
            self._browse(seat)

    def hint(self) -> None:
        if (prompt := self.sitting.prompt) and not self._busy:
            self._busy, self.aside = self.t("table.hint.thinking"), None
            self.paint()
            self.run_worker(self._show_hints(prompt))

    async def _show_hints(self, prompt: Prompt) -> None:
        try:
            loop = asyncio.get_running_loop()
            advice = await loop.run_in_executor(self.live.executor, best_moves, prompt.view)
        finally:
            self._busy = ""
        if prompt is self.sitting.prompt:
            self.aside = Hints(prompt, advice)
        self.paint()

    def type_move(self) -> None:
        from rftg_tui.forum.typed import typed_moves
        from rftg_tui.screens.dialogs import LineScreen

        sitting, turn = self.sitting, self.sitting.turn

        def fault(text: str) -> str | None:
            try:
                typed_moves(text, sitting.view)
            except Problem as problem:
                return problem.describe(self.t) if text else None
            return None

        async def entered(text: str | None) -> None:
            if text and sitting.prompt and turn == sitting.turn:
                await self._answer(typed_moves(text, sitting.view))

        self.app.push_screen(LineScreen(":", self.t("table.type_help"), fault), entered)

    def show_log(self) -> None:
        from rftg_tui.screens.dialogs import PageScreen

        def lines(width: int) -> list[Row]:
            return log_rows(self.t, self.log_lines(_LOG_LINES), width, self.sitting.seat)

        self.app.push_screen(PageScreen(self.t("table.log"), lines, at_end=True))

    def show_tiles(self) -> None:
        from rftg_tui.screens.tiles import TilesScreen

        self.app.push_screen(TilesScreen(self.sitting.view))

    def show_help(self) -> None:
        from rftg_tui.screens.rules import RulesScreen
        from rftg_tui.text.rules import topic_for

        self.app.push_screen(RulesScreen(topic_for(self.sitting.view)))
