"""A table to play at: answering, undo, hints, typed moves, and the curtain between people."""

import asyncio
from collections.abc import Sequence
from functools import partial

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_tui.live import LiveTable
from rftg_tui.prompts.asides import Hints, best_moves
from rftg_tui.prompts.base import Answer, Prompt
from rftg_tui.render.bars import sentence
from rftg_tui.render.scene import Scene
from rftg_tui.screens.base import Action
from rftg_tui.screens.watching import WatchingScreen
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.refusals import explain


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
        self.table.confirming -= set(self.sitting.seats)

    def follow(self) -> None:
        seats, before = set(self.sitting.seats), self.table.confirming
        self.table.confirming = before | seats if self.confirms_forced() else before - seats
        super().follow()

    def open_what_is_due(self) -> None:
        if self.sitting.curtain is not None and not self._covered:
            from rftg_tui.screens.curtain import CurtainScreen

            self._covered, self.aside, self.peeked = True, None, None
            self.app.push_screen(CurtainScreen(self.sitting), self._curtain_closed)
        else:
            super().open_what_is_due()

    def _curtain_closed(self, choice: str | None) -> None:
        self._covered = choice == "quit"
        if choice == "quit":
            self.call_later(self.leave)
        elif choice == "undo":
            # Whoever holds the keyboard now is not the one whose move it was.
            self.sitting.curtain = self.sitting.seat
            self.table.undo(self.sitting.seat)
        else:
            self.sitting.lift_curtain()
            self.follow()

    @property
    def prompt(self) -> Prompt | None:
        return self.aside or (None if self._busy else self.sitting.prompt)

    def scene(self) -> Scene:
        scene = super().scene()
        if self._busy and not (self.aside or self.peeked):
            scene.ask = partial(sentence, self.t, self._busy, role="dim")
        return scene

    def deciding_actions(self) -> list[Action]:
        t, seat = self.t, self.sitting.seat
        if seat < 0:
            return []
        undoable = self._can_replace_layout() or self.table.can_undo(seat)
        redoable = self.table.can_redo(seat)
        actions = [
            Action("undo", t("table.keys.undo"), self.undo, rank=1 if undoable else None),
            Action("redo", t("table.keys.redo"), self.redo, rank=1 if redoable else None),
        ]
        if self.sitting.prompt:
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

    def undo(self) -> None:
        sitting, self.aside = self.sitting, None
        if not (sitting.prompt and sitting.prompt.undo_draft()):
            self._take_back()
        self.paint()

    def _take_back(self) -> None:
        sitting = self.sitting
        if move := self.table.undo(sitting.seat):
            if sitting.prompt:
                sitting.prompt.adopt(move)
        elif self._can_replace_layout() and not self.table.bot_at(sitting.seat):
            sitting.open_prompt(self.t)
        else:
            self.rftg.tell(self.t("table.no_undo"))

    def redo(self) -> None:
        if not self.table.redo(self.sitting.seat):
            self.rftg.tell(self.t("table.no_redo"))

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
                await self.answer(typed_moves(text, sitting.view))

        self.app.push_screen(LineScreen(":", self.t("table.type_help"), fault), entered)
