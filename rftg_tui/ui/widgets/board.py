"""The table: the four zones, the rivals, the log and the question, laid out for the space."""

from textual.app import ComposeResult
from textual.widget import Widget

from rftg_tui.ui.render.plan import Place, plan
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.widgets.zones import (
    ActivePool,
    ConstructionZone,
    InfluenceZone,
    Log,
    Population,
    Question,
    Rivals,
)


class Board(Widget):
    ALLOW_SELECT = False
    BLANK = True
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        kinds = (ActivePool, ConstructionZone, Population, InfluenceZone, Rivals, Log, Question)
        self._parts = [kind() for kind in kinds]
        self._places: dict[str, Place] = {}
        self.scene: Scene | None = None

    def compose(self) -> ComposeResult:
        yield from self._parts

    def on_resize(self) -> None:
        if self.scene:
            self.show(self.scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        width, height = self.outer_size
        if not (width and height and self.is_attached):
            return
        places = plan(self._parts[0].t, scene, max(width, 60), max(height, 16))
        for part in self._parts:
            place = places[part.PLACE]
            if place != self._places.get(part.PLACE):
                part.frame = place.frame
                part.styles.offset = place.x, place.y
                part.styles.width, part.styles.height = place.width, place.height
            part.show(scene)
        self._places = places
