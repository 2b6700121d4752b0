"""A table to play at: answering, undo, hints, typed moves, and the curtain between people."""

import asyncio
from collections.abc import Sequence
from functools import partial

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_tui.game.live import LiveTable
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.refusals import explain
from rftg_tui.ui.prompts.asides import Hints, best_moves
from rftg_tui.ui.prompts.base import Answer, Prompt
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.watching import WatchingScreen


class TableScreen(WatchingScreen):
    """Plays `seats`, with a curtain between them if they are several; with none, it watches."""

    def __init__(self, live: LiveTable, seats: Sequence[int], hints: bool = True) -> None:
        super().__init__(live.table, seats)
        self.live, self.hints = live, hints
        self._busy = ""
        self._covered = False

    def confirms_forced(self) -> bool:
        return self.rftg.settings.confirm_forced

    def on_unmount(self) -> None:
        self.table.confirming -= set(self.viewer_state.seats)

    def follow(self) -> None:
        seats, before = set(self.viewer_state.seats), self.table.confirming
        self.table.confirming = before | seats if self.confirms_forced() else before - seats
        super().follow()

    def open_what_is_due(self) -> None:
        if self.viewer_state.curtain is not None and not self._covered:
            from rftg_tui.ui.screens.curtain import CurtainScreen

            self._covered, self.aside, self.peeked = True, None, None
            self.app.push_screen(CurtainScreen(self.viewer_state), self._curtain_closed)
        else:
            super().open_what_is_due()

    def _curtain_closed(self, choice: str | None) -> None:
        self._covered = choice == "quit"
        if choice == "quit":
            self.call_later(self.leave)
        elif choice == "undo":
            # Whoever holds the keyboard now is not the one whose move it was.
            self.viewer_state.curtain = self.viewer_state.seat
            self.table.undo(self.viewer_state.seat)
        else:
            self.viewer_state.lift_curtain()
            self.follow()

    @property
    def prompt(self) -> Prompt | None:
        return self.aside or (None if self._busy else self.viewer_state.prompt)

    def scene(self) -> Scene:
        scene = super().scene()
        if self._busy and not (self.aside or self.peeked):
            scene.ask = partial(sentence, self.t, self._busy, role="dim")
        return scene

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
            actions += [Action("hint", t("table.keys.hint"), self.hint, rank=1)] * self.hints
            actions.append(Action("type", t("table.keys.type"), self.type_move, rank=4))
        return actions

    async def answer(self, moves: Answer) -> None:
        if not moves:
            await super().answer(moves)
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
