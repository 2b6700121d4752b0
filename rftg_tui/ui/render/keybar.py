"""The line of keys at the foot of a screen. Each is a button too."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rftg_tui.ui.render.rows import Row, Span, cells, fit, packed, sized, styled

READ_ON_KEY = "z"


class Do(NamedTuple):
    """A click that runs the action of this name."""

    action: str


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str
    rank: int = 1
    """When the line is too short, the highest ranks are left out first."""


def _in_lines(hints: Sequence[KeyHint], width: int) -> list[Row]:
    labels = [
        [Span(hint.key, "key", Do(hint.action)), Span(f" {hint.label}", "dim", Do(hint.action))]
        for hint in hints
    ]
    return packed(labels, width - 1, Span("  "))


def key_bar(hints: Sequence[KeyHint], width: int, height: int = 1) -> list[Row]:
    shown = list(hints)
    while len(rows := _in_lines(shown, width)) > height:
        shown.remove(max(reversed(shown), key=lambda hint: hint.rank))
    return [fit([Span(" "), *row], width) for row in sized(rows, height)]


def tab_row(tabs: Sequence[tuple[str, Hashable]], current: int, width: int) -> Row:
    """Each tab is a label, and what a click on it means. They share the spare width."""
    spare = max(0, width - sum(cells(label) + 1 for label, _ in tabs) + 1)
    row: Row = []
    for n, (label, hit) in enumerate(tabs):
        wide = cells(label) + (spare + n) // len(tabs)
        tab = styled(fit([Span(label)], wide, "center"), "lit" if n == current else "panel", hit)
        row += [Span(" "), *tab] if row else tab
    return row
