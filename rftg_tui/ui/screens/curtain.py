"""The cover between two people at one keyboard. It shows only what is public."""

from textual.app import ComposeResult

from rftg_core.view import WATCHER
from rftg_tui.text.names import phase_name, player_names
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import Row, Span, fit
from rftg_tui.ui.render.story import Story, latest_rows
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets.canvas import Canvas


class CurtainScreen(BaseScreen[str]):
    """Gives `lift`, `undo` or `quit`."""

    def __init__(self, viewer_state: ViewerState) -> None:
        super().__init__()
        self._table, self._leaving = viewer_state.table, viewer_state.seat
        self._coming = viewer_state.curtain or 0

    def heading(self) -> str:
        state = self._table.state
        return f"{self.t('table.round', n=state.round)} · {phase_name(self.t, state.step)}"

    def body(self) -> ComposeResult:
        yield Canvas(self._draw)

    def _draw(self, width: int, height: int) -> list[Row]:
        t, record = self.t, self._table.record
        name = player_names(record.state)[self._coming]
        call = [
            [Span(t("table.curtain.pass"))],
            [Span(name, f"seat-{self._coming} bold")],
            [],
            [Span(t("table.curtain.look_away"), "dim")],
        ]
        top = [[], [], *(fit(row, width, "center") for row in call), [], []]
        room = height - len(top)
        lines = Story(t, record, WATCHER).tail(room, len(record))
        log = latest_rows(t, lines, width - 2, room - 2, WATCHER)
        return top + framed(log, width, room, t("table.log"))

    def clicked(self, hit: object) -> None:
        self.close("lift")

    def actions(self) -> list[Action]:
        t = self.t
        undo = Action("undo", t("table.keys.undo"), lambda: self.close("undo"))
        return [
            Action("confirm", t("table.curtain.ready"), lambda: self.close("lift"), rank=0),
            *[undo] * (self._leaving != self._coming and self._table.can_undo(self._leaving)),
            Action("quit", t("table.keys.quit"), lambda: self.close("quit")),
        ]
