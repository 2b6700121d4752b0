"""The line of keys at the foot of a screen. Each is a button too."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_tui.ui.render.rows import Row, Span, cells, fit


class Do(NamedTuple):
    """A click that runs the action of this name."""

    action: str


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str
    rank: int = 1
    """When the line is too short, the highest ranks are left out first."""


def key_bar(hints: Sequence[KeyHint], width: int) -> Row:
    shown = list(hints)
    while shown and sum(cells(h.key) + cells(h.label) + 3 for h in shown) - 1 > width:
        shown.remove(max(reversed(shown), key=lambda hint: hint.rank))
    row: Row = []
    for hint in shown:
        hit = Do(hint.action)
        row += [
            Span("  " if row else " "),
            Span(hint.key, "key", hit),
            Span(f" {hint.label}", "dim", hit),
        ]
    return fit(row, width)
