"""A line chart of every seat's figure by round."""

from collections.abc import Sequence
from itertools import pairwise

from rftg_tui.render.rows import Row, Span, clip, wrap

_AXIS = 5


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
    for seat in range(len(names)):
        for (x0, a), (x1, b) in pairwise(columns.items()):
            for x in range(x0 + 1, x1):
                value = points[a][seat] + (points[b][seat] - points[a][seat]) * (x - x0) / (x1 - x0)
                grid[level(value)][x] = ("·", f"seat-{seat}")
    for x, index in columns.items():
        for seat, value in enumerate(points[index]):
            line, at = grid[level(value)], x
            while line[at][0].isdigit() and at < min(x + step - 1, wide + 1):
                at += 1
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
