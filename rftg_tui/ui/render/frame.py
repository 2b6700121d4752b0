"""A zone's border: a box, or on a small screen only a rule with its title."""

from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple

from rftg_tui.ui.render.rows import Row, Span, clip, fit, sized, width_of

NARROW_BELOW = 80
"""A narrower window has another layout, in which the phases are rows."""


class Frame(Enum):
    """The corners at the top. A side is drawn under each."""

    BOX = "╭╮"
    RULE = ""
    DIVIDED = "┬"

    def inner(self, width: int, height: int) -> tuple[int, int]:
        return max(0, width - len(self.value)), max(0, height - (2 if self is Frame.BOX else 1))


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    frame: Frame = Frame.BOX


def framed(
    rows: list[Row],
    width: int,
    height: int,
    title: str = "",
    note: Row | None = None,
    *,
    frame: Frame = Frame.BOX,
    lit: bool = False,
    hit: Hashable = None,
) -> list[Row]:
    """Rows in a border, with a title at its top left and a note at its top right."""
    inner, rows_high = frame.inner(width, height)
    role = "accent" if lit else "frame"
    name = clip(title, inner - 3)
    head = [Span("─", role), Span(f" {name} ", "lit" if lit else "bold", hit)] if title else []
    room = inner - width_of(head) - 4
    tail = []
    if note and room > 1:
        gap = Span("─", role) if note[-1].text.endswith("─") else Span(" ")
        tail = [Span(" "), *fit(note, min(room, width_of(note))), gap, Span("─", role)]
    rule = Span("─" * (inner - width_of(head + tail)), role)
    top = [Span(frame.value[:1], role), *head, rule, *tail, Span(frame.value[1:], role)]
    left = [Span("│", role)] if frame.value else []
    right = left if frame is Frame.BOX else []
    body = [left + fit(row, inner) + right for row in sized(rows, rows_high)]
    bottom = [[Span(f"╰{'─' * inner}╯", role)]] if frame is Frame.BOX else []
    return [top, *body, *bottom]
