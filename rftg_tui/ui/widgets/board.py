"""The board, in two forms that paint the same cells: of widgets, and for a server as one canvas."""

from collections.abc import Hashable
from typing import Protocol

from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.board import BoardDrawing
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Scene, Tile
from rftg_tui.ui.widgets import zones
from rftg_tui.ui.widgets.canvas import Canvas

_ZONES = (
    *(zones.ActivePool, zones.ConstructionZone, zones.Population, zones.InfluenceZone),
    *(zones.Rivals, zones.RecentRounds, zones.Question, zones.Tabs),
)


class TableBoard(Protocol):
    drawing: BoardDrawing

    @property
    def widget(self) -> Widget: ...

    def show(self, scene: Scene) -> None: ...

    def peek(self, tile: str | None) -> None:
        """Show a tile's text in the question, or with None stop."""

    def read_on(self) -> None: ...

    def redraw(self) -> None: ...


class _Planned(Layout):
    """Puts each zone where the plan says, so that the first frame needs only one pass."""

    name = "planned"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, ZonedBoard)
        return parent.placements(size)


class ZonedBoard(Widget):
    ALLOW_SELECT = False
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.drawing = BoardDrawing()
        self._zones = [kind(self.drawing, self.peek) for kind in _ZONES]
        self._planned = _Planned()
        self._room: Size | None = None

    @property
    def widget(self) -> Widget:
        return self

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
            WidgetPlacement(Region(*place[:4]), NULL_OFFSET, NULL_SPACING, zone)
            for zone in self._zones
            if (place := self.drawing.places.get(zone.PLACE))
        ]

    def _follow(self) -> None:
        if self._room and self.is_attached:
            self.drawing.lay_out(context_of(self).t, *self._room)
            for zone in self._zones:
                zone.follow()

    def show(self, scene: Scene) -> None:
        self.drawing.scene = scene
        self.redraw()

    def peek(self, tile: str | None) -> None:
        if self.drawing.peek(tile):
            self.redraw()

    def read_on(self) -> None:
        self.drawing.read_on()
        self.redraw()

    def redraw(self) -> None:
        before = self.drawing.places
        self._follow()
        if self.drawing.places != before:
            # Textual arranges a widget's children anew only when one of them asks.
            self._zones[0].refresh(layout=True, repaint=False)


class BoardCanvas(Canvas):
    """The zones move at almost every step, and as widgets each move costs a layout and a full
    repaint. A server with 150 tables on one core cannot afford that."""

    def __init__(self) -> None:
        super().__init__()
        self.drawing = BoardDrawing()

    @property
    def widget(self) -> Widget:
        return self

    def show(self, scene: Scene) -> None:
        self.drawing.scene = scene
        self.redraw()

    def peek(self, tile: str | None) -> None:
        if self.drawing.peek(tile):
            self.redraw()

    def read_on(self) -> None:
        self.drawing.read_on()
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        t = self.t
        theme = self.theme
        drawing = self.drawing
        drawing.lay_out(t, width, height)
        rows: list[Row] = [[] for _ in range(height)]
        for name, place in drawing.places.items():
            for y, row in zip(
                range(place.y, height), drawing.rows_of(name, t, theme), strict=False
            ):
                rows[y] = rows[y] + row if place.x else row
        return rows

    def _hit(self, event: events.MouseEvent) -> Hashable:
        return self.drawing.clickable(super()._hit(event))

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        ask = self.drawing.places.get("ask")
        in_question = event and ask and ask.y <= event.y < ask.y + ask.height
        self.peek(hit.id if isinstance(hit, Tile) and not in_question else None)
