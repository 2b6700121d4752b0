"""The board as one widget, for a server that draws a hundred of them.

At home each zone is a widget, and Textual lays the screen out again whenever one changes its
height, which is on most keys. Here the same zones draw their rows, which are simply joined.
"""

from rftg_tui.ui.render.plan import Place, plan
from rftg_tui.ui.render.rows import Row, sized
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.widgets import zones
from rftg_tui.ui.widgets.canvas import Canvas

_LEFT_TO_RIGHT = (
    *(zones.ActivePool, zones.ConstructionZone, zones.Population, zones.InfluenceZone),
    *(zones.Rivals, zones.Log, zones.Question),
)


class FlatBoard(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self._parts = [kind() for kind in _LEFT_TO_RIGHT]
        self._drawn: dict[str, tuple[object, list[Row]]] = {}

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.redraw()

    def _rows_of(self, part: zones.Part, place: Place, scene: Scene) -> list[Row]:
        log = list(scene.log(place.height)) if isinstance(part, zones.Log) else None
        inputs = (place[2:], self.t, part.depends_on(scene), log)
        if part.PLACE not in self._drawn or self._drawn[part.PLACE][0] != inputs:
            part.scene, part.frame = scene, place.frame
            rows = sized(part.draw(place.width, place.height), place.height)
            self._drawn[part.PLACE] = inputs, rows
        return self._drawn[part.PLACE][1]

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = [[] for _ in range(height)]
        if scene := self.scene:
            places = plan(self.t, scene, max(width, 60), max(height, 16))
            for part in self._parts:
                place = places[part.PLACE]
                for y, row in enumerate(self._rows_of(part, place, scene), place.y):
                    if 0 <= y < height:
                        rows[y] = rows[y] + row if place.x else row
        return rows
