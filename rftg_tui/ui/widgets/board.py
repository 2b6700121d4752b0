"""The table: the four zones, the rivals, the log and the question, laid out for the space."""

from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from rftg_tui.ui.render.plan import Place, plan
from rftg_tui.ui.render.scene import Scene, Tile
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.zones import (
    ActivePool,
    ConstructionZone,
    InfluenceZone,
    Part,
    Population,
    Question,
    RecentRounds,
    Rivals,
)

_LEAST_SIZE = Size(60, 12)
_TALLEST_QUESTION = 10


class _Planned(Layout):
    """Puts each part where the plan says, so that the first frame needs only one pass."""

    name = "planned"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Board)
        return [
            WidgetPlacement(Region(*place[:4]), NULL_OFFSET, NULL_SPACING, part)
            for part, place in parent.fit_to(size)
        ]


class Board(Widget):
    ALLOW_SELECT = False
    BLANK = True
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self._rivals, self._question, self.recent = Rivals(), Question(), RecentRounds()
        zones = (ActivePool(), ConstructionZone(), Population(), InfluenceZone())
        self._parts = (*zones, self._rivals, self.recent, self._question)
        self._planned = _Planned()
        self._room: Size | None = None
        self._planned_for: object = None
        self._places: dict[str, Place] = {}
        self.scene: Scene | None = None

    @property
    def layout(self) -> Layout:
        return self._planned

    def compose(self) -> ComposeResult:
        yield from self._parts

    @property
    def shows_log(self) -> bool:
        return "log" in self._places and self._places["log"].height > 0

    def fit_to(self, size: Size) -> list[tuple[Part, Place]]:
        if size != self._room:
            self._room = size
            self._dress()
        places = ((part, self._places.get(part.PLACE)) for part in self._parts)
        return [(part, place) for part, place in places if place and place.height]

    def show(self, scene: Scene) -> None:
        self.scene, before = scene, self._places
        self._dress()
        if self._places != before:
            self._clear_arrangement_cache()
            self.refresh(layout=True, repaint=False)

    def _dress(self) -> None:
        scene, question = self.scene, self._question
        if scene is None or self._room is None or not self.is_attached:
            return
        width, height = map(max, self._room, _LEAST_SIZE)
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
        if (inputs := (self._room, ask, question.t, scene.view, shape)) != self._planned_for:
            self._planned_for, self._places = inputs, plan(question.t, scene, width, height, ask)
        self._rivals.tells_the_round = not self.shows_log
        for part in self._parts:
            place = self._places[part.PLACE]
            part.frame = place.frame
            part.show(scene, resized=place[2:4] != part.outer_size)

    def peek(self, tile: str | None) -> None:
        """Show a tile's text in the question, or with None stop."""
        if tile != self._question.peeked and self.scene:
            self._question.peeked = tile
            self._question.show(self.scene)

    def on_canvas_hovered(self, message: Canvas.Hovered) -> None:
        message.stop()
        hit = None if message.canvas is self._question else message.hit
        self.peek(hit.id if isinstance(hit, Tile) else None)
