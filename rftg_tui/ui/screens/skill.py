"""What to work on: skill over time, where the points go, and puzzles for the weakest theme."""

from textual.app import ComposeResult

from rftg_tui.session.home import SkillReport, due_practice
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.record import skill_rows
from rftg_tui.ui.render.rows import Row, paragraphs
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.practice import PracticeScreen
from rftg_tui.ui.widgets.text import Panel, TextPage


class SkillScreen(BaseScreen[None]):
    def __init__(self, report: SkillReport) -> None:
        super().__init__()
        self._report = report
        self._is_reviewing = bool(report.skill.unreviewed)

    def heading(self) -> str:
        return self.t("record.work")

    def body(self) -> ComposeResult:
        yield Panel(TextPage(self._rows))

    def on_mount(self) -> None:
        self.run_worker(self._review())

    async def _review(self) -> None:
        with self.telling_problems("warning"):
            while await self._report.review_more():
                self.redraw()
        self._is_reviewing = False
        self.redraw()

    def _rows(self, width: int) -> list[Row]:
        t = self.t
        skill = self._report.skill
        rows = skill_rows(t, skill, width) if skill.games else []
        if self._is_reviewing:
            return [*paragraphs(t("record.reviewing", n=skill.unreviewed), width, "dim"), *rows]
        return rows or paragraphs(t("record.no_reviews"), width)

    def _practise(self) -> None:
        self.app.push_screen(PracticeScreen(due_practice(self._report.skill.weakest)))

    def actions(self) -> list[Action]:
        back = self.back_action("q")
        if not (theme := self._report.skill.weakest):
            return [back]
        label = self.t("record.keys.puzzles", theme=self.t(f"practice.theme.{theme}").lower())
        return [Action("puzzles", label, self._practise, key="p enter", rank=0), back]
