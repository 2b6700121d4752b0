"""The six columns that the active pool and the rivals share: a first one, and the five phases."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from rftg_core.dice import PHASES
from rftg_tui.ui.render.rows import Row, Span, fit, painted, width_of

_LINED_FROM: Final = 17
_CLOSING: Final = ("]", "╮", "│", "╯")


class Columns(NamedTuple):
    widths: tuple[int, ...]
    """Of the cells, each of which begins with a blank."""
    lined: bool
    """Whether a line stands between the cells."""

    def joined(self, cells: Sequence[Row], surface: str = "") -> Row:
        """One row from a cell for each column. The cells come from `cell`."""
        row: Row = []
        overhang = False
        for cell, width in zip(cells, self.widths, strict=True):
            hung = overhang
            overhang = cell[-1].text in _CLOSING and width_of(cell) > width
            if hung and not self.lined:
                cell = [cell[0].saying(cell[0].text[1:]), *cell[1:]]
            elif row and self.lined and not hung:
                row.append(Span("│", f"{surface} frame"))
            row += cell
        return row


def cell(row: Row, width: int, surface: str = "", hit: Hashable = None) -> Row:
    """A row at its column's width. The cursor's closing bracket may hang over into the next."""
    hangs = bool(row) and row[-1].text in _CLOSING and width_of(row) == width + 1
    return painted(row if hangs else fit(row, width), surface, hit)


@lru_cache(maxsize=64)
def columns_for(width: int) -> Columns:
    first = 20 if width < 100 else min(38, max(22, width * 18 // 100))
    each = (width - first) // len(PHASES)
    lined = each >= _LINED_FROM
    phases = (each - 1 if lined else each,) * len(PHASES)
    return Columns((width - each * len(PHASES), *phases), lined)
