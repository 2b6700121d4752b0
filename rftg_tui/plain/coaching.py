"""The coach at a table in line mode: hints, phase chances and the tutor."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rftg_core.coach.findings import Hint
from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.orders.phrasing import typed_form
from rftg_tui.orders.typed import typed_moves
from rftg_tui.plain.dialog import LineDialog, StartOver
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import (
    answer_words,
    grade_words,
    phase_chances_text,
    standing,
    tutor_warning,
    why,
)
from rftg_tui.text.names import player_names


def _hint_lines(t: Translator, hint: Hint, names: Sequence[str]) -> Iterator[str]:
    for advice in hint.best:
        move = answer_words(t, advice.moves)
        yield t("plain.coach.chance", move=move, standing=standing(t, advice))
        yield "  " + why(t, advice.reason, names)
        typed = "; ".join(typed_form(t, move) for move in advice.moves)
        yield "  " + t("plain.coach.type", typed=typed)
    if own := hint.own:
        yield t("plain.coach.own", standing=standing(t, own.played), grade=grade_words(t, own))
        if own.mark != "best":
            yield "  " + why(t, own.reason, names)


class Coaching:
    """If the coach cannot think, a hint says so, and help that was not asked for is left out."""

    def __init__(self, sitting: Sitting, dialog: LineDialog) -> None:
        self._sitting = sitting
        self._dialog = dialog
        self._warned: object = None
        self._asked_about_settings = False

    async def phase_chances(self) -> list[str]:
        with suppress(Problem):
            if chances := await self._sitting.phase_chances():
                return [phase_chances_text(self._dialog.t, chances)]
        return []

    async def _agrees_to_practice(self, why: str = "") -> bool:
        """True also if there is nothing to agree to."""
        t = self._dialog.t
        price = self._sitting.price_of_help
        if price is None or not self._sitting.hints:
            return True
        self._dialog.say(f"{why} {price.describe(t)}".strip())
        choices = [(t("record.sealed.keep"), False), (t("record.sealed.unseal"), True)]
        if not await self._dialog.aside(t("record.sealed.title"), choices):
            return False
        if done := await self._sitting.unseal():
            self._dialog.say(done.describe(t))
        return True

    async def ask_about_settings(self) -> None:
        if self._sitting.settings_want_help and not self._asked_about_settings:
            self._asked_about_settings = True
            await self._agrees_to_practice(self._dialog.t("record.sealed.coach_settings"))

    async def hint(self, view: View, typed: str) -> None:
        """The best moves, and a grade for the move typed after the command or being confirmed."""
        if view.seat != self._sitting.seat:
            raise Problem("plain.nothing_to_decide")
        own = [self._dialog.about] if self._dialog.about else []
        if typed and self._sitting.hints and self._sitting.is_asked:
            own = typed_moves(typed, view)
        if not await self._agrees_to_practice():
            return
        hint = await self._sitting.hint(own)
        self._dialog.say(*_hint_lines(self._dialog.t, hint, player_names(view)))

    async def tutor(self, moves: Sequence[Move]) -> None:
        """Raise `StartOver` if these moves are a blunder that the player wants to think over."""
        t = self._dialog.t
        answer = (self._sitting.seat, self._sitting.turn, list(moves))
        if answer == self._warned:
            return
        try:
            grade = await self._sitting.objection(moves)
        except Problem:
            return
        if grade:
            self._warned = answer
            self._dialog.say(tutor_warning(t, grade, player_names(self._sitting.view)))
            choices = [(t("plain.coach.think"), False), (t("plain.coach.play"), True)]
            if not await self._dialog.choose(t("plain.coach.go_on"), choices):
                raise StartOver
