"""The list of lessons, with a first game between the rules and strategy."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from rftg_tui.session.home import first_game
from rftg_tui.tutorial.lessons import RULES_LESSONS
from rftg_tui.tutorial.progress import first_unfinished
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.lesson import LessonScreen, Teacher
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Panel, StyledText

_FIRST_GAME = len(RULES_LESSONS)
"""Its place in the list."""


class TutorialScreen(BaseScreen[None]):
    """`first_game` starts a game against `easy`; by default, one on this machine."""

    def __init__(self, first_game: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._first_game = first_game
        number = first_unfinished(self.rftg.settings)
        is_past_the_game = _FIRST_GAME < number < len(LESSONS)
        self._list = RowList(
            self._items, index=number + 1 if is_past_the_game else min(number, _FIRST_GAME)
        )

    def heading(self) -> str:
        return self.t("menu.tutorial")

    def in_lines(self) -> list[str]:
        return ["tutorial"]

    def body(self) -> ComposeResult:
        lessons = Panel(self._list, title=lambda: self.t("tutorial.lessons"), note=self._progress)
        yield Vertical(StyledText(self._intro), lessons, id="lessons")

    def _finished(self) -> list[bool]:
        return [lesson.name in self.rftg.settings.lessons_done for lesson in LESSONS]

    def _progress(self) -> Row:
        return [Span(f"{sum(self._finished())}/{len(LESSONS)}", "dim")]

    def _intro(self, width: int) -> list[Row]:
        finished = self._finished()
        key = "tutorial.done" if all(finished[:_FIRST_GAME]) else "tutorial.intro"
        if all(finished):
            key = "tutorial.strategy_done"
        return paragraphs(self.t(key), width)

    def _items(self, width: int) -> list[Row]:
        rows = []
        for number, (lesson, finished) in enumerate(zip(LESSONS, self._finished(), strict=True), 1):
            mark = Span("✓ " if finished else "  ", "good")
            title = Span(self.t(f"tutorial.{lesson.name}.title"))
            rows.append([mark, Span(f"{number:>2}. ", "dim"), title])
        rows.insert(_FIRST_GAME, [Span(f"      {self.t('tutorial.first_game')}", "bold")])
        return rows

    def actions(self) -> list[Action]:
        begin = Action("choose", self.t("ui.choose"), self._begin, key="enter")
        return [begin, self.back_action("q")]

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self._begin()

    def _begin(self) -> None:
        number = self._list.index
        if number != _FIRST_GAME:
            lesson = LessonScreen(number - (number > _FIRST_GAME))
            self.app.push_screen(lesson, lambda _: self._closed_lesson(lesson.teacher))
        elif self._first_game:
            self._first_game()
        else:
            self.app.switch_screen(LocalTableScreen(first_game(self.t, self.rftg.settings)))

    def _closed_lesson(self, teacher: Teacher) -> None:
        if teacher.finished:
            following = self._list.index + 1
            self._list.highlighted = following if following <= len(LESSONS) else _FIRST_GAME
            if self._list.index != _FIRST_GAME:
                self.call_later(self._begin)
        self.redraw()
