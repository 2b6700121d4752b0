"""The table: the four zones, the rivals, the log and the question, laid out for the space."""

from collections.abc import Hashable

from textual import events
from textual.geometry import Region

from rftg_tui.ui.render.plan import Area, plan
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene, Tile
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.zones import (
    ActivePool,
    ConstructionZone,
    InfluenceZone,
    Population,
    Question,
    RecentRounds,
    Rivals,
)

_LEAST_SIZE = (60, 12)
_TALLEST_QUESTION = 10
_ROWS_A_NOTCH = 2


class BoardCanvas(Canvas):
    """Its parts share one canvas. They move at almost every step, and as widgets of their own
    each move would cost a layout and a full repaint, which a busy server cannot afford."""

    def __init__(self) -> None:
        super().__init__()
        self._rivals, self._question, self._recent = Rivals(), Question(), RecentRounds()
        # From left to right, wherever they share a row.
        zones = (ActivePool(), ConstructionZone(), Population(), InfluenceZone())
        self._parts = (*zones, self._rivals, self._recent, self._question)
        self._planned_for: object = None
        self._places: dict[str, Area] = {}
        self.scene: Scene | None = None

    @property
    def shows_log(self) -> bool:
        return "log" in self._places and self._places["log"].height > 0

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.redraw()

    def _plan(self, scene: Scene, width: int, height: int) -> None:
        question = self._question
        question.asked = scene.ask(width - 1)
        ask = max(scene.ask_height, min(len(question.asked), _TALLEST_QUESTION, height - 6))
        shape = (
            scene.seat,
            scene.visited,
            scene.lit,
            scene.asked_beside,
            scene.unfolded,
            bool(scene.chances),
        )
        if (inputs := (width, height, ask, self.t, scene.view, shape)) != self._planned_for:
            self._planned_for, self._places = inputs, plan(self.t, scene, width, height, ask)
        self._rivals.tells_the_round = not self.shows_log

    def draw(self, width: int, height: int) -> list[Row]:
        if (scene := self.scene) is None:
            return []
        width, height = map(max, (width, height), _LEAST_SIZE)
        self._plan(scene, width, height)
        t, theme = self.t, self.theme
        rows: list[Row] = [[] for _ in range(height)]
        for part in self._parts:
            place = self._places[part.PLACE]
            if place.height:
                drawn = part.rows_at(place, scene, t, theme)
                for y, row in zip(range(place.y, height), drawn, strict=False):
                    rows[y] = rows[y] + row if place.x else row
        return rows

    def _hit(self, event: events.MouseEvent) -> Hashable:
        hit = super()._hit(event)
        if isinstance(hit, Die) and self.scene and hit not in self.scene.clickable:
            return None
        return hit

    def _points_into(self, name: str, event: events.MouseEvent) -> bool:
        place = self._places.get(name)
        return place is not None and Region(*place[:4]).contains(event.x, event.y)

    def peek(self, tile: str | None) -> None:
        """Show a tile's text in the question, or with None stop."""
        if tile != self._question.peeked:
            self._question.peeked = tile
            self.redraw()

    def hovered(self, hit: Hashable, event: events.MouseEvent | None) -> None:
        in_question = event is not None and self._points_into("ask", event)
        self.peek(hit.id if isinstance(hit, Tile) and not in_question else None)

    def scroll_log(self, back: bool) -> None:
        self._recent.scroll_back(_ROWS_A_NOTCH if back else -_ROWS_A_NOTCH)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, back=True)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, back=False)

    def _wheel(self, event: events.MouseEvent, back: bool) -> None:
        if self._points_into("log", event):
            event.stop()
            self.scroll_log(back)
