"""Practice: puzzles at the real table. It touches no files."""

from typing import Final

from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from rftg_core.coach.findings import Grade
from rftg_core.coach.review import Review
from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_tui.session.practice import Practice, PuzzleView
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import phase_name, player_names
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.chips import gauge
from rftg_tui.ui.render.review import brief_answer, grade_rows, mark_row
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, spread, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import Dialog
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource, Guide
from rftg_tui.ui.widgets.controls import PushButton
from rftg_tui.ui.widgets.text import Panel, StyledText

_ROLES: Final = {"solved": "good", "learned": "warn", "missed": "bad", "open": "dim"}
_MOMENT: Final = 25


class VerdictScreen(Dialog[bool]):
    """The grade of an answer, low on the screen so that the dice stay in sight. True goes on."""

    # The focus on its button would scroll the grade out of a small window.
    AUTO_FOCUS = ""

    def __init__(self, grade: Grade, names: list[str], last: bool) -> None:
        super().__init__(lambda: self.t("practice.solved" if grade.sound else "practice.missed"))
        self.grade = grade
        self._names = names
        self._next_key = "practice.keys.finish" if last else "practice.keys.next"

    def body(self) -> ComposeResult:
        yield StyledText(self._rows)
        button = PushButton(lambda: [Span(self.t(self._next_key))], self._next, classes="-primary")
        yield Horizontal(button, classes="buttons")

    def _rows(self, width: int) -> list[Row]:
        mark = mark_row(self.t, self.grade)
        rows = [mark, *grade_rows(self.t, self.grade, self._names, width - 2, roomy=True)]
        return [[Span(" "), *row] for row in rows]

    def _next(self) -> None:
        self.close(True)

    def actions(self) -> list[Action]:
        return [
            Action("confirm", self.t(self._next_key), self._next, key="enter", rank=0),
            Action("back", self.t("practice.keys.stop"), self.close, key="escape q", rank=0),
        ]


class _Examiner(Guide):
    """Takes the player's answer to the run's current puzzle, and has it graded."""

    def __init__(self, run: Practice) -> None:
        self._run = run
        self._puzzle = run.current
        self._grading = False
        self.widget = StyledText(self._rows, id="puzzle")

    def _rows(self, width: int) -> list[Row]:
        t = self.t
        puzzle = self._puzzle
        lead = Span(f"{puzzle.heading(t)} ", "accent bold")
        task = Span(f"{puzzle.task(t)} ", "warn" if puzzle.nudge else "")
        played = brief_answer(t, [puzzle.played]) if puzzle.played and not puzzle.nudge else []
        return wrap([lead, task, *played], width)

    def status(self) -> str:
        return self.t("practice.grading") if self._grading else ""

    def actions(self, usual: list[Action]) -> list[Action]:
        kept = [action._replace(rank=0) if action.name == "quit" else action for action in usual]
        return [*kept, Action("skip", self.t("practice.keys.skip"), self._skip, key="n", rank=0)]

    def allows(self, moves: list[Move]) -> bool:
        try:
            self.viewer.sitting.check(moves)
        except IllegalMove:
            # The table refuses it too, and says why.
            return True
        if not self._grading:
            self._grading = True
            self.screen.redraw()
            self.screen.run_worker(self._grade(moves))
        return False

    async def _grade(self, moves: list[Move]) -> None:
        with self.screen.telling_problems():
            if grade := await self._run.answer(moves):
                names = player_names(self.viewer.view)
                verdict = VerdictScreen(grade, names, last=self._run.finished)
                self.screen.app.push_screen(verdict, self._verdict_read)
            else:
                self._puzzle = self._run.current
        self._grading = False
        self.screen.redraw()

    def _verdict_read(self, goes_on: bool | None) -> None:
        self.screen.call_later(self._go_on if goes_on else self.screen.close)

    def _skip(self) -> None:
        if not self._grading:
            self._run.skip()
            self._go_on()

    def _go_on(self) -> None:
        if not self._run.finished and self.screen.app.screen is self.screen:
            self.screen.app.switch_screen(puzzle_screen(self._run))
        else:
            self.screen.close()


def puzzle_screen(run: Practice) -> TableScreen:
    return TableScreen(GameSource(run.sitting()), _Examiner(run))


class PracticeScreen(BaseScreen[None]):
    """Sets the puzzles, and then tells how it went."""

    def __init__(self, run: Practice) -> None:
        super().__init__()
        self.run = run
        self._searching = True
        self._progress = 0.0
        self._problem: Problem | None = None
        self._text = StyledText(self._rows)

    def heading(self) -> str:
        return self.t("practice.title")

    def in_lines(self) -> list[str]:
        return ["practice"]

    def body(self) -> ComposeResult:
        yield Container(Panel(self._text, id="practice"), id="practice-room")

    def on_mount(self) -> None:
        self.run_worker(self._find())

    async def _find(self) -> None:
        try:
            await self.run.begin(self._progressed)
        except Problem as problem:
            self._problem = problem
        else:
            self._searching = False
            self._go_on()
        self.redraw()

    def _progressed(self, review: Review, share: float) -> None:
        self._progress = share
        self._text.redraw()

    def _go_on(self) -> None:
        if not self.run.finished and self.app.screen is self:
            self.app.push_screen(puzzle_screen(self.run))

    def on_screen_resume(self) -> None:
        self.redraw()

    def _rows(self, width: int) -> list[Row]:
        t = self.t
        run = self.run
        if self._problem:
            return paragraphs(self._problem.describe(t), width, "bad")
        if self._searching:
            return [
                [Span(t("practice.searching"))],
                gauge(round(self._progress * width), width, "accent"),
            ]
        first, *rest = run.outcome_lines(t)
        rows = paragraphs(first, width, "bold")
        if run.total:
            rows.append(gauge(run.solved * width // run.total, width, "good"))
            rows += [self._result_row(puzzle, width) for puzzle in run.results()]
        return [*rows, *(row for line in rest for row in ([], *paragraphs(line, width)))]

    def _result_row(self, puzzle: PuzzleView, width: int) -> Row:
        t = self.t
        moment = t("review.when", n=puzzle.round, step=phase_name(t, puzzle.step))
        left = fit([Span(moment, "dim")], _MOMENT)
        if puzzle.played:
            left += brief_answer(t, [puzzle.played])
        elif puzzle.result != "open":
            left.append(Span(t(f"practice.theme.{puzzle.theme}")))
        result = Span("  " + t(f"practice.result.{puzzle.result}"), _ROLES[puzzle.result])
        return spread(left, [result], width)

    def actions(self) -> list[Action]:
        if self.run.finished:
            return [self.back_action("q enter")]
        go_on = Action("confirm", self.t("practice.keys.go_on"), self._go_on, key="enter", rank=0)
        return [go_on, self.back_action("q")]
