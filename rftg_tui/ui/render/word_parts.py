"""The parts of the table that are words alone: the question, the latest rounds, and the tabs."""

from rftg_tui.ui.render.bars import held_tile_rows
from rftg_tui.ui.render.keybar import READ_ON_KEY, Do, tab_row
from rftg_tui.ui.render.parts import FramedPart, Part
from rftg_tui.ui.render.rows import Row, Span, fit, indented, over, paragraphs, sized
from rftg_tui.ui.render.scene import Button
from rftg_tui.ui.render.summary import round_rows

_TABS = {"table": "table", "mine": "inspect", "rivals": "rivals", "log": "log", "more": "palette"}
"""Each tab of a compact table, with the action that opens it."""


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

    def depends_on(self) -> object:
        return self.asked, self.peeked, self.turned, self.scene.lit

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

    def draw(self, width: int, height: int) -> list[Row]:
        rows = self._page(self.asked, height)
        if self.peeked:
            text = held_tile_rows(self.t, self.scene.view, self.peeked, width - 1)
            if self.scene.hand_in_question:
                # The sides to choose between stay, and the text takes the question's own place.
                rows = text + [row for row in rows if any(type(s.hit) is Button for s in row)]
            else:
                rows = sized(rows[:1], min(1, height - len(text))) + text
        bar = Span("▌", "accent" if self.scene.lit not in ("", "log") else "frame")
        return [over([bar, *fit(row, width - 1)], "panel") for row in sized(rows, height)]


class LogPart(FramedPart):
    """The latest rounds in short. The wheel goes back through the earlier ones."""

    PLACE = "log"
    TITLE_HIT = Do("log")
    _scrolled = 0
    _latest: object = None

    def holds(self) -> object:
        if self._latest != self.scene.rounds[-1:]:
            self._latest = self.scene.rounds[-1:]
            self._scrolled = 0
        return self._latest, self._scrolled

    def title(self) -> str:
        return self.t("table.log")

    def content(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for summary in reversed(self.scene.rounds):
            told = round_rows(self.t, summary, self.scene.names, width - 2, height)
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
        return indented(rows)

    def scroll_back(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)


class TabsPart(Part):
    PLACE = "tabs"

    def depends_on(self) -> str:
        """The tab that is open."""
        if self.scene.visited == self.scene.seat:
            return "mine"
        return "table" if self.scene.visited is None and not self.scene.comparing else "rivals"

    def draw(self, width: int, height: int) -> list[Row]:
        tabs = [(self.t(f"table.tabs.{tab}"), Do(action)) for tab, action in _TABS.items()]
        return [tab_row(tabs, list(_TABS).index(self.depends_on()), width)]
