"""The parts of the table. Each draws its share of the board's scene."""

from typing import ClassVar

from rftg_core.dice import PHASES
from rftg_core.scoring import ending, own_breakdown
from rftg_core.state import SQUARES_TO_END
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import bot_lineups
from rftg_tui.ui.render.columns import NARROW_BELOW
from rftg_tui.ui.render.frame import Frame, framed
from rftg_tui.ui.render.influence import influence_rows, tiles_in_question
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.narrow_pool import narrow_pool_rows
from rftg_tui.ui.render.narrow_rivals import figure_headings, figure_rows, side_by_side_rows
from rftg_tui.ui.render.plan import Area
from rftg_tui.ui.render.pool import pool_rows
from rftg_tui.ui.render.population import population_rows
from rftg_tui.ui.render.rivals import rivals_legend, rivals_rows
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_fitting,
    fit,
    paragraphs,
    sized,
    width_of,
)
from rftg_tui.ui.render.scene import Die, Scene, Tile
from rftg_tui.ui.render.stacks import construction_rows
from rftg_tui.ui.render.summary import round_rows
from rftg_tui.ui.render.theme import Theme


class Part:
    PLACE: ClassVar[str]
    t: Translator
    theme: Theme
    frame: Frame

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._shown: object = None

    def depends_on(self, scene: Scene) -> object:
        """All that the drawing depends on, so that a key redraws only the parts that it changes."""
        raise NotImplementedError

    def draw(self, scene: Scene, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def rows_at(self, place: Area, scene: Scene, t: Translator, theme: Theme) -> list[Row]:
        """Rows that fill the place exactly."""
        width, height, frame = place[2:]
        if (shown := (width, height, frame, t, theme, self.depends_on(scene))) != self._shown:
            self._shown = shown
            self.t = t
            self.theme = theme
            self.frame = frame
            self._rows = [fit(row, width) for row in sized(self.draw(scene, width, height), height)]
        return self._rows


class FramedPart(Part):
    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return False

    def depends_on(self, scene: Scene) -> object:
        cursor = [hit for hit in scene.cursor if self.pointed_at(hit, scene)]
        marks = [item for item in scene.marks.items() if self.pointed_at(item[0], scene)]
        return self.holds(scene), scene.lit == self.PLACE, cursor, marks

    def holds(self, scene: Scene) -> object:
        """The part of the scene that the zone shows."""
        raise NotImplementedError

    def title(self, scene: Scene) -> str:
        return self.t(f"names.zone.{self.PLACE}")

    def note(self, scene: Scene, room: int) -> Row:
        return []

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def draw(self, scene: Scene, width: int, height: int) -> list[Row]:
        if width < 12:
            return []
        inner = self.frame.inner(width, height)
        title = self.title(scene)
        return framed(
            self.content(scene, *inner) if inner[1] else [],
            width,
            height,
            title,
            self.note(scene, inner[0] - cells(title) - 7),
            frame=self.frame,
            lit=scene.lit == self.PLACE,
            hit=Do("log") if self.PLACE == "log" else None,
        )


def _name(scene: Scene, seat: int) -> Span:
    return Span(scene.names[seat], f"seat-{seat} bold")


class PoolPart(FramedPart):
    PLACE = "pool"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return isinstance(hit, Die) and hit.zone in ("pool", *PHASES)

    def holds(self, scene: Scene) -> object:
        view = scene.view
        motion = scene.motion
        selections = [player.layout for player in view.players] if view.step in PHASES else []
        moving = motion if motion.rolled or motion.revealed else None
        draft = scene.arrangement, scene.next_pool, scene.chances
        rivals = view if scene.compact else None
        return scene.player, view.seat, view.step, view.active, selections, draft, moving, rivals

    def note(self, scene: Scene, room: int) -> Row:
        if scene.arrangement:
            verdict = scene.arrangement.verdict
            return verdict if width_of(verdict) <= room else verdict[-1:]
        if scene.seat != scene.view.seat:
            return [_name(scene, scene.seat)]
        has_odds = scene.view.step == "manage" and not ending(scene.view)
        note = first_fitting(room, self.t("table.pool.next"), self.t("table.pool.next_short"))
        return [Span(note, "dim")] if has_odds else []

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        if width < NARROW_BELOW:
            return narrow_pool_rows(self.t, scene, width, height)
        return pool_rows(self.t, scene, width, height, not self.theme.ascii)


class PopulationPart(FramedPart):
    PLACE = "population"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        return isinstance(hit, Die) and hit.zone == "population"

    def holds(self, scene: Scene) -> object:
        return scene.owner.population, scene.owner.credits

    def note(self, scene: Scene, room: int) -> Row:
        return [Span(self.t("names.credits", n=scene.owner.credits), "credits bold")]

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return population_rows(self.t, scene, width, height, not self.theme.ascii)


class ConstructionPart(FramedPart):
    PLACE = "construction"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        if isinstance(hit, Die):
            return hit.zone in ("developers", "settlers")
        return isinstance(hit, Tile) and hit.id not in scene.owner.influence

    def holds(self, scene: Scene) -> object:
        return scene.owner, scene.unfolded, scene.visited

    def note(self, scene: Scene, room: int) -> Row:
        return [] if scene.visited in (None, scene.seat) else [_name(scene, scene.owner.seat)]

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return construction_rows(self.t, scene, width, height, self.frame is Frame.BOX)


class InfluencePart(FramedPart):
    PLACE = "influence"

    def pointed_at(self, hit: object, scene: Scene) -> bool:
        square = hit.id if isinstance(hit, Tile) else hit.zone if isinstance(hit, Die) else None
        return square in scene.owner.influence

    def holds(self, scene: Scene) -> object:
        flashing = scene.motion.flashing.intersection(scene.owner.influence)
        return scene.owner, flashing, scene.compact and tiles_in_question(scene)

    def title(self, scene: Scene) -> str:
        return f"{super().title(scene)} {len(scene.owner.influence)}/{SQUARES_TO_END}"

    def note(self, scene: Scene, room: int) -> Row:
        """The score by source, or as much of it as fits."""
        t = self.t
        parts = own_breakdown(scene.owner)
        earned = t("names.vp", n=parts.vp)
        sources = [earned, t("table.score.tiles", n=parts.developments + parts.worlds)]
        if parts.bonuses:
            sources.append(t("table.score.bonuses", n=sum(vp for _, vp in parts.bonuses)))
        name = _name(scene, scene.owner.seat)
        total = Span(str(parts.total), "bold")
        whole = Span(f" = {' + '.join(sources)}", "dim")
        forms = (
            [name, Span(" "), total, whole],
            [total, whole],
            [Span(t("table.score.earned", n=parts.vp), "dim")],
        )
        return next((form for form in forms if width_of(form) <= room), [])

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        return influence_rows(self.t, scene, width, height)


class RivalsPart(FramedPart):
    PLACE = "rivals"
    tells_the_round = False
    """Whether the rows say what each rival has done, as they do where there is no log."""

    def _telling(self, scene: Scene) -> bool:
        current = bool(scene.rounds) and scene.rounds[-1].number == scene.view.round
        return self.tells_the_round and current

    def holds(self, scene: Scene) -> object:
        selected = scene.arrangement and scene.arrangement.selected
        about = scene.tags, scene.alerts, scene.rounds[-1:], self.tells_the_round
        return scene.view, scene.seat, selected, scene.motion.flashing, scene.comparing, about

    def title(self, scene: Scene) -> str:
        return self.t("table.rivals.title")

    def note(self, scene: Scene, room: int) -> Row:
        if scene.alerts:
            return [Span(" · ".join(scene.alerts), "warn")]
        if (width := room + cells(self.title(scene)) + 7) < NARROW_BELOW:
            return [] if scene.comparing else figure_headings(self.t)
        starred = "selected" if scene.view.step in PHASES or self._telling(scene) else "last"
        legend = rivals_legend(self.t, width)
        stars = self.t(f"table.rivals.{starred}") if scene.rounds else ""
        tail = self._levels(scene, room - cells(legend) - 3, stars)
        tail = f" {tail}" if tail else ""
        rule = Span("─" * (room - cells(legend + tail) - 1), "frame")
        return [Span(f"{legend} ", "dim"), rule, *([Span(tail, "dim")] if tail else [])]

    def _levels(self, scene: Scene, room: int, stars: str) -> str:
        """The bots' levels as fully as there is room for, and what the stars mean if that fits."""
        bots = [
            (scene.names[seat], kind)
            for seat, kind in enumerate(scene.seats)
            if kind != "human" and seat != scene.seat
        ]
        lineups = bot_lineups(self.t, bots) if bots else []
        with_stars = [f"{lineup} · {stars}" for lineup in lineups[:-1] if stars]
        return first_fitting(room, *with_stars, *lineups, stars, "")

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        if width < NARROW_BELOW and scene.comparing:
            return side_by_side_rows(self.t, scene, width, height, self._telling(scene))
        if width < NARROW_BELOW:
            return figure_rows(self.t, scene, width)
        return rivals_rows(self.t, scene, width, height, self._telling(scene))


class LogPart(FramedPart):
    """The latest rounds in short. The wheel goes back through the earlier ones."""

    PLACE = "log"
    _scrolled = 0
    _latest: object = None

    def holds(self, scene: Scene) -> object:
        if self._latest != scene.rounds[-1:]:
            self._latest = scene.rounds[-1:]
            self._scrolled = 0
        return self._latest, self._scrolled

    def title(self, scene: Scene) -> str:
        return self.t("table.log")

    def content(self, scene: Scene, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for summary in reversed(scene.rounds):
            told = round_rows(self.t, summary, scene.names, width - 2, height)
            earlier = [*told, []] if rows else told
            rows = earlier + rows
            if len(rows) >= height + self._scrolled:
                break
        self._scrolled = max(0, min(self._scrolled, len(rows) - height))
        rows = rows[: len(rows) - self._scrolled][-height:]
        if rows and rows[0] and not rows[0][0].text.strip():
            # The rest of a line whose beginning is out of view would say nothing.
            rows[0] = []
        rows = rows or paragraphs(self.t("table.summary.none"), width - 2, "dim")
        return [[Span(" "), *row] for row in rows]

    def scroll_back(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)
