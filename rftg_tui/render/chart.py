"""A line chart of every seat's figure by round."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rftg_tui.render.rows import Row, Span, clip, wrap

_AXIS = 5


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


def chart(
    points: Sequence[Sequence[float]],
    names: Sequence[str],
    width: int,
    height: int,
    *,
    first: int = 1,
    top: float | None = None,
    unit: str = "",
    marker: int | None = None,
) -> list[Row]:
    """`points[n][seat]` is for round `first + n`. Seats are drawn as their numbers.

    A click on a round's column gives `("round", number)`; `marker` is the round to point at.
    """
    legend: Row = [Span(" " * _AXIS)]
    for seat, name in enumerate(names):
        legend += [
            Span(f"{seat + 1}\u00a0{clip(name, 12)}".replace(" ", "\u00a0"), f"seat-{seat}"),
            Span("  "),
        ]
    legends = wrap(legend[:-1], width, _AXIS)
    legends = [
        [span._replace(text=span.text.replace("\u00a0", " ")) for span in r] for r in legends
    ]
    high, wide = height - 1 - len(legends), width - _AXIS - 3
    if not points or high < 2 or wide < 2:
        return legends
    # An odd number of rows has one exactly in the middle, for a round label.
    high -= high % 2 == 0 and high > 4
    top = top or max(1, *(value for values in points for value in values))
    step = min(12.0, (wide - 1) / max(1, len(points) - 1))
    grid = [[(" ", "")] * (wide + 2) for _ in range(high)]

    def level(value: float) -> int:
        return high - 1 - round(max(0, min(value, top)) / top * (high - 1))

    columns = {round(index * step): index for index in range(len(points))}
    for seat in reversed(range(len(names))):
        for (x0, a), (x1, b) in pairwise(columns.items()):
            for x, y, stroke in _strokes(x0, level(points[a][seat]), x1, level(points[b][seat])):
                grid[y][x] = (stroke, f"seat-{seat}")
    for x, index in columns.items():
        for seat, value in enumerate(points[index]):
            line, at = grid[level(value)], x
            # Seats that end level are all named; before the end, the first stands for them.
            while index == len(points) - 1 and line[at][0].isdigit() and at <= wide:
                at += 1
            if not line[at][0].isdigit():
                line[at] = (str(seat + 1), f"seat-{seat} bold")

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
            label = str(first + index)
            role = "lit" if first + index == marker else "dim"
            axis += [Span(" " * (x - used)), Span(label, role, round_at(x)), Span(" ")]
            used = x + len(label) + 1
    return [*rows, axis, *legends]
