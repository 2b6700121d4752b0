"""The record of finished games."""

from textual.app import ComposeResult

from rftg_tui.saves.results import results
from rftg_tui.saves.tally import Tally, Wins, best_text, sections, tallies, wins_text
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import shown
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import Row, Span, beside, cells, fit, paragraphs
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.scrolling import Page

_WIDEST = 130


def _wins_rows(t: Translator, wins: dict[str, Wins], width: int) -> list[Row]:
    figures = [wins_text(t, counted) for counted in wins.values()]
    left, right = (max(map(cells, texts), default=0) + 2 for texts in (wins, figures))
    bar = min(20, width - left - right)
    rows = []
    for (label, counted), figure in zip(wins.items(), figures, strict=True):
        won = round(bar * counted.wins / counted.games)
        gauge = [Span("█" * won, "good"), Span("·" * (bar - won), "frame")]
        rows.append([*fit([Span(f" {label}")], left), *gauge, Span(f" {figure}")])
    return rows


def _tally_rows(t: Translator, tally: Tally, width: int) -> list[Row]:
    def box(title: str, rows: list[Row], wide: int, high: int = 0) -> list[Row]:
        return framed(rows, wide, max(high, len(rows)) + 2, title) if rows else []

    *pair, (by_faction, factions) = sections(t, tally).items()
    halves, high = (width // 2, width - width // 2), max(len(wins) for _, wins in pair)
    boxes = [
        box(title, _wins_rows(t, wins, wide - 2), wide, high)
        for (title, wins), wide in zip(pair, halves, strict=True)
    ]
    best = [[Span(f" {b.score:3}  ", "vp bold"), Span(best_text(t, b))] for b in tally.best_scores]
    total = t("record.total", name=shown(tally.name), wins=tally.wins, games=tally.games)
    return [
        [],
        [Span(f" {total}", "title")],
        *beside(boxes, halves),
        *box(by_faction, _wins_rows(t, factions, width - 2), width),
        *box(t("record.best"), best, width),
    ]


class RecordScreen(BaseScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._tallies = tallies(results())
        self._page = Page(self._lines)

    def heading(self) -> str:
        return self.t("record.title")

    def body(self) -> ComposeResult:
        yield self._page

    def _lines(self, width: int) -> list[Row]:
        t, width = self.t, min(width, _WIDEST)
        rows = [row for tally in self._tallies for row in _tally_rows(t, tally, width)]
        return rows or [[], *paragraphs(t("record.empty"), width, "dim")]

    def actions(self) -> list[Action]:
        scroll = Action(
            "scroll", self.t("ui.scroll"), lambda: self._page.take_key("pagedown"), shown_as="↑↓"
        )
        return [*[scroll] * bool(self._tallies), self.back_action()._replace(key="escape enter q")]
