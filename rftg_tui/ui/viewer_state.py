"""The people at one screen: how much of the game they have been shown, and their draft."""

from collections.abc import Callable

from rftg_core.endgame import LastRound, last_round
from rftg_core.view import View
from rftg_tui.session.question import Question, Turn
from rftg_tui.session.sitting import TOLD_STEPS, Sitting
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asking import prompt_for


class ViewerState:
    """The view goes forward a step of the round at a time, and rests on each while `telling`."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.curtain: int | None = None
        """The seat that is to take the keyboard, while the table is covered."""
        if len(sitting.seats) > 1:
            self.curtain = sitting.seats[0] if sitting.due is None else sitting.due
            if sitting.over:
                self.lift_curtain()
        self.prompt: Answering | None = None
        self.make_prompt: Callable[[Translator, View, Question], Answering] = prompt_for
        self.turn: Turn = ()
        self.telling = False
        self.shown = sitting.look()
        self._skipping = False
        self._outlook: tuple[object, LastRound | None] = (None, None)

    @property
    def view(self) -> View:
        return self.shown.view

    @property
    def outlook(self) -> LastRound | None:
        """While dice are being assigned, why this round can be the last."""
        if self.view.step != "assign":
            return None
        # It rests on the seat's own hidden tiles too, so each seat has its own.
        whose = (self.view.round, self.view.seat)
        if self._outlook[0] != whose:
            self._outlook = whose, last_round(self.view)
        return self._outlook[1]

    def follow(self, t: Translator, paced: bool) -> None:
        """Take in whatever has changed at the table."""
        sitting = self.sitting
        if self.prompt and not sitting.takes_answer_to(self.turn):
            self.prompt = None
        if not (paced and sitting.can_step) or self._skipping or self.prompt:
            self.telling = False
            self.shown = sitting.look()
        elif not self.telling:
            self._step()
        if self.prompt:
            self.prompt.t = t
            self.prompt.view = self.view
        elif not (self.telling or sitting.bots_go_first) and self.curtain is None:
            if self.shown.question:
                self.open_prompt(t)
            else:
                self.curtain = sitting.due
        if sitting.standings.view.step == "assign":
            self._skipping = False

    def _step(self) -> None:
        before = self.view
        self.shown = self.sitting.step()
        moved_on = (before.round, before.step) != (self.view.round, self.view.step)
        began = moved_on and self.view.step in TOLD_STEPS
        self.telling = not self.sitting.caught_up or (began and self.sitting.due is None)

    def open_prompt(self, t: Translator) -> None:
        question = self.sitting.question()
        self.prompt = self.make_prompt(t, self.view, question)
        self.turn = question.turn

    @property
    def can_replace_layout(self) -> bool:
        return not self.prompt and self.sitting.caught_up and self.sitting.can_replace_layout

    def skip(self) -> None:
        """Show at once all that happens in the rest of the round."""
        self._skipping = True

    def lift_curtain(self) -> None:
        if self.curtain is not None:
            self.sitting.hand_over(self.curtain)
            self.curtain = None
            # What is being told is in the last person's view.
            self.telling = False
