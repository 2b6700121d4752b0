"""The plan for the rest of a round. The form gives the words of the command `plan`."""

from functools import partial

from textual import getters
from textual.app import ComposeResult

from rftg_tui.session.planning import PlanLine, PlanView
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import paragraphs
from rftg_tui.ui.screens.club.base import ClubApp
from rftg_tui.ui.screens.dialogs import Dialog
from rftg_tui.ui.widgets.form import Choice, Field, Form, Press
from rftg_tui.ui.widgets.text import StyledText


class PlanDialog(Dialog[None]):
    app = getters.app(ClubApp)

    def __init__(self, plan: PlanView) -> None:
        super().__init__(lambda: self.t("visit.plan.heading", round=plan.round))
        self._plan = plan
        self._chosen = {line.key: line.answer for line in plan.lines}
        self._form = Form(self._fields)

    def body(self) -> ComposeResult:
        yield self._form
        yield StyledText(lambda width: paragraphs(self._form.help, width, "dim"), id="table-help")

    def _field(self, line: PlanLine) -> Field:
        options = [(choice, choice) for choice in line.choices]
        answer = self._chosen[line.key]
        about = f"{answer[:1].upper()}{answer[1:]}. {self.t('visit.plan.about_line')}"
        choice = Choice(options, answer, partial(self._chosen.__setitem__, line.key), about)
        return Field(line.label, [choice], gap=line is self._plan.lines[0])

    def _fields(self) -> list[Field]:
        t = self.t
        keep = Press(t("visit.plan.keep"), self._keep, t("visit.plan.about"), primary=True)
        return [Field("", [keep]), *map(self._field, self._plan.lines)]

    def actions(self) -> list[Action]:
        t = self.t
        keep = Action("keep", t("visit.plan.keep_key"), self._keep, key="p", rank=0)
        drop = Action("drop", t("visit.plan.drop"), partial(self._send, "off"), key="x")
        return [
            keep,
            *self._form.actions(),
            *([drop] if self._plan.is_set else []),
            self.back_action(),
        ]

    async def _keep(self) -> None:
        changed = [line.key for line in self._plan.lines if self._chosen[line.key] != line.answer]
        answers = (f"{key}={self._chosen[key]}" for key in changed)
        await self._send("for", str(self._plan.round), *answers)

    async def _send(self, *words: str) -> None:
        self.close()
        await self.app.do("plan", str(self._plan.table), *words)
