"""The tile browser: every square, a search, three filters, and what is out of the bag."""

from functools import partial
from typing import Any, Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from rftg_core.powers import WORLD_COLORS
from rftg_core.tiles import SQUARES, Square
from rftg_core.view import View
from rftg_tui.session.tile_results import side_line
from rftg_tui.text.names import color_name, phase_name
from rftg_tui.text.tile_search import PIECE_OF, POWER_STEPS, find_tiles, out_of_bag
from rftg_tui.text.tiles import tile_heading, tile_kind
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.render.tile_list import described_rows
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.controls import PushButton, TextField
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Panel, StyledText

_FILTERS: Final[dict[str, tuple[Any, ...]]] = {
    "cost": (None, *sorted({square.cost for square in SQUARES.values()})),
    "color": (None, *WORLD_COLORS),
    "phase": (None, *POWER_STEPS),
}
_FILTER_KEYS: Final = {"cost": "c", "color": "w", "phase": "p"}
_MARGIN: Final = 5


class TilesScreen(BaseScreen[None]):
    """With a view, marks the tiles that it shows to be out of the bag."""

    AUTO_FOCUS = "RowList"
    BINDINGS = [Binding("up,down", "leave_search")]

    def __init__(self, view: View | None = None) -> None:
        super().__init__()
        self._view = view
        self._filters: dict[str, Any] = dict.fromkeys(_FILTERS)
        self._found = find_tiles()
        self._search = TextField(
            placeholder=lambda: self.t("tile_list.screen.placeholder"), limit=60
        )
        self._list = RowList(self._list_rows)
        self._detail = Panel(
            StyledText(self._detail_rows), title=self._piece_title, note=self._place, id="piece"
        )

    def heading(self) -> str:
        return self.t("tile_list.group.tiles")

    def status(self) -> str:
        found = self.t("tile_list.screen.found", n=len(self._found), all=len(SQUARES))
        if self._view is None:
            return found
        return f"{self.t('tile_list.screen.legend', n=self._view.in_bag)} · {found}"

    def body(self) -> ComposeResult:
        filters = [
            PushButton(partial(self._filter_row, name), partial(self._next, name))
            for name in _FILTERS
        ]
        for button in filters:
            button.can_focus = False
        yield Horizontal(self._search, *filters, id="filters", classes="buttons")
        yield Panel(self._list)
        yield self._detail

    def actions(self) -> list[Action]:
        t = self.t
        if self.focused is self._search:
            done = t("tile_list.screen.done")
            return [Action("searched", done, self.action_leave_search, "enter escape")]
        return [
            Action("search", t("tile_list.screen.search"), self._begin_search, "/ f"),
            *(
                Action(name, t(f"tile_list.screen.{name}"), partial(self._next, name), key)
                for name, key in _FILTER_KEYS.items()
            ),
            Action("clear", t("tile_list.screen.clear"), self._clear, "x", rank=2),
            self.back_action(f"q {self.rftg.key_for('tiles')}"),
        ]

    def _begin_search(self) -> None:
        self.set_focus(self._search)

    def action_leave_search(self) -> None:
        self.set_focus(self._list)

    def on_descendant_focus(self) -> None:
        self.key_line.redraw()

    def on_input_changed(self) -> None:
        self._found = find_tiles(self._search.value, **self._filters)
        self._list.redraw()
        self._list.action_first()
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._detail.redraw()
        self._detail.query_one(StyledText).redraw()

    def _next(self, name: str) -> None:
        values = _FILTERS[name]
        self._filters[name] = values[(values.index(self._filters[name]) + 1) % len(values)]
        self.on_input_changed()

    def _clear(self) -> None:
        self._filters = dict.fromkeys(_FILTERS)
        self._search.value = ""
        self.on_input_changed()

    def _places(self) -> dict[str, str]:
        return out_of_bag(self.t, self._view) if self._view else {}

    def _filter_row(self, name: str) -> Row:
        t = self.t
        value = self._filters[name]
        worded = {"color": color_name, "phase": phase_name}.get(name)
        if value is None:
            shown = Span(t("tile_list.screen.any"), "dim")
        else:
            shown = Span(worded(t, value) if worded else str(value), "key")
        return [Span(f"{t(f'tile_list.screen.{name}')}: "), shown]

    def _list_rows(self, width: int) -> list[Row]:
        """A square is one option of the list, however many lines its text takes."""
        t = self.t
        places = self._places()
        options = []
        previous = None
        for square in self._found:
            piece = PIECE_OF[square.id]
            out = square.id in places
            number = t(f"tile_list.number.{piece.group}", number=piece.number)
            first, *rest = described_rows(t, square.id, width - _MARGIN, "dim" if out else "")
            option = [Span(f"{number if piece is not previous else '':>2}", "dim")]
            option += [Span(" ✗ " if out else "   ", "warn"), *first]
            for row in rest:
                option += [Span("\n" + " " * _MARGIN), *row]
            options.append(option)
            previous = piece
        return options

    @property
    def _square(self) -> Square | None:
        return self._found[self._list.index] if self._list.index < len(self._found) else None

    def _piece_title(self) -> str:
        if not (square := self._square):
            return ""
        piece = PIECE_OF[square.id]
        number = self.t(f"tile_list.piece.{piece.group}", number=piece.number)
        return f"{number} · {tile_kind(self.t, square.id)}"

    def _place(self) -> Row:
        place = self._square and self._places().get(self._square.id)
        return [Span(place, "warn")] if place else []

    def _detail_rows(self, width: int) -> list[Row]:
        """The tile's other side, which a search may have left out of the list."""
        if not (square := self._square):
            return [[Span(self.t("tile_list.nothing"), "warn")]]
        t = self.t
        piece = PIECE_OF[square.id]
        others = [tile_heading(t, side.id) for side in piece.squares if side is not square]
        other = [Span(t(f"tile_list.other.{piece.group}", heading=one)) for one in others]
        return [other, [Span(side_line(t, square.id), "dim")]]
