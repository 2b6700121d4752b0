"""The coach at the table: hints with their reasons, and the tutor's warning."""

from rftg_core.coach.findings import Advice, Grade, Hint
from rftg_core.moves import Move
from rftg_tui.text.coaching import grade_words, standing, tutor_headline, tutor_warning, why
from rftg_tui.text.names import player_names
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asides import Aside
from rftg_tui.ui.prompts.asking import blank_prompt
from rftg_tui.ui.prompts.base import Answer, Option
from rftg_tui.ui.prompts.controls import CONFIRM, Control, Key
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chips import with_chips
from rftg_tui.ui.render.frame import NARROW_BELOW
from rftg_tui.ui.render.rows import Row, Span, cells, sized, styled, wrap
from rftg_tui.ui.render.scene import Button, Scene


class Hints(Aside):
    """The best few moves. The one at the cursor is shown on the table, but set up only if taken."""

    under: Answering

    def __init__(self, under: Answering, hint: Hint) -> None:
        super().__init__(under.t, under.view)
        self.under = under
        self.hint = hint
        self._preview = blank_prompt(under.t, under.view, under.asked)
        distinct: dict[str, Advice] = {}
        for advice in hint.best:
            distinct.setdefault(self._preview.describe(advice.moves), advice)
        self.advice = list(distinct.values())

    def options(self) -> list[Option]:
        return [Option(self._preview.describe(one.moves), list(one.moves)) for one in self.advice]

    def choose(self, index: int) -> Answer:
        if moves := super().choose(index):
            with self.under.undoable(always=True):
                self.under.offer("coach", moves)
        return None

    def controls(self) -> list[Control]:
        return [Control(Key.DOWN, "hint_move"), Control(Key.CONFIRM, "set_up")]

    def _reason(self, advice: Advice, width: int) -> list[Row]:
        return sentence(self.t, why(self.t, advice.reason, player_names(self.view)), width)

    def rows(self, width: int) -> list[Row]:
        t = self.t
        hint = self.hint
        narrow = width < NARROW_BELOW - 1
        rows = sentence(
            t, t("table.hint.title_short" if narrow else "table.hint.title"), width, "bold"
        )
        figures = [standing(t, advice) for advice in self.advice]
        own = standing(t, hint.own.played) if hint.own else ""
        wide = max(map(cells, (*figures, own))) + 1
        for index, advice in enumerate(self.advice):
            here = index == self.chosen
            number = Span(f" {index + 1} ", "lit" if here else "key")
            lead = [Span(" "), number, Span(f"{figures[index]:>{wide}} ", "vp")]
            label = self._preview.describe(advice.moves)
            text = with_chips(t, label, "bold" if here else "", flat=True)
            rows += [styled(row, hit=Button(index)) for row in wrap(lead + text, width, wide + 5)]
            if narrow and here:
                rows += self._reason(advice, width)
        if hint.own:
            role = "good" if hint.own.mark in ("best", "good") else "warn"
            yours = t("table.hint.yours", grade=grade_words(t, hint.own))
            rows += wrap([Span(f"    {own:>{wide}} ", role), Span(yours, role)], width, wide + 5)
        if narrow:
            return rows
        reasons = [self._reason(advice, width) for advice in self.advice]
        return rows + sized(reasons[self.chosen], max(map(len, reasons)))

    def dress(self, scene: Scene) -> None:
        self._preview.t = self.t
        self._preview.offer("coach", self.advice[self.chosen].moves)
        self._preview.dress(scene)
        scene.ask = self.rows
        scene.hand_in_question = False


class Tutor(Aside):
    """Stands between a blunder and the table."""

    under: Answering

    def __init__(self, under: Answering, moves: list[Move], grade: Grade) -> None:
        super().__init__(under.t, under.view)
        self.under = under
        self.moves = moves
        self._grade = grade

    def options(self) -> list[Option]:
        return [
            Option(self.t("table.tutor.think"), []),
            Option(self.t("table.tutor.go_on"), self.moves),
        ]

    def controls(self) -> list[Control]:
        return [Control(Key.RIGHT, "choose"), CONFIRM]

    def question(self) -> str:
        return self.t("table.tutor.question")

    def rows(self, width: int) -> list[Row]:
        t = self.t
        names = player_names(self.view)
        answers = super().rows(width)
        if width >= NARROW_BELOW - 1:
            return sentence(t, tutor_warning(t, self._grade, names), width, "warn") + answers
        # A long question opens on the page with its answers, which must have the warning too.
        headline = sentence(t, tutor_headline(t, self._grade), width, "warn")
        return headline + answers + sentence(t, why(t, self._grade.reason, names), width, "warn")

    def dress(self, scene: Scene) -> None:
        self.under.dress(scene)
        scene.ask = self.rows
        scene.hand_in_question = False
