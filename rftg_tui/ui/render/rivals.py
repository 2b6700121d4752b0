"""The rivals, as rows under the pool's columns: what each phase would do for them."""

from rftg_core.dice import PHASES, Phase
from rftg_core.state import Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.columns import Columns, cell, columns_for
from rftg_tui.ui.render.rival_facts import (
    LABELED_FROM,
    WIDE_COLUMN,
    dice_and_selections,
    figures_row,
    headline,
    outcome,
    world_rows,
)
from rftg_tui.ui.render.rival_tiles import explained_rows, listed_rows, named_tiles
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    sized,
)
from rftg_tui.ui.render.scene import Scene, Seat


class _Rival:
    """One rival's rows. Each tile stands under the phase that builds it, or in which it acts."""

    def __init__(self, t: Translator, scene: Scene, player: Player, grid: Columns) -> None:
        self._t = t
        self._scene = scene
        self._player = player
        self._grid = grid
        self._is_wide = grid.widths[1] >= WIDE_COLUMN
        self._named = [named_tiles(player, phase) for phase in (None, *PHASES)]

    def _names(self, column: int, height: int, detailed: bool = False) -> list[Row]:
        draw = explained_rows if detailed and self._is_wide else listed_rows
        return draw(self._t, self._named[column], self._grid.widths[column] - 1, height)

    def height_wanted(self) -> int:
        first, *phases = (len(self._names(column, 99)) for column in range(len(self._named)))
        return max(2 + first, 1 + max(phases))

    def _first_column(self, height: int, detailed: bool) -> list[Row]:
        t = self._t
        scene = self._scene
        player = self._player
        width = self._grid.widths[0] - (2 if self._grid.lined else 1)
        rows = [figures_row(t, scene, player, width), dice_and_selections(t, scene, player, width)]
        return sized(rows + self._names(0, height - 2, detailed), height)

    def _phase_column(self, phase: Phase, height: int, telling: bool, detailed: bool) -> list[Row]:
        t = self._t
        player = self._player
        width = self._grid.widths[1] - 1
        names = self._names(1 + PHASES.index(phase), height - 1, detailed)
        worlds = world_rows(t, player, phase, width) if detailed and self._is_wide else []
        worlds = worlds if len(worlds + names) < height else []
        first = (outcome if telling else headline)(t, self._scene, player, phase, width)
        return sized([first, *worlds, *names], height)

    def rows(self, height: int, surface: str, telling: bool, detailed: bool) -> list[Row]:
        """If `detailed`, there is room to say what the tiles do, and to name the worlds."""
        scene = self._scene
        seat = self._player.seat
        grid = self._grid
        columns = [self._phase_column(phase, height, telling, detailed) for phase in PHASES]
        selected = scene.arrangement.selected if scene.arrangement else scene.view.step
        # The lit column has bands too, so that it is clear whose goods are whose.
        lit = "raised" if surface else "panel"
        edge = Span(" ") if grid.lined else Span("│", "frame")
        rows = []
        for y, first in enumerate(self._first_column(height, detailed)):
            bar = Span("⋯" if self._player.task and y == 0 else "▌", f"seat-{seat}")
            line = [cell([bar, *first], grid.widths[0], surface, Seat(seat))]
            for phase, column, width in zip(PHASES, columns, grid.widths[1:], strict=True):
                lead = edge if phase == PHASES[0] else Span(" ")
                line.append(cell([lead, *column[y]], width, lit if phase == selected else surface))
            rows.append(grid.joined(line, surface))
        return rows


def _rivals(t: Translator, scene: Scene, width: int) -> list[_Rival]:
    others = (player for player in scene.view.players if player.seat != scene.seat)
    return [_Rival(t, scene, player, columns_for(width)) for player in others]


def rivals_height(t: Translator, scene: Scene, width: int) -> int:
    """The rows that would show everything."""
    return sum(rival.height_wanted() for rival in _rivals(t, scene, width))


def rivals_legend(t: Translator, width: int) -> str:
    labeled = columns_for(width).widths[0] - 2 >= LABELED_FROM
    return t("table.rivals.caption" if labeled else "table.rivals.figures")


def rivals_rows(t: Translator, scene: Scene, width: int, height: int, telling: bool) -> list[Row]:
    """While `telling`, each rival's row says what they have done this round."""
    rivals = _rivals(t, scene, width)
    heights = [rival.height_wanted() for rival in rivals]
    detailed = height >= sum(heights) + len(rivals)
    while sum(heights) > height and max(heights) > 1:
        heights[heights.index(max(heights))] -= 1
    if max(heights) > 1 == min(heights):
        heights = [1] * len(rivals)
    if min(heights) > 1:
        # Spare rows are shared equally, so that the gaps between rivals are alike.
        heights = [high + (height - sum(heights)) // len(rivals) for high in heights]
    rows = []
    for index, (rival, high) in enumerate(zip(rivals, heights, strict=True)):
        rows += rival.rows(high, "stripe" if index % 2 and high > 1 else "", telling, detailed)
    return rows
