"""Styled text as rows of spans, measured in terminal cells. Nothing here is ever markup."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter, ne
from typing import Literal, TypeAlias

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size


class Span(Struct, frozen=True, gc=False):
    text: str
    role: str = ""
    """Style names of `look`, separated by spaces; later ones win."""
    hit: Hashable = None
    """What a click here means."""

    def saying(self, text: str) -> "Span":
        return Span(text, self.role, self.hit)


Row: TypeAlias = list[Span]

_text = attrgetter("text")
cells = lru_cache(maxsize=1 << 13)(cell_len)


def width_of(row: Iterable[Span]) -> int:
    return sum(map(cells, map(_text, row)))


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(
    row: Row, width: int, align: Literal["left", "center", "right"] = "left", hit: Hashable = None
) -> Row:
    """The row at exactly this width: padded, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        left = {"left": 0, "center": spare // 2, "right": spare}[align]
        before = [Span(" " * left, "", hit)] if left else []
        return (
            [*before, *row, Span(" " * (spare - left), "", hit)] if spare > left else before + row
        )
    kept: Row = []
    for span in row:
        if cells(span.text) >= width:
            if width > 0:
                kept.append(span.saying(set_cell_size(span.text, width - 1) + "…"))
            break
        kept.append(span)
        width -= cells(span.text)
    return kept


def spread(left: Row, right: Row, width: int, hit: Hashable = None) -> Row:
    """One row with `right` at its right edge; `left` gives way."""
    return fit(fit(left, max(0, width - width_of(right)), hit=hit) + right, width)


def styled(row: Row, role: str = "", hit: Hashable = None) -> Row:
    """The row with one more style, and with `hit` wherever it had none."""
    return [
        Span(s.text, f"{s.role} {role}" if role else s.role, hit if s.hit is None else s.hit)
        for s in row
    ]


def wrap(row: Row | str, width: int, indent: int = 0, role: str = "") -> list[Row]:
    """Break between words. A die's chip is never broken."""
    spans = [Span(row, role)] if isinstance(row, str) else row
    width = max(width, indent + 2)
    if width_of(spans) <= width:
        return [spans]
    rows: list[Row] = [[]]
    used = 0
    for span in spans:
        chip = span.role.startswith("die-")
        for word in [span.text] if chip else re.findall(r" +|[^ ]+", span.text):
            for piece in (
                chop_cells(word, width - indent) if cells(word) > width - indent else [word]
            ):
                if used + cells(piece) > width:
                    rows.append([Span(" " * indent)] if indent else [])
                    used = indent
                    if not chip and piece.isspace():
                        continue
                line = rows[-1]
                if line and not chip and (line[-1].role, line[-1].hit) == (span.role, span.hit):
                    line[-1] = span.saying(line[-1].text + piece)
                else:
                    line.append(span.saying(piece))
                used += cells(piece)
    return rows


def paragraphs(text: str, width: int, role: str = "") -> list[Row]:
    return [row for line in text.split("\n") for row in wrap(line, width, role=role)]


def sized(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[: max(height, 0)], *[[] for _ in range(height - len(rows))]]


def beside(columns: Sequence[Sequence[Row]], widths: Sequence[int], gap: int = 0) -> list[Row]:
    rows = []
    for index in range(max(map(len, columns), default=0)):
        row: Row = []
        for column, width in zip(columns, widths, strict=True):
            if row and gap:
                row.append(Span(" " * gap))
            row += fit(column[index] if index < len(column) else [], width)
        rows.append(row)
    return rows


def centered(rows: Sequence[Row], width: int, height: int = 0) -> list[Row]:
    """The rows as one block in the middle."""
    margin = Span(" " * max(0, (width - max(map(width_of, rows), default=0)) // 2))
    return [[] for _ in range((height - len(rows)) // 2)] + [[margin, *row] for row in rows]


def window(items: int, height: int, focus: int) -> range:
    """Which of so many `items` to show in `height` places, so that `focus` is among them."""
    first = max(0, min(focus - height // 2, items - height))
    return range(first, min(items, first + height))


def hit_at(row: Row, x: int) -> Hashable:
    for span in row:
        x -= cells(span.text)
        if x < 0:
            return span.hit
    return None


def _shared(old: Row, new: Row) -> int:
    """How many spans two rows begin with alike."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def difference(old: Row, new: Row, width: int) -> tuple[int, int]:
    """The first cell that differs between two rows, and the cell after the last."""
    sizes = width_of(old), width_of(new)
    if max(sizes) > width:
        return 0, width
    head = width_of(old[: _shared(old, new)])
    if sizes[0] != sizes[1]:
        return head, max(sizes)
    tail = width_of(old[len(old) - _shared(old[::-1], new[::-1]) :])
    return head, max(head, sizes[0] - tail)
