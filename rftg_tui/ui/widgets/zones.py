"""The widgets of the board: the four zones, the rivals, the log and the question."""

from collections.abc import Callable, Hashable
from typing import ClassVar

from textual import events

from rftg_tui.ui.render.board import BoardDrawing
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Tile
from rftg_tui.ui.widgets.canvas import Canvas


class Zone(Canvas):
    """Paints one part of the board's drawing. `peek` is told which tile is pointed at."""

    PLACE: ClassVar[str]

    def __init__(self, drawing: BoardDrawing, peek: Callable[[str | None], None]) -> None:
        super().__init__()
        self._drawing = drawing
        self._peek = peek
        self._painted: list[Row] = []

    def draw(self, width: int, height: int) -> list[Row]:
        self._painted = self._drawing.rows_of(self.PLACE, self.t, self.theme)
        return self._painted

    def follow(self) -> None:
        """Repaint what has changed. A zone that is about to be resized is drawn only then."""
        if (place := self._drawing.places.get(self.PLACE)) is None:
            return
        if place[2:4] != self.outer_size:
            self.forget()
        elif self._drawing.rows_of(self.PLACE, self.t, self.theme) is not self._painted:
            self.redraw()

    def _hit(self, event: events.MouseEvent) -> Hashable:
        return self._drawing.clickable(super()._hit(event))

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        self._peek(hit.id if isinstance(hit, Tile) and self.PLACE != "ask" else None)


class ActivePool(Zone):
    PLACE = "pool"


class Population(Zone):
    PLACE = "population"


class ConstructionZone(Zone):
    PLACE = "construction"


class InfluenceZone(Zone):
    PLACE = "influence"


class Rivals(Zone):
    PLACE = "rivals"


class RecentRounds(Zone):
    PLACE = "log"


class Question(Zone):
    PLACE = "ask"


class Tabs(Zone):
    PLACE = "tabs"
