"""Styled text as rows of spans, measured in terminal cells. Nothing here is ever markup."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import attrgetter, ne
from typing import Literal, TypeAlias

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size

from rftg_tui.text.catalogue import Translator


class Span(Struct, frozen=True, gc=False):
    text: str
    role: str = ""
    """Style names of the theme, separated by spaces; later ones win."""
    hit: Hashable = None
    """What a click here means."""

    def saying(self, text: str) -> "Span":
        return Span(text, self.role, self.hit)


Row: TypeAlias = list[Span]

_PIECES = re.compile(r"(?:[◎◆●≡►○◐■▲▼★☆✓✗] |\d (?=[^\W\d])| \+(?=\d)|[^ ])+| +")
_text = attrgetter("text")
cells = lru_cache(maxsize=1 << 13)(cell_len)


def width_of(row: Iterable[Span]) -> int:
    return sum(map(cells, map(_text, row)))


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(row: Row, width: int, align: Literal["left", "center", "right"] = "left") -> Row:
    """The row at exactly this width: padded, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        left = {"left": 0, "center": spare // 2, "right": spare}[align]
        row = [Span(" " * left), *row] if left else row
        return [*row, Span(" " * (spare - left))] if spare > left else list(row)
    kept: Row = []
    for span in row:
        if cells(span.text) >= width:
            if width > 0:
                kept.append(span.saying(set_cell_size(span.text, width - 1) + "…"))
            break
        kept.append(span)
        width -= cells(span.text)
    return kept


def spread(left: Row, right: Row, width: int) -> Row:
    """One row with `right` at its right edge; `left` gives way."""
    return fit(fit(left, max(0, width - width_of(right))) + right, width)


def styled(row: Row, role: str = "", hit: Hashable = None) -> Row:
    """The row with one more style, and with `hit` wherever it had none."""
    return [
        Span(s.text, f"{s.role} {role}" if role else s.role, hit if s.hit is None else s.hit)
        for s in row
    ]


def over(row: Row, surface: str) -> Row:
    """The row on a background, which shows wherever a span has none of its own."""
    return [Span(s.text, f"{surface} {s.role}", s.hit) for s in row]


def painted(row: Row, surface: str, hit: Hashable) -> Row:
    """The row on any background, and with `hit` wherever it had none."""
    row = styled(row, hit=hit) if hit else row
    return over(row, surface) if surface else row


def first_fitting(width: int, *texts: str) -> str:
    """The first of these wordings that fits, or else the last."""
    return next((text for text in texts if cells(text) <= width), texts[-1])


def worded(t: Translator, key: str, width: int, **values: object) -> str:
    """A message, or its `_short` form where it would not fit."""
    text = t(key, **values)
    short = f"{key}_short"
    return first_fitting(width, text, t(short, **values)) if t.has(short) else text


def first_within(height: int, forms: Iterable[list[Row]]) -> list[Row]:
    """The first of these forms that is no taller, or else the last."""
    for rows in forms:
        if len(rows) <= height:
            break
    return rows


def indented(rows: Iterable[Row], by: int = 1) -> list[Row]:
    margin = Span(" " * by)
    return [[margin, *row] for row in rows]


def labeled(label: Row, rows: Sequence[Row], width: int) -> list[Row]:
    """The rows after a margin of this width, at the top of which stands the label."""
    return [fit(label, width) + rows[0], *indented(rows[1:], width)]


def _words(spans: Row) -> list[Row]:
    """Runs of spaces, and between them what is never broken."""
    words: list[Row] = []
    joins = False
    for span in spans:
        chip = span.role.startswith("die-")
        for piece in [span.text] if chip else _PIECES.findall(span.text):
            solid = chip or not piece.isspace()
            if joins and solid:
                words[-1].append(span.saying(piece))
            else:
                words.append([span.saying(piece)])
            joins = solid
    return words


def wrap(row: Row | str, width: int, indent: int = 0, role: str = "") -> list[Row]:
    """Break between words, but never in a die, after a sign, or between a number and its unit."""
    spans = [Span(row, role)] if isinstance(row, str) else row
    width = max(width, indent + 2)
    if width_of(spans) <= width:
        return [spans]
    rows: list[Row] = [[]]
    used = 0
    for word in _words(spans):
        pieces = [word]
        if width_of(word) > width - indent:
            pieces = [[s.saying(part)] for s in word for part in chop_cells(s.text, width - indent)]
        for piece in pieces:
            if used + (size := width_of(piece)) > width:
                rows.append([Span(" " * indent)] if indent else [])
                used = indent
                if piece[0].text.isspace():
                    continue
            for span in piece:
                _append(rows[-1], span)
            used += size
    return rows


def _append(row: Row, span: Span) -> None:
    if row and (row[-1].role, row[-1].hit) == (span.role, span.hit):
        row[-1] = span.saying(row[-1].text + span.text)
    else:
        row.append(span)


def packed(labels: Sequence[Row], width: int, between: Span) -> list[Row]:
    """Labels side by side while they fit. Only one that is too long for a line is broken."""
    rows: list[Row] = []
    for label in labels:
        if rows and width_of([*rows[-1], between, *label]) <= width:
            rows[-1] = [*rows[-1], between, *label]
        else:
            rows += wrap(label, width, indent=2)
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


def centered(rows: Sequence[Row], width: int) -> list[Row]:
    """The rows as one block in the middle."""
    return indented(rows, (width - max(map(width_of, rows), default=0)) // 2)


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
