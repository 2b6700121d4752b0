"""The end of a game: standings, and the scores by round."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from rftg_core.scoring import ending, ranks
from rftg_tui.game.table import Table
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import Row, centered, fit
from rftg_tui.ui.render.standings import standings_rows, winners_row
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas


class EndScreen(BaseScreen[Action]):
    """Gives the offer that was taken, for the table to run."""

    def __init__(
        self, table: Table, offers: Callable[[], list[Action]], places: Sequence[int] | None = None
    ) -> None:
        super().__init__()
        self._record, self._offers = table.record, offers
        self._ranks = places or ranks(table.state)

    def heading(self) -> str:
        return self.t("end.title", n=self._record.state.round)

    def status(self) -> str:
        return self.t(f"end.why.{ending(self._record.state)}")

    def body(self) -> ComposeResult:
        yield Canvas(self._draw)

    def _draw(self, width: int, height: int) -> list[Row]:
        t, state = self.t, self._record.state
        winners = fit(winners_row(t, state, self._ranks), width, "center")
        standings = centered(standings_rows(t, state, self._ranks, width - 2, [""] * 5), width)
        rows = [[], winners, [], *standings, *[[]] * (height > 26)]
        points, room = self._record.scores_by_round(), height - len(rows)
        first = state.round - len(points) + 1
        lines = chart(points, player_names(state), width - 2, room - 2, first=first)
        return rows + framed(lines, width, max(room, 2), t("end.chart"))

    def actions(self) -> list[Action]:
        offers = [offer._replace(run=partial(self.close, offer)) for offer in self._offers()]
        return [*offers, Action("back", self.t("end.table"), self.close, "escape")]
