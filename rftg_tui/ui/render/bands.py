"""Every seat's chance by round, as a band each. With few rows, a chart's lines run together."""

from collections.abc import Sequence
from typing import Final

from rftg_core.coach.findings import RoundChances
from rftg_tui.text.rating_chart import block_lines
from rftg_tui.ui.render.rows import Row, Span, cells, fit

_LONGEST_NAME: Final = 8
_FIGURE: Final = 5


def _axis(columns: Sequence[RoundChances], marked: RoundChances) -> Row:
    """Some rounds' numbers under their first columns, the marked one among them."""
    row = [Span(" ", "", ("round", start.round)) for start in columns]
    taken: set[int] = set()
    for start in (marked, *columns):
        x, label = columns.index(start) if start in columns else 0, str(start.round)
        room = set(range(x - 1, x + len(label) + 1))
        if start in columns and x + len(label) <= len(row) and not room & taken:
            taken |= set(range(x, x + len(label)))
            role = "lit" if start == marked else "dim"
            row[x : x + len(label)] = [Span(c, role, ("round", start.round)) for c in label]
    return row


def bands(
    rounds: Sequence[RoundChances],
    names: Sequence[str],
    size: tuple[int, int],
    marker: int | None,
    blocks: bool = True,
) -> list[Row]:
    """Each ends with its figure at the `marker` round. A click gives `("round", number)`."""
    width, height = size
    label = min(max(map(cells, names)), _LONGEST_NAME) + 2
    room = width - label - _FIGURE
    if not rounds or room < 1:
        return []
    if room >= 2 * len(rounds):
        room -= room % len(rounds)
    columns = [rounds[x * len(rounds) // room] for x in range(room)]
    marked = next((start for start in rounds if start.round == marker), rounds[-1])
    tall, rows = max(1, (height - 1) // len(names)), []
    for seat, name in enumerate(names):
        role = f"seat-{seat}"
        eighths = [max(1, round(start.chances[seat] * tall * 8)) for start in columns]
        for place, line in enumerate(block_lines(eighths, tall, blocks), 1):
            left, right = (f" {name}", f"{marked.chances[seat]:.0%}") if place == tall else ("", "")
            hits = (("round", start.round) for start in columns)
            band = [Span(sign, role, hit) for sign, hit in zip(line, hits, strict=True)]
            figure = fit([Span(right, role)], _FIGURE, "right")
            rows.append([*fit([Span(left, role)], label - 1), Span(" "), *band, *figure])
    return [*rows, [Span(" " * label), *_axis(columns, marked)]]
