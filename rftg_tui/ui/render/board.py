"""The whole board as rows: where each part goes, and what it shows. Both forms paint from it."""

from collections.abc import Hashable
from typing import Final

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.frame import NARROW_BELOW, Area
from rftg_tui.ui.render.influence import InfluencePart
from rftg_tui.ui.render.plan import compact_plan, plan
from rftg_tui.ui.render.pool import PoolPart
from rftg_tui.ui.render.population import PopulationPart
from rftg_tui.ui.render.rivals import RivalsPart
from rftg_tui.ui.render.rows import Row
from rftg_tui.ui.render.scene import Die, Scene
from rftg_tui.ui.render.stacks import ConstructionPart
from rftg_tui.ui.render.theme import Theme
from rftg_tui.ui.render.word_parts import LogPart, QuestionPart, TabsPart

_LEAST_SIZE: Final = (40, 3)
_TALLEST_QUESTION: Final = 10
_ROWS_A_NOTCH: Final = 2


class BoardDrawing:
    def __init__(self) -> None:
        self._rivals = RivalsPart()
        self._log = LogPart()
        self.question = QuestionPart()
        # From left to right, wherever they share a row.
        zones = (PoolPart(), ConstructionPart(), PopulationPart(), InfluencePart())
        in_order = (*zones, self._rivals, self._log, self.question, TabsPart())
        self.parts = {part.PLACE: part for part in in_order}
        self._planned_for: object = None
        self.places: dict[str, Area] = {}
        """Of the parts that are shown, in that order."""
        self.scene: Scene | None = None

    @property
    def shows_log(self) -> bool:
        return "log" in self.places

    def lay_out(self, t: Translator, width: int, height: int) -> None:
        if (scene := self.scene) is None:
            return
        scene.compact = scene.compact or width < NARROW_BELOW
        width, height = map(max, (width, height), _LEAST_SIZE)
        self.question.ask(asked := scene.ask(width - 1))
        whose = scene.view, scene.seat, scene.visited
        shape: object = scene.lit, scene.asked_beside, scene.unfolded, bool(scene.chances)
        if scene.compact:
            ask = len(asked)
            shape = shape, scene.comparing, scene.cursor, scene.arrangement, scene.next_pool
        else:
            ask = max(scene.ask_height, min(len(asked), _TALLEST_QUESTION, height - 6))
        if (inputs := (width, height, ask, t, whose, shape)) != self._planned_for:
            self._planned_for = inputs
            if scene.compact:
                places = compact_plan(t, scene, width, height, asked)
            else:
                places = plan(t, scene, width, height, ask)
            shown = (name for name in self.parts if name in places and places[name].height)
            self.places = {name: places[name] for name in shown}
        self._rivals.tells_the_round = not self.shows_log

    def rows_of(self, name: str, t: Translator, theme: Theme) -> list[Row]:
        """A part's rows. They are the same list for as long as they stay the same."""
        if self.scene is None or name not in self.places:
            return []
        return self.parts[name].rows_at(self.places[name], self.scene, t, theme)

    def clickable(self, hit: Hashable) -> Hashable:
        """The hit, unless it is a die that the question is not about."""
        idle = isinstance(hit, Die) and self.scene and hit not in self.scene.clickable
        return None if idle else hit

    def scroll_log(self, back: bool) -> None:
        self._log.scroll_back(_ROWS_A_NOTCH if back else -_ROWS_A_NOTCH)
