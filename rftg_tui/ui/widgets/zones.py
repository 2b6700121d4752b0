"""The zones of the table. Each draws its part of the board's scene."""

from typing import ClassVar

from rftg_core.dice import PHASES
from rftg_core.state import SQUARES_TO_END
from rftg_tui.ui.render.frame import BOX, framed
from rftg_tui.ui.render.influence import influence_rows
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.pool import pool_rows
from rftg_tui.ui.render.population import credits_row, population_rows
from rftg_tui.ui.render.rivals import rivals_note, rivals_rows
from rftg_tui.ui.render.rows import Row, Span, clip
from rftg_tui.ui.render.scene import Die, Scene, Tile
from rftg_tui.ui.render.stacks import construction_rows
from rftg_tui.ui.render.story import latest_rows
from rftg_tui.ui.widgets.canvas import Canvas


class Part(Canvas):
    DEFAULT_CSS = "Part { position: absolute; }"
    PLACE: ClassVar[str]

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.frame = BOX
        self._shown: object = None

    def depends_on(self, scene: Scene) -> object:
        """All that the drawing depends on, so that a key redraws only the parts that it changes."""
        return scene

    def show(self, scene: Scene) -> None:
        self.scene = scene
        if (shown := (self.frame, self.depends_on(scene))) != self._shown:
            self._shown = shown
            self.redraw()


class Zone(Part):
    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return False

    def depends_on(self, scene: Scene) -> object:
        cursor = [hit for hit in scene.cursor if self.pointed_at(hit, scene)]
        marks = [item for item in scene.marks.items() if self.pointed_at(item[0], scene)]
        return self.holds(scene), self.PLACE in scene.lit, cursor, marks

    def holds(self, scene: Scene) -> object:
        """The part of the view that the zone shows."""
        return scene.view, scene.seat

    def title(self, scene: Scene) -> str:
        return self.t(f"names.zone.{self.PLACE}")

    def note(self, scene: Scene) -> Row:
        return []

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Row]:
        scene = self.scene
        if scene is None or width < 12:
            return []
        inner = self.frame.inner(width, height)
        return framed(
            self.content(scene, *inner) if inner[1] else [],
            width,
            height,
            self.title(scene),
            self.note(scene),
            frame=self.frame,
            lit=self.PLACE in scene.lit,
            hit=Do("log") if self.PLACE == "log" else None,
        )


class ActivePool(Zone):
    PLACE = "pool"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return isinstance(hit, Die) and hit.zone in ("pool", *PHASES)

    def holds(self, scene: Scene) -> object:
        view = scene.view
        selections = [player.layout for player in view.players]
        return scene.player, view.seat, view.step, view.active, selections

    def depends_on(self, scene: Scene) -> object:
        return super().depends_on(scene), scene.arrangement, scene.next_pool

    def note(self, scene: Scene) -> Row:
        if scene.seat != scene.view.seat:
            return [Span(clip(scene.names[scene.seat], 32), f"seat-{scene.seat} bold")]
        return [Span(self.t("table.pool.next"), "dim")] if scene.next_pool is not None else []

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return pool_rows(self.t, scene, width, height)


class Population(Zone):
    PLACE = "population"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return isinstance(hit, Die) and hit.zone == "population"

    def holds(self, scene: Scene) -> object:
        return scene.player.population, scene.player.credits

    def note(self, scene: Scene) -> Row:
        return credits_row(self.t, scene.player.credits)

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return population_rows(self.t, scene, width, height, drawn=self.frame == BOX)


class ConstructionZone(Zone):
    PLACE = "construction"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        if isinstance(hit, Die):
            return hit.zone in ("developers", "settlers")
        return isinstance(hit, Tile) and hit.id not in scene.player.influence

    def holds(self, scene: Scene) -> object:
        p = scene.player
        stacks = p.developments, p.worlds, p.developers, p.settlers
        return stacks, p.hand, p.influence, scene.unfolded

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return construction_rows(self.t, scene, width, height)


class InfluenceZone(Zone):
    PLACE = "influence"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        square = hit.id if isinstance(hit, Tile) else hit.zone if isinstance(hit, Die) else None
        return square in scene.player.influence

    def holds(self, scene: Scene) -> object:
        return scene.player.influence, scene.player.goods

    def title(self, scene: Scene) -> str:
        return f"{super().title(scene)} {len(scene.player.influence)}/{SQUARES_TO_END}"

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return influence_rows(self.t, scene, width, height)


class Rivals(Zone):
    PLACE = "rivals"

    def depends_on(self, scene: Scene) -> object:
        return scene.view, scene.seat, list(scene.tags)

    def title(self, scene: Scene) -> str:
        return self.t("table.rivals.title")

    def note(self, scene: Scene) -> Row:
        return rivals_note(self.t)

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return rivals_rows(self.t, scene, width, height)


class Log(Zone):
    PLACE = "log"

    def depends_on(self, scene: Scene) -> object:
        return list(scene.log(self.outer_size.height)), scene.view.seat, self.PLACE in scene.lit

    def title(self, scene: Scene) -> str:
        return self.t("table.log")

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return latest_rows(self.t, scene.log(height), width, height, scene.view.seat)


class Question(Part):
    PLACE = "ask"

    def depends_on(self, scene: Scene) -> object:
        return object()

    def draw(self, width: int, height: int) -> list[Row]:
        return self.scene.ask(width) if self.scene else []
