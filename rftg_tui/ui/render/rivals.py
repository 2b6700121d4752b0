"""The rivals, as rows under the pool's columns: what each phase would do for them.

In a narrow window they have a row of figures each, or stand side by side with every phase.
"""

from typing import Final

from rftg_core.dice import PHASES, Phase
from rftg_core.state import SQUARES_TO_END
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import bot_lineups
from rftg_tui.text.names import phase_name
from rftg_tui.text.signs import FACES
from rftg_tui.ui.render.columns import Columns, cell, columns_for
from rftg_tui.ui.render.frame import NARROW_BELOW
from rftg_tui.ui.render.parts import FramedPart
from rftg_tui.ui.render.rival_facts import LABELED_FROM, WIDE_COLUMN, Rival, rivals_in
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    beside,
    cells,
    first_fitting,
    fit,
    indented,
    over,
    sized,
    spread,
    styled,
)
from rftg_tui.ui.render.scene import Scene, Seat

_FIGURE_WIDTHS: Final = {"points": 2, "tiles": 5, "credits": 2, "dice": 2}
SIDE_BY_SIDE_HEIGHT: Final = 1 + len(_FIGURE_WIDTHS) + len(PHASES)
_NAMED_PHASES_FROM: Final = 14
"""The cells that each rival must have left."""


def _height_wanted(rival: Rival, grid: Columns) -> int:
    first, *phases = (
        len(rival.tile_rows(phase, width - 1, 99))
        for phase, width in zip((None, *PHASES), grid.widths, strict=True)
    )
    return max(2 + first, 1 + max(phases))


def rivals_height(t: Translator, scene: Scene, width: int) -> int:
    """The rows that would show everything."""
    return sum(_height_wanted(rival, columns_for(width)) for rival in rivals_in(t, scene))


