"""The board, in two forms that paint the same cells: of widgets, and for a server as one canvas."""

from collections.abc import Hashable
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.board import BoardDrawing
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Tile
from rftg_tui.ui.widgets.canvas import Canvas


class TableBoard(Widget):
    """What a screen asks of either form."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.drawing = BoardDrawing()

    def redraw(self) -> None:
        raise NotImplementedError

    def show(self, scene: Scene) -> None:
        self.drawing.scene = scene
        self.redraw()

    def peek(self, tile: str | None) -> None:
        """Show a tile's text in the question, or with None stop."""
        if tile != self.drawing.question.peeked:
            self.drawing.question.peeked = tile
            self.redraw()

    def read_on(self) -> None:
        self.drawing.question.turned += 1
        self.redraw()


class Zone(Canvas):
    """Paints the part of a board's drawing that has this `place`."""

    def __init__(self, board: TableBoard, place: str) -> None:
        super().__init__()
        self.place = place
        self._board = board

    def draw(self, width: int, height: int) -> list[Row]:
        context = context_of(self)
        return self._board.drawing.rows_of(self.place, context.t, context.active_theme)

    def follow(self) -> None:
        """Repaint what has changed. A zone that is about to be resized is drawn only then."""
        if (area := self._board.drawing.places.get(self.place)) is None:
            return
        if (area.width, area.height) != self.outer_size:
            self.forget()
        elif self.draw(area.width, area.height) != self.rows:
            self.redraw()

    def _hit(self, event: events.MouseEvent) -> Hashable:
        return self._board.drawing.clickable(super()._hit(event))

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        self._board.peek(hit.id if isinstance(hit, Tile) and self.place != "ask" else None)


class ActivePool(Zone):
    """The dice under the five phases."""


class ConstructionZone(Zone):
    """The two stacks of tiles to build."""


class Population(Zone):
    """The dice that wait to be recruited."""


class InfluenceZone(Zone):
    """The tiles that are built."""


_ZONES: Final = {
    "pool": ActivePool,
    "construction": ConstructionZone,
    "population": Population,
    "influence": InfluenceZone,
}


class _Planned(Layout):
    """Puts each zone where the plan says, so that the first frame needs only one pass."""

    name = "planned"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, ZonedBoard)
        return parent.placements(size)


class ZonedBoard(TableBoard):
    ALLOW_SELECT = False
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self._zones = [_ZONES.get(place, Zone)(self, place) for place in self.drawing.parts]
        self._planned = _Planned()
        self._room: Size | None = None

    @property
    def layout(self) -> Layout:
        return self._planned

    def compose(self) -> ComposeResult:
        yield from self._zones

    def placements(self, size: Size) -> list[WidgetPlacement]:
        if size != self._room:
            self._room = size
            self._follow()
        return [
            WidgetPlacement(Region(*area[:4]), NULL_OFFSET, NULL_SPACING, zone)
            for zone in self._zones
            if (area := self.drawing.places.get(zone.place))
        ]

    def _follow(self) -> None:
        if self._room and self.is_attached:
            self.drawing.lay_out(context_of(self).t, *self._room)
            for zone in self._zones:
                zone.follow()

    def redraw(self) -> None:
        before = self.drawing.places
        self._follow()
        if self.drawing.places != before:
            # Textual arranges a widget's children anew only when one of them asks.
            self._zones[0].refresh(layout=True, repaint=False)


class BoardCanvas(Canvas, TableBoard):
    """The zones move at almost every step, and as widgets each move costs a layout and a full
    repaint. A server with 150 tables on one core cannot afford that."""

    def draw(self, width: int, height: int) -> list[Row]:
        context = context_of(self)
        self.drawing.lay_out(context.t, width, height)
        rows: list[Row] = [[] for _ in range(height)]
        for place, area in self.drawing.places.items():
            drawn = self.drawing.rows_of(place, context.t, context.active_theme)
            for y, row in zip(range(area.y, height), drawn, strict=False):
                rows[y] = rows[y] + row if area.x else row
        return rows

    def _hit(self, event: events.MouseEvent) -> Hashable:
        return self.drawing.clickable(super()._hit(event))

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        ask = self.drawing.places.get("ask")
        in_question = event and ask and ask.y <= event.y < ask.y + ask.height
        self.peek(hit.id if isinstance(hit, Tile) and not in_question else None)
