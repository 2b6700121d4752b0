"""The tile browser: every square, a search, three filters, and what is out of the bag."""

from collections.abc import Hashable
from functools import partial
from typing import Any, Final

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input

from rftg_core.powers import WORLD_COLORS
from rftg_core.tiles import SQUARES
from rftg_core.view import View
from rftg_tui.text.names import color_name, phase_name
from rftg_tui.text.tile_search import PIECE_OF, POWER_STEPS, find_tiles, out_of_bag
from rftg_tui.text.tiles import tile_brief, tile_text
from rftg_tui.ui.render.bars import tile_rows
from rftg_tui.ui.render.chips import tile_label
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.rows import Row, Span, fit, styled, width_of
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices

_FILTERS: Final[dict[str, tuple[Any, ...]]] = {
    "cost": (None, *sorted({square.cost for square in SQUARES.values()})),
    "color": (None, *WORLD_COLORS),
    "phase": (None, *POWER_STEPS),
}
_FILTER_KEYS: Final = {"cost": "c", "color": "w", "phase": "p"}
_LABEL_WIDTH: Final = 33
_FULL_TEXT_FROM: Final = 110


class TilesScreen(BaseScreen[None]):
    """With a view, marks the tiles that it shows to be out of the bag."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TilesScreen Horizontal { height: 1; }
    TilesScreen Input { width: 1fr; margin-left: 1; }
    TilesScreen #filters { width: 58; }
    """

    def __init__(self, view: View | None = None) -> None:
        super().__init__()
        self._view = view
        self._filters: dict[str, Any] = dict.fromkeys(_FILTERS)
        self._found = find_tiles()
        self._rows: tuple[object, list[Row]] = (None, [])
        self._search = Input(max_length=60, compact=True)
        self._search.cursor_blink = False
        self._list = Choices(self._list_rows, preview=True)
        self._detail = Canvas(self._detail_rows, height=5)

    def heading(self) -> str:
        return self.t("tile_list.group.tiles")

    def status(self) -> str:
        found = self.t("tile_list.screen.found", n=len(self._found), all=len(SQUARES))
        if self._view is None:
            return found
        return f"{self.t('tile_list.screen.legend', n=self._view.in_bag)} · {found}"

    def body(self) -> ComposeResult:
        self._search.placeholder = self.t("tile_list.screen.placeholder")
        yield Horizontal(self._search, Canvas(self._filter_rows, id="filters"))
        yield Canvas(lambda width, _: [[Span("─" * width, "frame")]], height=1)
        yield self._list
        yield self._detail

    def actions(self) -> list[Action]:
        t = self.t
        if self._search.has_focus:
            done = t("tile_list.screen.done")
            return [Action("searched", done, self.on_input_submitted, "enter escape")]
        return [
            Action("search", t("tile_list.screen.search"), self._begin_search, "/ f"),
            *(
                Action(name, t(f"tile_list.screen.{name}"), partial(self._next, name), key)
                for name, key in _FILTER_KEYS.items()
            ),
            Action("clear", t("tile_list.screen.clear"), self._clear, "x", rank=2),
            self.back_action()._replace(key=f"escape q {self.rftg.key_for('tiles')}"),
        ]

    def redraw(self) -> None:
        self._search.placeholder = self.t("tile_list.screen.placeholder")
        super().redraw()

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, Do) and hit.action in _FILTERS:
            self._next(hit.action)

    def _begin_search(self) -> None:
        self.set_focus(self._search)

    def on_input_submitted(self) -> None:
        self.set_focus(None)

    def on_descendant_focus(self) -> None:
        self.key_line.redraw()

    def on_descendant_blur(self) -> None:
        self.key_line.redraw()

    def on_input_changed(self) -> None:
        self._found = find_tiles(self._search.value, **self._filters)
        self._rows, self._list.index = (None, []), 0
        self.redraw()

    def on_choices_moved(self) -> None:
        self._detail.redraw()

    def _next(self, name: str) -> None:
        values = _FILTERS[name]
        self._filters[name] = values[(values.index(self._filters[name]) + 1) % len(values)]
        self.on_input_changed()

    def _clear(self) -> None:
        self._filters, self._search.value = dict.fromkeys(_FILTERS), ""
        self.on_input_changed()

    def _places(self) -> dict[str, str]:
        return out_of_bag(self.t, self._view) if self._view else {}

    def _filter_rows(self, width: int, height: int) -> list[Row]:
        t, row = self.t, list[Span]()
        for name, value in self._filters.items():
            if value is None:
                shown = Span(t("tile_list.screen.any"), "dim")
            else:
                worded = {"color": color_name, "phase": phase_name}.get(name)
                shown = Span(worded(t, value) if worded else str(value), "key")
            label = Span(f"{t(f'tile_list.screen.{name}')}: ")
            row += [*styled([label, shown], hit=Do(name)), Span("  ")]
        return [fit(row, width, "right")]

    def _list_rows(self, width: int) -> list[Row]:
        if self._rows[0] == (width, self.t):
            return self._rows[1]
        t, places, rows, previous = self.t, self._places(), [], None
        describe = tile_text if width >= _FULL_TEXT_FROM else tile_brief
        for square in self._found:
            piece, role = PIECE_OF[square.id], "dim" if square.id in places else ""
            number = t(f"tile_list.number.{piece.group}", number=piece.number)
            row = [
                Span(f"{number if piece is not previous else '':>3} ", "dim"),
                Span("✗ " if square.id in places else "  ", "warn"),
                *fit(tile_label(t, square.id, _LABEL_WIDTH, role), _LABEL_WIDTH),
                Span(f" {describe(t, square.id)}", role),
            ]
            rows.append(fit(row, width))
            previous = piece
        self._rows = ((width, t), rows)
        return rows

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        t = self.t
        if not self._found:
            return [[Span("─" * width, "frame")], [Span(f" {t('tile_list.nothing')}", "warn")]]
        square = self._found[self._list.index]
        piece, place = PIECE_OF[square.id], self._places().get(square.id)
        title = t(f"tile_list.piece.{piece.group}", number=piece.number)
        head = [Span("─", "frame"), Span(f" {title} ", "title")]
        head += [Span(f"{place} ", "warn")] if place else []
        sides = sorted(piece.squares, key=lambda side: side is not square)
        rule = Span("─" * max(0, width - width_of(head)), "frame")
        return [[*head, rule], *(row for side in sides for row in tile_rows(t, side.id, width))]
