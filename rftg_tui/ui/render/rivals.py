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
    fit,
    over,
    sized,
    width_of,
)
from rftg_tui.ui.render.scene import Scene, Seat
from rftg_tui.ui.render.summary import deed_rows


class _Rival:
    """One rival's rows. Names stand in the columns if those are wide, and else across them."""

    def __init__(self, t: Translator, scene: Scene, player: Player, grid: Columns) -> None:
        self._t = t
        self._scene = scene
        self._player = player
        self._grid = grid
        self._in_columns = grid.widths[1] >= WIDE_COLUMN
        self._across = sum(grid.widths[1:]) + (len(PHASES) - 1 if grid.lined else 0)
        self._named = [named_tiles(player, phase) for phase in (None, *PHASES)]

    def _names(self, column: int, height: int, detailed: bool = False) -> list[Row]:
        if not self._in_columns:
            return []
        named = self._named[column]
        width = self._grid.widths[column] - 1
        if detailed:
            return explained_rows(self._t, named, width, height)
        return listed_rows(self._t, named, width, height, False)

    def _names_across(self, height: int) -> list[Row]:
        if self._in_columns:
            return []
        named = dict.fromkeys(tile for column in self._named for tile in column)
        in_order = sorted(named, key=lambda tile: (not tile.top, tile.worth is None))
        rows = listed_rows(self._t, tuple(in_order), self._across - 1, height, True)
        # The top tiles come first, so they begin under Develop where that costs no room.
        indent = Span(" " * (self._grid.widths[1] + (1 if self._grid.lined else 0)))
        fits = all(width_of([indent, *row]) < self._across for row in rows)
        return (
            [[indent, *row] for row in rows] if fits and in_order[:1] and in_order[0].top else rows
        )

    def height_wanted(self) -> int:
        first, *phases = (len(self._names(column, 99)) for column in range(len(self._named)))
        return max(2 + first, 1 + max(phases), 1 + len(self._names_across(99)))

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
        worlds = world_rows(t, player, phase, width) if detailed and self._in_columns else []
        worlds = worlds if len(worlds + names) < height else []
        first = (outcome if telling else headline)(t, self._scene, player, phase, width)
        return sized([first, *worlds, *names], height)

    def rows(self, height: int, surface: str, telling: bool, detailed: bool) -> list[Row]:
        """If `detailed`, there is room to say what the tiles do, and to name the worlds."""
        t = self._t
        scene = self._scene
        seat = self._player.seat
        grid = self._grid
        across = self._names_across(height - 1)
        if telling and height > 1 and not self._in_columns and scene.rounds[-1].built(seat):
            across = deed_rows(t, scene.rounds[-1], seat, self._across - 1, height - 1)
        in_cells = 1 if across else height
        columns = [self._phase_column(phase, in_cells, telling, detailed) for phase in PHASES]
        selected = scene.arrangement.selected if scene.arrangement else scene.view.step
        edge = Span(" ") if grid.lined else Span("│", "frame")
        rows = []
        for y, first in enumerate(self._first_column(height, detailed)):
            bar = Span("⋯" if self._player.task and y == 0 else "▌", f"seat-{seat}")
            line = [cell([bar, *first], grid.widths[0], surface, Seat(seat))]
            if y < in_cells:
                for phase, column, width in zip(PHASES, columns, grid.widths[1:], strict=True):
                    shade = "panel" if phase == selected and not across else surface
                    lead = edge if phase == PHASES[0] else Span(" ")
                    line.append(cell([lead, *column[y]], width, shade))
                rows.append(grid.joined(line, surface))
            else:
                divider = [Span("│", "frame")] if grid.lined else []
                text = fit([edge, *sized(across, height)[y - in_cells]], self._across)
                rows.append(line[0] + over(divider + text, surface))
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
