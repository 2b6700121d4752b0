"""The list of lessons, which ends with a first game."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from rftg_tui.session.home import first_game
from rftg_tui.tutorial.lessons import LESSONS
from rftg_tui.tutorial.progress import first_unfinished, mark_finished
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.lesson import LessonScreen, Teacher
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Panel, StyledText


class TutorialScreen(BaseScreen[None]):
    """`first_game` starts a game against `easy`; by default, one on this machine."""

    def __init__(self, first_game: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._first_game = first_game
        self._list = RowList(self._items, index=first_unfinished(self.rftg.settings))

    def heading(self) -> str:
        return self.t("menu.tutorial")

    def body(self) -> ComposeResult:
        lessons = Panel(self._list, title=lambda: self.t("tutorial.lessons"), note=self._progress)
        yield Vertical(StyledText(self._intro), lessons, id="lessons")

    def _finished(self) -> list[bool]:
        return [lesson.name in self.rftg.settings.lessons_done for lesson in LESSONS]

    def _progress(self) -> Row:
        return [Span(f"{sum(self._finished())}/{len(LESSONS)}", "dim")]

    def _intro(self, width: int) -> list[Row]:
        key = "tutorial.done" if all(self._finished()) else "tutorial.intro"
        return paragraphs(self.t(key), width)

    def _items(self, width: int) -> list[Row]:
        rows = [
            [
                Span("✓ " if finished else "  ", "good"),
                Span(f"{number:>2}. ", "dim"),
                Span(self.t(f"tutorial.{lesson.name}.title")),
            ]
            for number, (lesson, finished) in enumerate(
                zip(LESSONS, self._finished(), strict=True), 1
            )
        ]
        return [*rows, [Span(f"      {self.t('tutorial.first_game')}", "bold")]]

    def actions(self) -> list[Action]:
        begin = Action("choose", self.t("ui.choose"), self._begin, key="enter")
        return [begin, self.back_action()._replace(key="escape q")]

    def on_option_list_option_selected(self) -> None:
        self._begin()

    def _begin(self) -> None:
        number = self._list.index
        if number < len(LESSONS):
            lesson = LessonScreen(number)
            self.app.push_screen(lesson, lambda _: self._closed_lesson(lesson.teacher))
        elif self._first_game:
            self._first_game()
        else:
            self.app.switch_screen(LocalTableScreen(first_game(self.t, self.rftg.settings)))

    def _closed_lesson(self, teacher: Teacher) -> None:
        if teacher.finished:
            if not teacher.skipped:
                mark_finished(self.rftg.settings, teacher.course.lesson)
                self.rftg.settings_changed()
            self._list.highlighted = teacher.number + 1
            if self._list.index < len(LESSONS):
                self.call_later(self._begin)
        self.redraw()
