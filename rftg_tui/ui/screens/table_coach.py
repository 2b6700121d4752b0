"""The coach's part at a table: hints, the tutor, the opening layout and the phases' chances."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from rftg_core.dice import Phase
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.session.question import Question
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.ui.prompts.advice import Hints, Tutor
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.ui.prompts.assign import AssignPrompt
from rftg_tui.ui.screens.table_parts import TablePart

_T = TypeVar("_T")


class TableCoach(TablePart):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._chances: dict[Phase, float] | None = None
        self._chances_for: tuple[int, int] | None = None
        """The round and the seat."""
        self._asked_about_settings = False

    def offer_practice(self, why: str = "", then: Callable[[], None] | None = None) -> None:
        from rftg_tui.ui.screens.dialogs import ask_to_unseal

        async def agreed() -> None:
            if done := await self._ask(self._sitting.unseal()):
                self.screen.rftg.tell(done.describe(self.t))
                if then:
                    then()

        if price := self._sitting.price_of_help:
            ask_to_unseal(self.screen, f"{why} {price.describe(self.t)}".strip(), agreed)

    def ask_about_settings(self) -> None:
        """Once for each time that the coach's help is turned on in a sealed game."""
        wanted = self._sitting.hints and self._sitting.settings_want_help
        if wanted and not self._asked_about_settings and self.screen.app.screen is self.screen:
            self.offer_practice(self.t("record.sealed.coach_settings"))
        self._asked_about_settings = wanted

    async def _ask(self, asking: Awaitable[_T]) -> _T | None:
        """The answer; or None, with a notice, if the coach cannot give one."""
        try:
            return await asking
        except Problem as problem:
            self.screen.rftg.tell(problem.describe(self.t), "warning")
            return None

    def prompt_for(self, t: Translator, view: View, question: Question) -> Answering:
        """The coach's opening layout takes a moment, and the default stands in meanwhile."""
        prompt = prompt_for(t, view, question)
        if self._sitting.coach_opens and question.opening and isinstance(prompt, AssignPrompt):
            self.screen.run_worker(self._open_with_advice(prompt))
        return prompt

    async def _open_with_advice(self, prompt: AssignPrompt) -> None:
        layout = await self._ask(self._sitting.coach_layout())
        if layout and prompt is self.viewer.prompt and prompt.untouched and not prompt.has_undo:
            prompt.offer("coach", [layout])
            self.screen.redraw()

    def chances(self) -> dict[Phase, float] | None:
        if not (self._sitting.shows_chances and isinstance(self.viewer.prompt, AssignPrompt)):
            return None
        whose = (self.viewer.view.round, self.viewer.view.seat)
        if self._chances_for != whose:
            self._chances_for = whose
            self._chances = None
            self.screen.run_worker(self._work_out_chances(whose))
        return self._chances

    async def _work_out_chances(self, whose: tuple[int, int]) -> None:
        chances = await self._ask(self._sitting.phase_chances())
        if chances and self._chances_for == whose:
            self._chances = chances
            self.screen.redraw()

    async def hints(self, prompt: Answering) -> Hints | None:
        hint = await self._ask(self._sitting.hint(prompt.set_up() or ()))
        return Hints(prompt, hint) if hint and prompt is self.viewer.prompt else None

    async def objection(self, prompt: Answering, moves: list[Move]) -> Tutor | None:
        grade = await self._ask(self._sitting.objection(moves))
        return Tutor(prompt, moves, grade) if grade else None
