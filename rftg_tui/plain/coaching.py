"""The coach at a table in line mode: the opening layout, hints, phase chances and the tutor."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from rftg_core import coach
from rftg_core.coach.findings import Hint
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.game.defaults import default_move, opening_in_force, opening_layout
from rftg_tui.game.table import Table
from rftg_tui.orders.phrasing import typed_form
from rftg_tui.orders.typed import typed_moves
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import grade_words, phase_chances_text, standing, tutor_warning, why
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import player_names

_Result = TypeVar("_Result")


def _hint_lines(t: Translator, hint: Hint, names: Sequence[str]) -> Iterator[str]:
    measure = "lead" if hint.settled else "chance"
    for advice in hint.best:
        move, stands = describe_move(t, advice.move), standing(t, advice, hint.settled)
        yield t(f"plain.coach.{measure}", move=move, standing=stands)
        yield "  " + why(t, advice.reason, names)
        yield "  " + t("plain.coach.type", typed=typed_form(t, advice.move))
    if own := hint.own:
        stands = standing(t, own.played, hint.settled)
        yield t(f"plain.coach.own_{measure}", standing=stands, grade=grade_words(t, own))
        if own.mark != "best":
            yield "  " + why(t, own.reason, names)


class Coaching:
    """Any help that it gives makes the game a practice game.

    If the coach cannot think, a hint says so, and the help that was not asked for is left out.
    """

    def __init__(
        self,
        table: Table,
        dialog: LineDialog,
        settings: Settings,
        executor: Executor | None,
        allowed: bool,
    ) -> None:
        self._table, self._dialog, self._settings = table, dialog, settings
        self._executor, self.allowed = executor, allowed
        self._warned: object = None

    async def _think(self, work: Callable[[], _Result]) -> _Result:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._executor, work)
        except BrokenExecutor:
            raise Problem("plain.coach.failed") from None
        self._table.mark_practice("hints")
        return result

    async def suggestion(self, view: View) -> tuple[Move, str]:
        """The move that Enter leads to, and a label that says whose it is."""
        t, opening = self._dialog.t, opening_in_force(self._settings.opening_layout, self.allowed)
        if view.step == "assign" and opening == "rolled":
            return opening_layout(view, opening), t("outlook.opening.rolled")
        if view.step == "assign" and opening == "coach":
            with suppress(Problem):
                layout = await self._think(partial(opening_layout, view, opening))
                return layout, t("outlook.opening.coach")
        return default_move(view), t("outlook.opening.basic")

    async def phase_chances(self, view: View) -> list[str]:
        if self.allowed and self._settings.phase_chances:
            with suppress(Problem):
                chances = await self._think(partial(coach.phase_chances, view))
                return [phase_chances_text(self._dialog.t, chances)]
        return []

    async def hint(self, view: View, typed: str) -> None:
        """The best moves, and a grade for the move typed after the command or being confirmed."""
        if not self.allowed:
            raise Problem("plain.no_hints")
        if not self._table.is_asked(view.seat):
            raise Problem("plain.nothing_to_hint")
        own = typed_moves(typed, view)[0] if typed else self._dialog.about
        hint = await self._think(partial(coach.hint, view, own))
        self._dialog.say(*_hint_lines(self._dialog.t, hint, player_names(view)))

    async def tutor(self, view: View, moves: Sequence[Move]) -> None:
        """Raise `StartOver` if these moves are a blunder that the player wants to think over."""
        table, dialog, t = self._table, self._dialog, self._dialog.t
        answer = table.turn(view.seat), list(moves)
        tutoring = self.allowed and self._settings.tutor and table.is_asked(view.seat)
        if not tutoring or answer == self._warned:
            return
        try:
            grade = await self._think(partial(coach.grade, view, *moves))
        except Problem:
            return
        if grade.mark == "blunder":
            self._warned = answer
            dialog.say(tutor_warning(t, grade, player_names(view)))
            choices = [(t("plain.coach.think"), False), (t("plain.coach.play"), True)]
            if not await dialog.choose(t("plain.coach.go_on"), choices):
                raise StartOver
