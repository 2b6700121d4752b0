"""The list of lessons, which ends with a first game."""

from collections.abc import Callable

from textual.app import ComposeResult

from rftg_tui.game.seating import first_game
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.tutorial.lessons import LESSONS
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.screens.lesson import LessonScreen, Teacher
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices


class TutorialScreen(BaseScreen[None]):
    """`first_game` starts a game against `easy`; by default, one on this machine."""

    def __init__(self, first_game: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._first_game = first_game
        self._taken: set[int] = set()
        self._choices = Choices(self._items)

    def heading(self) -> str:
        return self.t("menu.tutorial")

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_intro, height=5)
        yield self._choices

    def _draw_intro(self, width: int, height: int) -> list[Row]:
        text = self.t("tutorial.done" if len(LESSONS) - 1 in self._taken else "tutorial.intro")
        return [[], *([Span("  "), *row] for row in paragraphs(text, min(width, 100) - 4))]

    def _items(self, width: int) -> list[Row]:
        lessons = [
            [
                Span("✓ " if number in self._taken else "  ", "good"),
                Span(f"{number + 1}. {self.t(f'tutorial.{lesson.name}.title')}"),
            ]
            for number, lesson in enumerate(LESSONS)
        ]
        return [*lessons, [Span(f"  {self.t('tutorial.first_game')}", "bold")]]

    def actions(self) -> list[Action]:
        begin = Action("choose", self.t("ui.choose"), self.on_choices_chosen, "enter")
        return [begin, self.back_action()._replace(key="escape q")]

    def on_choices_chosen(self) -> None:
        number = self._choices.index
        if number < len(LESSONS):
            lesson = LessonScreen(number)
            self.app.push_screen(lesson, lambda _: self._closed_lesson(lesson.teacher))
        elif self._first_game:
            self._first_game()
        else:
            table = first_game(self.t, self.rftg.settings)
            self.app.switch_screen(LocalTableScreen(SaveFile.create(table)))

    def _closed_lesson(self, lesson: Teacher) -> None:
        if lesson.finished:
            if not lesson.skipped:
                self._taken.add(lesson.number)
            self._choices.index = lesson.number + 1
            if self._choices.index < len(LESSONS):
                self.call_later(self.on_choices_chosen)
        self.redraw()
