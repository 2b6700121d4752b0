"""The end of a game: the winner, the standings, and the scores by round."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_core.scoring import ending
from rftg_tui.session.table_view import Standings
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, fit, wrap
from rftg_tui.ui.render.standings import score_chart, seat_tags, standings_rows, winners_row
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.controls import PushButton
from rftg_tui.ui.widgets.fanfare import Fanfare
from rftg_tui.ui.widgets.text import Panel, StyledText


class EndScreen(BaseScreen[Action]):
    """Gives the offer that was taken, for the table to run.

    `note` tells what the game has changed, such as a rating.
    """

    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]

    def __init__(
        self,
        standings: Standings,
        offers: Callable[[], list[Action]],
        note: Callable[[], Row] = list,
    ) -> None:
        super().__init__()
        self._standings = standings
        self._offers = offers
        self._note = note
        self._chart = StyledText(self._chart_rows)

    def heading(self) -> str:
        return self.t("end.title", n=self._standings.view.round)

    def status(self) -> str:
        if self.is_slim:
            return ""
        why = "resignation" if self._standings.ended_early else ending(self._standings.view)
        return self.t(f"end.why.{why}")

    def body(self) -> ComposeResult:
        yield Fanfare(lambda: winners_row(self.t, self._standings.view), id="banner")
        yield StyledText(self._note_rows, id="end-note")
        yield Horizontal(*map(self._button, self._offers()), id="offers", classes="buttons")
        yield Panel(
            StyledText(self._standings_rows),
            title=lambda: self.t("end.standings"),
            id="standings",
        )
        yield Panel(self._chart, title=lambda: self.t("end.chart"), id="scores")

    def _button(self, offer: Action) -> PushButton:
        def current() -> Action:
            return next((one for one in self._offers() if one.name == offer.name), offer)

        def label() -> Row:
            return [Span(f"{self.key_shown(current())} ", "key"), Span(current().label)]

        button = PushButton(label, lambda: self.close(current()))
        # One Enter too many at the last move must not start anything.
        button.can_focus = False
        return button

    def _note_rows(self, width: int) -> list[Row]:
        return [fit(row, width, "center") for row in wrap(self._note(), width)]

    def _standings_rows(self, width: int) -> list[Row]:
        tags = seat_tags(self.t, self._standings)
        return standings_rows(self.t, self._standings.view, width, tags)

    def _chart_rows(self, width: int) -> list[Row]:
        return score_chart(self._standings, width, self._chart.size.height)

    def actions(self) -> list[Action]:
        offers = [offer._replace(run=partial(self.close, offer)) for offer in self._offers()]
        return [*offers, Action("back", self.t("end.table"), self.close, key="escape")]
