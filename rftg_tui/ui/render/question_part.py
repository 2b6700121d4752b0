"""The two parts of the table that have no frame: the question, and a compact table's tabs."""

from rftg_tui.ui.render.bars import held_tile_rows
from rftg_tui.ui.render.keybar import READ_ON_KEY, Do, tab_row
from rftg_tui.ui.render.parts import Part
from rftg_tui.ui.render.rows import Row, Span, fit, over, sized
from rftg_tui.ui.render.scene import Button, Scene


class QuestionPart(Part):
    """What is asked. The text of a tile that is pointed at takes its last rows.

    One that is too long is read in pages, beginning with the page of the chosen answer.
    """

    PLACE = "ask"
    peeked: str | None = None
    asked: list[Row] = []
    turned = 0

    def ask(self, rows: list[Row]) -> None:
        if rows != self.asked:
            self.asked = rows
            self.turned = 0

    def depends_on(self, scene: Scene) -> object:
        return self.asked, self.peeked, self.turned, scene.lit

    def _page(self, rows: list[Row], height: int) -> list[Row]:
        room = height - 1
        if len(rows) <= height or room < 2:
            return rows
        lit = (y for y, row in enumerate(rows) if any("lit" in s.role.split() for s in row))
        chosen = next(lit, 0)
        first = min(chosen, len(rows) - room) if chosen >= room else 0
        starts = sorted({first, *range(0, len(rows) - room, room), len(rows) - room})
        page = (starts.index(first) + self.turned) % len(starts)
        label = f" {self.t('table.keys.read_on')} {page + 1}/{len(starts)} "
        hit = Do("read_on")
        foot = [Span(f" {READ_ON_KEY}", "key", hit), Span(label, "accent", hit)]
        return [*rows[starts[page] : starts[page] + room], foot]

    def draw(self, scene: Scene, width: int, height: int) -> list[Row]:
        rows = self._page(self.asked, height)
        if self.peeked:
            text = held_tile_rows(self.t, scene.view, self.peeked, width - 1)
            if scene.hand_in_question:
                # The sides to choose between stay, and the text takes the question's own place.
                rows = text + [row for row in rows if any(type(s.hit) is Button for s in row)]
            else:
                rows = sized(rows[:1], min(1, height - len(text))) + text
        bar = Span("▌", "accent" if scene.lit not in ("", "log") else "frame")
        return [over([bar, *fit(row, width - 1)], "panel") for row in sized(rows, height)]


class TabsPart(Part):
    PLACE = "tabs"

    def depends_on(self, scene: Scene) -> object:
        if scene.visited == scene.seat:
            return "mine"
        return "table" if scene.visited is None and not scene.comparing else "rivals"

    def draw(self, scene: Scene, width: int, height: int) -> list[Row]:
        actions = {
            "table": "table",
            "mine": "inspect",
            "rivals": "rivals",
            "log": "log",
            "more": "palette",
        }
        tabs = [(self.t(f"table.tabs.{tab}"), Do(action)) for tab, action in actions.items()]
        return [tab_row(tabs, list(actions).index(str(self.depends_on(scene))), width)]
