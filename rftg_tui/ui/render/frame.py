"""Borders: a box of its own, or a zone's share of one grid that saves rows on a small screen."""

from collections.abc import Hashable
from typing import NamedTuple

from rftg_tui.ui.render.rows import Row, Span, clip, fit, sized, width_of


class Frame(NamedTuple):
    corners: str = "╭╮"
    """The top corners. With only one, the right side is left to the neighbor."""
    bottom: bool = True
    joint: int = 0
    """Where a border from above meets the top."""

    def inner(self, width: int, height: int) -> tuple[int, int]:
        return max(0, width - len(self.corners)), max(0, height - 1 - self.bottom)


BOX = Frame()


def framed(
    rows: list[Row],
    width: int,
    height: int,
    title: str = "",
    note: Row | None = None,
    *,
    frame: Frame = BOX,
    lit: bool = False,
    hit: Hashable = None,
) -> list[Row]:
    """Rows in a border, with a title at its top left and a note at its top right."""
    inner, rows_high = frame.inner(width, height)
    role = "accent" if lit and frame == BOX else "frame"
    line = "accent" if lit else "frame"
    bottom = [Span("╰" + "─" * inner + "╯", role)]
    if height == 1 and frame.bottom:
        return [bottom]
    tail = [Span(" "), *note, Span(" ")] if note and width_of(note) + 8 < inner else []
    name = clip(title, inner - width_of(tail) - 3)
    head = [Span("─", line), Span(f" {name} ", "lit" if lit else "bold", hit)] if title else []
    rule = "─" * (inner - width_of(head + tail))
    at = frame.joint - 1 - width_of(head)
    if 0 <= at < len(rule):
        rule = f"{rule[:at]}┴{rule[at + 1 :]}"
    side = [Span("│", role)]
    right = side if frame.corners[1:] else []
    top = [
        Span(frame.corners[0], role),
        *head,
        Span(rule, line),
        *tail,
        Span(frame.corners[1:], role),
    ]
    body = [side + fit(row, inner, hit=hit) + right for row in sized(rows, rows_high)]
    return [top, *body, *[bottom] * frame.bottom]
