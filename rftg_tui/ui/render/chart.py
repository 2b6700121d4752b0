"""A chart of every seat's figure by round, in which no seat ever hides another.

With enough rows it is a line each, and lines that share a row take turns along it. With few, each
seat has a band of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, TypeAlias

from rftg_tui.ui.render.rows import Row, Span, cells, clip, fit, width_of

Points: TypeAlias = Sequence[Sequence[float]]

_AXIS: Final = 5
_LABELS: Final = 8
_LONGEST_STEP: Final = 24
_ROWS_A_LINE: Final = 3
_EIGHTHS: Final = " ▁▂▃▄▅▆▇█"
_STROKES: Final = {
    frozenset(sides): stroke
    for sides, stroke in zip(
        ("lr", "ud", "lu", "ld", "ru", "rd", "lru", "lrd", "udl", "udr", "lrud"),
        "─│╯╮╰╭┴┬┤├┼",
        strict=True,
    )
}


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


def _apart(wanted: list[int], height: int) -> list[int]:
    """Rows near these, which are in order, with no two the same."""
    down = list(wanted)
    up = list(wanted)
    for n in range(1, len(wanted)):
        down[n] = max(down[n], down[n - 1] + 1)
        up[-1 - n] = min(up[-1 - n], up[-n] - 1)
    middles = ((low + high) // 2 for low, high in zip(down, up, strict=True))
    return [min(max(row, n), height - len(wanted) + n) for n, row in enumerate(middles)]


def _lanes(points: Points, top: float, height: int) -> list[dict[int, int]]:
    """Each seat's row at each point, from the highest seat down."""
    return [
        {
            seat: round((1 - max(0, min(values[seat], top)) / top) * (height - 1))
            for seat in sorted(range(len(values)), key=lambda seat: -values[seat])
        }
        for values in points
    ]


def _path(x0: int, y0: int, x1: int, y1: int, turn: int) -> Iterator[tuple[int, int, str]]:
    """The cells of a line that changes its row at `turn`, and the sides that it leaves them by."""
    for x in range(x0, x1):
        if x != turn or y0 == y1:
            yield x, y0 if x < turn else y1, "lr"
            continue
        yield x, y0, "lu" if y1 < y0 else "ld"
        yield from ((x, y, "ud") for y in range(min(y0, y1) + 1, max(y0, y1)))
        yield x, y1, "rd" if y1 < y0 else "ru"


def _line_rows(
    points: Points, names: Sequence[str], xs: list[int], height: int, top: float, unit: str
) -> list[Row]:
    lanes = _lanes(points, top, height)
    initials = _initials(names)
    sides: dict[tuple[int, int], str] = defaultdict(str)
    sharing: dict[tuple[int, int], list[int]] = defaultdict(list)
    grid = [[Span(" ")] * (xs[-1] + 1) for _ in range(height)]
    for (x0, before), (x1, after) in pairwise(zip(xs, lanes, strict=True)):
        # Of rising lines the highest turns first, and of falling ones the lowest.
        rising = [seat for seat in before if after[seat] < before[seat]]
        moving = rising + [seat for seat in reversed(before) if after[seat] > before[seat]]
        for seat in before:
            place = moving.index(seat) - len(moving) // 2 if seat in moving else 0
            turn = max(x0, min(x1 - 1, (x0 + x1) // 2 + place))
            for x, y, leaving in _path(x0, before[seat], x1, after[seat], turn):
                sides[x, y] += leaving
                seats = sharing[x, y]
                seats.append(seat)
                role = f"seat-{sorted(seats)[x % len(seats)]}"
                grid[y][x] = Span(_STROKES[frozenset(sides[x, y])], role)
    for index, (x, rows) in enumerate(zip(xs[:-1], lanes, strict=False)):
        for seat, y in rows.items():
            if index % 3 == seat % 3 and grid[y][x].text == "─":
                grid[y][x] = Span(initials[seat], f"seat-{seat}")
    for seat, y in zip(lanes[-1], _apart(list(lanes[-1].values()), height), strict=True):
        label = f"{initials[seat]} {round(points[-1][seat])}{unit}"
        grid[y][-1] = Span(label, f"seat-{seat} bold")
    for y, row in enumerate(grid):
        labeled = y in (0, height - 1) or 2 * y == height - 1
        label = f"{round(top * (height - 1 - y) / (height - 1))}{unit}" if labeled else ""
        row[:0] = [Span(label.rjust(_AXIS - 1), "dim"), Span("┤" if labeled else "│", "frame")]
    return grid


def _band_rows(
    points: Points,
    names: Sequence[str],
    xs: list[int],
    height: int,
    top: float,
    unit: str,
    lead: int,
) -> list[Row]:
    tall = max(1, height // len(names))
    filled = [
        values
        for (x0, x1), values in zip(pairwise([*xs, xs[-1] + 2]), points, strict=True)
        for _ in range(x1 - x0)
    ]
    rows = []
    for seat, name in enumerate(names):
        role = f"seat-{seat}"
        # The top eighth stays free, so that a full band does not touch the one above it.
        eighths = [
            max(1, round(min(values[seat], top) / top * (8 * tall - 1))) for values in filled
        ]
        for level in reversed(range(tall)):
            bars = [Span(_EIGHTHS[max(0, min(8, n - 8 * level))], role) for n in eighths]
            label = [] if level else [Span(clip(name, lead - 1), role)]
            last = [] if level else [Span(f" {round(points[-1][seat])}{unit}", f"{role} bold")]
            rows.append(fit(label, lead) + bars + last)
    return rows[:height]


def chart(
    points: Points,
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
    legend = _legend(names, _initials(names), width)
    lined = height - 2 >= _ROWS_A_LINE * len(names) + 1
    lead = _AXIS if lined else min(width // 3, max(map(cells, names)) + 1)
    if not points or height < 2 or (wide := width - lead - _LABELS) < 2:
        return legend
    top = top or max(1, *(value for values in points for value in values))
    step = min(_LONGEST_STEP, wide / max(1, len(points) - 1))
    step = int(step) if step >= 3 else step
    # Where rounds outnumber the cells, the last of those in a cell stands for them.
    shown = {round(index * step): index for index in range(len(points))}
    xs = list(shown)
    kept = [points[index] for index in shown.values()]
    if lined:
        # An odd number of rows has one exactly in the middle, for a label.
        rows = _line_rows(kept, names, xs, (height - 3) // 2 * 2 + 1, top, unit)
    else:
        rows = _band_rows(kept, names, xs, height - 1, top, unit, lead)

    def clickable(row: Row) -> Iterator[Span]:
        x = -lead
        for span in row:
            index = round(x / step) if lined else int(x / step)
            yield Span(span.text, span.role, ("round", first + max(0, min(len(points) - 1, index))))
            x += cells(span.text)

    axis: Row = [Span(" " * lead)]
    used = 0
    for x, index in shown.items():
        if x >= used:
            label = last if last and index == len(points) - 1 else str(first + index)
            role = "lit" if first + index == marker else "dim"
            axis += [Span(" " * (x - used)), Span(label, role, ("round", first + index)), Span(" ")]
            used = x + len(label) + 1
    return [*(list(clickable(row)) for row in rows), axis, *(legend if lined else ())]
