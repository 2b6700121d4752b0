"""What the parts of the table have in common. Each draws its share of the board's scene."""

from collections.abc import Hashable
from typing import ClassVar

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.frame import Area, Frame, framed
from rftg_tui.ui.render.rows import Row, cells, fit, sized
from rftg_tui.ui.render.scene import Scene
from rftg_tui.ui.render.theme import Theme


class Part:
    PLACE: ClassVar[str]
    t: Translator
    scene: Scene
    frame: Frame
    blocks: bool
    """Whether the terminal has the half blocks of which large dice are drawn."""
    _rows: list[Row] = []
    _shown: object = None

    def depends_on(self) -> object:
        """All that the drawing depends on, so that a key redraws only the parts that it changes."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def rows_at(self, area: Area, scene: Scene, t: Translator, theme: Theme) -> list[Row]:
        """Rows that fill the area exactly."""
        width, height, self.frame = area[2:]
        self.t = t
        self.scene = scene
        self.blocks = not theme.ascii
        if (shown := (width, height, self.frame, t, theme, self.depends_on())) != self._shown:
            self._shown = shown
            self._rows = [fit(row, width) for row in sized(self.draw(width, height), height)]
        return self._rows


class FramedPart(Part):
    TITLE_HIT: ClassVar[Hashable] = None

    def depends_on(self) -> object:
        scene = self.scene
        cursor = [hit for hit in scene.cursor if scene.zone_of(hit) == self.PLACE]
        marks = [item for item in scene.marks.items() if scene.zone_of(item[0]) == self.PLACE]
        return self.holds(), scene.lit == self.PLACE, cursor, marks

    def holds(self) -> object:
        """The part of the scene that the zone shows."""
        raise NotImplementedError

    def title(self) -> str:
        return self.t(f"names.zone.{self.PLACE}")

    def note(self, room: int) -> Row:
        return []

    def content(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Row]:
        inner = self.frame.inner(width, height)
        title = self.title()
        rows = self.content(*inner) if inner[1] else []
        note = self.note(inner[0] - cells(title) - 7)
        lit = self.scene.lit == self.PLACE
        return framed(
            rows, width, height, title, note, frame=self.frame, lit=lit, hit=self.TITLE_HIT
        )
