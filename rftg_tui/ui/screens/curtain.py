"""The cover between two people at one keyboard. It shows only what is public."""

from textual.app import ComposeResult

from rftg_tui.text.names import phase_name, player_names
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import Row, Span, centered, fit
from rftg_tui.ui.render.summary import round_rows
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets.canvas import Canvas


class CurtainScreen(BaseScreen[str]):
    """Gives `lift`, `undo` or `quit`."""

    def __init__(self, viewer_state: ViewerState) -> None:
        super().__init__()
        self._sitting = viewer_state.sitting
        self._coming = viewer_state.curtain or 0
        self._rounds = viewer_state.shown.rounds

    def heading(self) -> str:
        view = self._sitting.standings.view
        return f"{self.t('table.round', n=view.round)} · {phase_name(self.t, view.step)}"

    def body(self) -> ComposeResult:
        yield Canvas(self._draw)

    def _draw(self, width: int, height: int) -> list[Row]:
        t = self.t
        names = player_names(self._sitting.standings.view)
        call = [
            [Span(t("table.curtain.pass"))],
            [Span(names[self._coming], f"seat-{self._coming} bold")],
            [],
            [Span(t("table.curtain.look_away"), "dim")],
        ]
        top = [[], [], *(fit(row, width, "center") for row in call), [], []]
        room = height - len(top)
        if not self._rounds:
            return top
        told = round_rows(t, self._rounds[-1], names, min(76, width - 4), room - 2)
        log = [[Span(" "), *row] for row in told]
        return top + centered(framed(log, min(80, width), len(log) + 2, t("table.log")), width)

    def clicked(self, hit: object) -> None:
        self.close("lift")

    def actions(self) -> list[Action]:
        t = self.t
        actions = [Action("confirm", t("table.curtain.ready"), lambda: self.close("lift"), rank=0)]
        if self._sitting.seat != self._coming and self._sitting.can_undo:
            actions.append(Action("undo", t("table.keys.undo"), lambda: self.close("undo")))
        return [*actions, Action("quit", t("table.keys.quit"), lambda: self.close("quit"))]