def _shared(wanted: list[int], height: int) -> list[int]:
    """Each rival's rows. Spare ones are shared equally, so that the gaps are alike."""
    heights = list(wanted)
    while sum(heights) > height and max(heights) > 1:
        heights[heights.index(max(heights))] -= 1
    if min(heights) == 1:
        return [1] * len(heights)
    return [high + (height - sum(heights)) // len(heights) for high in heights]


class RivalsPart(FramedPart):
    PLACE = "rivals"
    tells_the_round = False
    """Whether the rows say what each rival has done, as they do where there is no log."""

    @property
    def _telling(self) -> bool:
        rounds = self.scene.rounds
        return self.tells_the_round and bool(rounds) and rounds[-1].number == self.scene.view.round

    def holds(self) -> object:
        scene = self.scene
        selected = scene.arrangement and scene.arrangement.selected
        about = scene.tags, scene.alerts, scene.rounds[-1:], self.tells_the_round
        return scene.view, scene.seat, selected, scene.motion.flashing, scene.comparing, about

    def title(self) -> str:
        return self.t("table.rivals.title")

    def note(self, room: int) -> Row:
        t = self.t
        scene = self.scene
        if scene.alerts:
            return [Span(" · ".join(scene.alerts), "warn")]
        if (width := room + cells(self.title()) + 7) < NARROW_BELOW:
            headings = "".join(map(self._heading, _FIGURE_WIDTHS))
            return [] if scene.comparing else [Span(headings.strip(), "dim")]
        labeled = columns_for(width).widths[0] - 2 >= LABELED_FROM
        legend = t("table.rivals.caption" if labeled else "table.rivals.figures")
        starred = "selected" if scene.view.step in PHASES or self._telling else "last"
        stars = t(f"table.rivals.{starred}") if scene.rounds else ""
        tail = self._levels(room - cells(legend) - 3, stars)
        tail = f" {tail}" if tail else ""
        rule = Span("─" * (room - cells(legend + tail) - 1), "frame")
        return [Span(f"{legend} ", "dim"), rule, *([Span(tail, "dim")] if tail else [])]

    def _levels(self, room: int, stars: str) -> str:
        """The bots' levels as fully as there is room for, and what the stars mean if that fits."""
        bots = [
            (self.scene.names[seat], kind)
            for seat, kind in enumerate(self.scene.seats)
            if kind != "human" and seat != self.scene.seat
        ]
        lineups = bot_lineups(self.t, bots) if bots else []
        with_stars = [f"{lineup} · {stars}" for lineup in lineups[:-1] if stars]
        return first_fitting(room, *with_stars, *lineups, stars, "")

    def content(self, width: int, height: int) -> list[Row]:
        rivals = rivals_in(self.t, self.scene)
        if width < NARROW_BELOW and self.scene.comparing:
            return self._side_by_side(rivals, width, height)
        if width < NARROW_BELOW:
            return [self._figures_row(rival, width) for rival in rivals]
        grid = columns_for(width)
        wanted = [_height_wanted(rival, grid) for rival in rivals]
        detailed = height >= sum(wanted) + len(rivals) and grid.widths[1] >= WIDE_COLUMN
        rows = []
        for index, (rival, high) in enumerate(zip(rivals, _shared(wanted, height), strict=True)):
            surface = "stripe" if index % 2 and high > 1 else ""
            rows += self._band(rival, grid, high, surface, detailed)
        return rows

    def _phase_rows(
        self, rival: Rival, phase: Phase, width: int, height: int, detailed: bool = False
    ) -> list[Row]:
        """If `detailed`, there is room to say what the tiles do, and to name the worlds."""
        first = (rival.outcome if self._telling else rival.headline)(phase, width)
        names = rival.tile_rows(phase, width, height - 1, detailed)
        worlds = rival.world_rows(phase, width) if detailed else []
        return [first, *(worlds if len(worlds + names) < height else []), *names]

    def _band(
        self, rival: Rival, grid: Columns, height: int, surface: str, detailed: bool
    ) -> list[Row]:
        """One rival's rows. Each tile stands under the phase that builds it or in which it acts."""
        first, wide = grid.widths[:2]
        inner = first - (2 if grid.lined else 1)
        names = rival.tile_rows(None, first - 1, height - 2, detailed)
        own = [rival.figures_row(inner), rival.dice_and_selections(inner), *names]
        columns = {
            phase: sized(self._phase_rows(rival, phase, wide - 1, height, detailed), height)
            for phase in PHASES
        }
        scene = self.scene
        selected = scene.arrangement.selected if scene.arrangement else scene.view.step
        # The lit column has bands too, so that it is clear whose goods are whose.
        lit = "raised" if surface else "panel"
        edge = Span(" ") if grid.lined else Span("│", "frame")
        rows = []
        for y, row in enumerate(sized(own, height)):
            line = [cell([rival.bar(first=y == 0), *row], first, surface, Seat(rival.seat))]
            for phase, column in columns.items():
                lead = edge if phase == PHASES[0] else Span(" ")
                line.append(cell([lead, *column[y]], wide, lit if phase == selected else surface))
            rows.append(grid.joined(line, surface))
        return rows

    def _heading(self, figure: str) -> str:
        """As wide as the figure's column. It stands over that, as part of the frame's note."""
        return " " + self.t(f"table.rivals.heading.{figure}").rjust(_FIGURE_WIDTHS[figure])

    def _figures_row(self, rival: Rival, width: int) -> Row:
        figures = []
        for figure, (count, role) in rival.figures().items():
            text = f"{count}/{SQUARES_TO_END}" if figure == "tiles" else str(count)
            figures.append(Span(text.rjust(cells(self._heading(figure))), role))
        who = [rival.bar(), rival.name, Span(f" {rival.tag}" if self.scene.tags else "", "dim")]
        return styled(spread(who, [*figures, Span("  ")], width), hit=Seat(rival.seat))

    def _side_by_side(self, rivals: list[Rival], width: int, height: int) -> list[Row]:
        """Spare rows go to the names of the top tiles, and then to those of the developments."""
        t = self.t
        labels = [f"{FACES[phase]} {phase_name(t, phase)}" for phase in PHASES]
        if (width - max(map(cells, labels)) - 1) // len(rivals) < _NAMED_PHASES_FROM:
            labels = [FACES[phase] for phase in PHASES]
        left = max(map(cells, labels)) + 1
        wide = (width - left) // len(rivals)

        def line(label: str, parts: list[list[Row]], surface: str = "") -> list[Row]:
            rows = beside([[[Span(label, "dim")]], *parts], [left, *[wide] * len(rivals)])
            return [over(fit(row, width), surface) for row in rows]

        def head(rival: Rival) -> list[Row]:
            figures = [
                [Span(f" {t(f'table.rivals.figure.{figure}', n=count)}", role)]
                for figure, (count, role) in rival.figures().items()
            ]
            return [styled([rival.bar(), rival.name], hit=Seat(rival.seat)), *figures]

        rows = line("", [head(rival) for rival in rivals])
        spare = max(0, height - SIDE_BY_SIDE_HEIGHT)
        takers = (("develop", "settle") * 2 + PHASES * spare)[:spare]
        for n, (phase, label) in enumerate(zip(PHASES, labels, strict=True)):
            high = 1 + takers.count(phase)
            parts = [indented(self._phase_rows(rival, phase, wide - 1, high)) for rival in rivals]
            rows += line(label, parts, "" if n % 2 else "stripe")
        return rows
