"""The coach's part at a table: hints, the tutor, the opening layout and the phases' chances."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rftg_core import coach
from rftg_core.dice import Phase
from rftg_core.engine import play
from rftg_core.errors import IllegalMove
from rftg_core.moves import Assign, Move
from rftg_core.view import View
from rftg_tui.game.defaults import opening_in_force, opening_layout
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.ui.prompts.advice import Hints, Tutor
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.prompts.base import Prompt
from rftg_tui.ui.screens.table_parts import GameSource, TablePart

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


class TableCoach(TablePart):
    """It does nothing where the source allows no hints."""

    def __init__(self, source: GameSource) -> None:
        self._source = source
        self._chances: dict[Phase, float] | None = None
        self._chances_for: tuple[int, int] | None = None
        """The round and the seat."""

    async def _ask(self, job: Callable[[], _T]) -> _T | None:
        """The job's result; or None, with a notice, if the coach cannot be reached."""
        try:
            return await self._source.think(job)
        except Problem as problem:
            self.screen.rftg.tell(problem.describe(self.t), "warning")
        except Exception:
            # A worker process can die, and the game must go on without the coach.
            _log.exception("the coach failed")
            self.screen.rftg.tell(self.t("table.hint.failed"), "warning")
        return None

    def prompt_for(self, t: Translator, view: View) -> Prompt:
        """The coach's opening layout takes a moment, and the basic one stands in meanwhile."""
        opening = opening_in_force(self.screen.rftg.settings.opening_layout, self._source.hints)
        prompt = prompt_for(t, view, as_rolled=opening == "rolled")
        if opening == "coach" and view.me.task == "assign" and isinstance(prompt, AssignPrompt):
            self.screen.run_worker(self._open_with_advice(prompt))
        return prompt

    async def _open_with_advice(self, prompt: AssignPrompt) -> None:
        layout: Assign | None = await self._ask(partial(opening_layout, prompt.view, "coach"))
        if layout and prompt is self.viewer.prompt and prompt.untouched:
            prompt.offer("coach", [layout])
            self._source.hint_used()
            self.screen.redraw()

    def chances(self) -> dict[Phase, float] | None:
        view = self.viewer.view
        wanted = self._source.hints and self.screen.rftg.settings.phase_chances
        if not (wanted and isinstance(self.viewer.prompt, AssignPrompt)):
            return None
        if self._chances_for != (view.round, view.seat):
            self._chances_for = (view.round, view.seat)
            self._chances = None
            self.screen.run_worker(self._work_out_chances(view))
        return self._chances

    async def _work_out_chances(self, view: View) -> None:
        chances = await self._ask(partial(coach.phase_chances, view))
        if chances and self._chances_for == (view.round, view.seat):
            self._chances = chances
            self._source.hint_used()
            self.screen.redraw()

    async def hints(self, prompt: Prompt) -> Hints | None:
        own = prompt.set_up()
        hint = await self._ask(partial(coach.hint, prompt.view, own[0] if own else None))
        if not hint or prompt is not self.viewer.prompt:
            return None
        self._source.hint_used()
        return Hints(prompt, hint)

    @property
    def tutors(self) -> bool:
        return self._source.hints and self.screen.rftg.settings.tutor

    async def objection(self, prompt: Prompt, moves: list[Move]) -> Tutor | None:
        """The tutor's warning, if the answer is a blunder. Its silence is advice too."""
        trial = self._source.table.state.copy()
        try:
            for move in moves:
                play(trial, move)
        except IllegalMove:
            # The table will refuse it, and say why.
            return None
        grade = await self._ask(partial(coach.grade, prompt.view, *moves))
        if grade:
            self._source.hint_used()
        return Tutor(prompt, moves, grade) if grade and grade.mark == "blunder" else None
