"""A lesson: the real table, with a teacher's words above it."""

from functools import partial
from typing import Final

from rftg_core.moves import Move
from rftg_core.view import View
from rftg_tui.game.seats import own_name, seat_names
from rftg_tui.session.course import Course
from rftg_tui.session.question import Question
from rftg_tui.settings.keys import DEFAULTS
from rftg_tui.text.catalogue import Translator
from rftg_tui.tutorial.progress import mark_finished
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.ui.actions import Action
from rftg_tui.ui.prompts.answering import Answering
from rftg_tui.ui.prompts.asking import blank_prompt
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.rows import Row, Span, paragraphs, spread, styled
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.screens.table import TableScreen
from rftg_tui.ui.screens.table_parts import GameSource, Guide
from rftg_tui.ui.widgets.canvas import Canvas

_ROWS_TO_ANSWER: Final = 13
_ROWS_TO_LOOK: Final = 7
"""What the bars and the table need, to ask a question or only to show a zone."""


class Teacher(Guide):
    """`finished` tells, once the screen has closed, whether to go on to the next lesson."""

    def __init__(self, number: int, course: Course) -> None:
        self.number = number
        self.course = course
        self.finished = False
        self._mistaken = False
        self._read: object = None
        """The words that have been put away, where they and the question do not fit together."""
        self.widget = self._words = Canvas(self._draw, height=3)

    def prompt_for(self, t: Translator, view: View, question: Question) -> Answering:
        return blank_prompt(t, view, question)

    def status(self) -> str:
        return self.t("tutorial.lesson", n=self.number + 1, all=len(LESSONS))

    def _rows(self, width: int) -> list[Row]:
        screen = self.screen
        key = f"tutorial.{self.course.lesson.name}.{self.course.step.name}"
        if self.viewer.telling:
            key = "tutorial.watch"
        elif self._mistaken:
            key += "_wrong"
        text = self.t(
            key, **{name: screen.key_name(screen.rftg.key_for(name)) for name in DEFAULTS}
        )
        rows = paragraphs(text, width - 3, "warn" if self._mistaken else "bold")
        return [[Span("┃ ", "warn" if self._mistaken else "good"), *row] for row in rows]

    def _draw(self, width: int, height: int) -> list[Row]:
        rows = self._rows(width)
        if len(rows) <= height:
            return rows
        again = [Span(" e", "key"), Span(f" {self.t('tutorial.again')}", "dim")]
        return [styled(spread(rows[0], again, width), hit=Do("again"))]

    @property
    def _is_cramped(self) -> bool:
        width, height = self.screen.app.size
        least = _ROWS_TO_ANSWER if self.course.step.solution else _ROWS_TO_LOOK
        return self.screen.is_compact and height - len(self._rows(width)) < least

    @property
    def _is_put_away(self) -> bool:
        return self._is_cramped and self._read == (self.course.step, self._mistaken)

    def _put_away(self, away: bool) -> None:
        self._read = (self.course.step, self._mistaken) if away else None
        self.screen.redraw()

    def asks(self) -> bool:
        return bool(self.course.step.solution) and (self._is_put_away or not self._is_cramped)

    def dress(self, scene: Scene) -> None:
        if not (self.asks() or scene.lit):
            scene.lit = self.course.step.lit
        whole = max(3, len(self._rows(self.screen.app.size.width)))
        self._words.styles.height = 1 if self._is_put_away else whole
        self._words.redraw()

    def actions(self, usual: list[Action]) -> list[Action]:
        t = self.t
        own = [Action("skip", t("tutorial.skip"), self._finish, key="s", rank=1)]
        looking_around = any(action.name == "back" for action in usual)
        if self._is_put_away:
            read_again = partial(self._put_away, False)
            own.append(Action("again", t("tutorial.again"), read_again, key="e", rank=None))
        if self.asks():
            own.append(Action("hint", t("tutorial.show"), self._show_solution, rank=0))
        elif not (looking_around or self.viewer.telling):
            step = self.course.step
            hides_table = self._is_cramped and not self._is_put_away and (step.solution or step.lit)
            go_on = partial(self._put_away, True) if hides_table else self.played
            own.insert(0, Action("confirm", t("tutorial.next"), go_on, rank=0))
        left_out = {"undo", "redo", "type", *(action.name for action in own)}
        rest = [a._replace(rank=1) if a.name == "help" else a for a in usual]
        return own + [action for action in rest if action.name not in left_out]

    def _show_solution(self) -> None:
        if prompt := self.viewer.prompt:
            prompt.adopt_all(self.course.solution)
            self._mistaken = False
            self._put_away(True)

    def allows(self, moves: list[Move]) -> bool:
        self._mistaken = not self.course.passes(moves)
        self._read = None
        return not self._mistaken

    def played(self) -> None:
        if not self.course.next_step():
            mark_finished(self.screen.rftg.settings, self.course.lesson)
            self.screen.rftg.settings_changed()
            self._finish()

    def _finish(self) -> None:
        self.finished = True
        self.screen.close()


class LessonScreen(TableScreen):
    def __init__(self, number: int) -> None:
        names = seat_names(self.t, [own_name(self.t, self.rftg.settings), ""])
        course = Course(LESSONS[number], names)
        self.teacher = Teacher(number, course)
        super().__init__(GameSource(course.sitting), self.teacher)
