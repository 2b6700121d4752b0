"""A line chart of every seat's figure by round. Lines that meet take turns, cell by cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rftg_tui.ui.render.rows import Row, Span, cells, clip, width_of

_AXIS = 5
_LABELS = 8


def _strokes(x0: int, y0: int, x1: int, y1: int) -> Iterator[tuple[int, int, str]]:
    """A line between two points, in steps, without its ends."""
    y = y0
    for x in range(x0 + 1, x1):
        goal = y0 + round((y1 - y0) * (x - x0) / (x1 - x0 - 1))
        if goal == y:
            yield x, y, "─"
            continue
        yield x, y, "╯" if goal < y else "╮"
        yield from ((x, between, "│") for between in range(min(y, goal) + 1, max(y, goal)))
        yield x, goal, "╭" if goal < y else "╰"
        y = goal


def _initials(names: Sequence[str]) -> list[str]:
    """A different letter for each name, from the name if it has one to spare."""
    taken: list[str] = []
    for name in names:
        letters = (c for c in f"{name.upper()}ABCDE" if c.isalpha() and cells(c) == 1)
        taken.append(next(letter for letter in letters if letter not in taken))
    return taken


def _legend(names: Sequence[str], initials: Sequence[str], width: int) -> list[Row]:
    """Where room is short, the initials and the indent give way before the names do."""
    row = [Span(" " * _AXIS)]
    for seat, (name, initial) in enumerate(zip(names, initials, strict=True)):
        row += [Span(initial, f"seat-{seat} bold"), Span(f" {name}  ", f"seat-{seat}")]
    if width_of(row) <= width:
        return [row]
    fits = sum(cells(name) + 1 for name in names) <= width
    longest = width if fits else max(2, width // len(names) - 1)
    return [[Span(f"{clip(name, longest)} ", f"seat-{seat}") for seat, name in enumerate(names)]]


def _label_rows(wanted: list[int], height: int) -> list[int]:
    """Rows as near as can be to these, which are in order, with no two the same."""
    rows = list(wanted)
    for n in range(1, len(rows)):
        rows[n] = max(rows[n], rows[n - 1] + 1)
    for n in reversed(range(len(rows))):
        rows[n] = min(rows[n], height - len(rows) + n)
    return rows


def chart(
    points: Sequence[Sequence[float]],
    names: Sequence[str],
    width: int,
    height: int,
    *,
    first: int = 1,
    last: str = "",
    top: float | None = None,
    unit: str = "",
    marker: int | None = None,
) -> list[Row]:
    """`points[n][seat]` is for round `first + n`; `last` names the last point, if it is no round.

    A click on a round's column gives `("round", number)`; `marker` is the round to point at.
    """
    initials = _initials(names)
    legends = _legend(names, initials, width)
    high, wide = height - 2, width - _AXIS - _LABELS
    if not points or high < 2 or wide < 2:
        return legends
    # An odd number of rows has one exactly in the middle, for a round label.
    high -= high % 2 == 0 and high > 4
    top = top or max(1, *(value for values in points for value in values))
    step = min(24.0, (wide - 1) / max(1, len(points) - 1))
    grid = [[(" ", "")] * (wide + _LABELS) for _ in range(high)]

    def level(value: float) -> int:
        return high - 1 - round(max(0, min(value, top)) / top * (high - 1))

    columns = {round(index * step): index for index in range(len(points))}
    drawn: dict[tuple[int, int], list[tuple[int, str]]] = defaultdict(list)
    for seat in range(len(names)):
        for (x0, a), (x1, b) in pairwise(columns.items()):
            y0, y1 = level(points[a][seat]), level(points[b][seat])
            drawn[x0, y0].append((seat, initials[seat] if a % 4 == seat % 4 else "─"))
            for x, y, stroke in _strokes(x0, y0, x1, y1):
                drawn[x, y].append((seat, stroke))
        drawn[max(columns), level(points[-1][seat])].append((seat, "•"))
    for (x, y), strokes in drawn.items():
        lettered = [stroke for stroke in strokes if stroke[1].isalpha()]
        seat, stroke = (lettered or strokes)[(x + y) % len(lettered or strokes)]
        grid[y][x] = stroke, f"seat-{seat}"
    seats = sorted(range(len(names)), key=lambda seat: -points[-1][seat])[:high]
    ends = _label_rows([level(points[-1][seat]) for seat in seats], high)
    for seat, y in zip(seats, ends, strict=True):
        label = f" {initials[seat]} {round(points[-1][seat])}{unit}"
        for x, letter in enumerate(label[: _LABELS - 1], max(columns) + 1):
            grid[y][x] = letter, f"seat-{seat} bold"

    def round_at(x: int) -> tuple[str, int]:
        return "round", first + min(len(points) - 1, round(x / step))

    rows = []
    for y, line in enumerate(grid):
        labeled = y in (0, high - 1) or (high > 4 and y == (high - 1) // 2)
        label = f"{round(top * (high - 1 - y) / (high - 1))}{unit}" if labeled else ""
        row = [Span(label.rjust(_AXIS - 1), "dim"), Span("┤" if labeled else "│", "frame")]
        rows.append(row + [Span(text, role, round_at(x)) for x, (text, role) in enumerate(line)])
    axis: Row = [Span(" " * _AXIS)]
    used = 0
    for x, index in columns.items():
        if x >= used:
            label = last if last and index == len(points) - 1 else str(first + index)
            role = "lit" if first + index == marker else "dim"
            axis += [Span(" " * (x - used)), Span(label, role, round_at(x)), Span(" ")]
            used = x + len(label) + 1
    return [*rows, axis, *legends]
