"""Dice as colored chips with a letter, and tiles as a badge and a name."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from rftg_core.dice import COLORS, Color, Dice, distinct
from rftg_core.state import HIDDEN
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import counted_letter, die_letter, tile_name
from rftg_tui.ui.render.rows import Row, Span, cells, clip, fit, width_of, window

# A shape for each world color, so that none depends on color alone.
SHAPES: Final = {None: "◆", "gray": "○", "blue": "◐", "brown": "■", "green": "▲", "yellow": "▼"}
_TOKEN = 0xE000


class Chip(NamedTuple):
    color: Color
    hit: Hashable = None
    mark: str = ""
    cursor: bool = False
    face: str = ""


def chip(t: Translator, color: Color, mark: str = "", hit: Hashable = None) -> Span:
    text = die_letter(t, color) + mark
    text = f" {text}" if len(text) == 1 or (mark and len(text) == 2) else text
    return Span(text.ljust(3), f"die-{color}", hit)


def _gap(before: Chip | None, after: Chip | None) -> Span:
    if after and after.cursor:
        return Span("▸", "title", after.hit)
    return Span("◂", "title", before.hit) if before and before.cursor else Span(" ")


def chip_row(t: Translator, chips: Sequence[Chip], tight: bool = False) -> Row:
    """Chips with a cell on either side of each, where the cursor is drawn."""
    row: Row = []
    for before, die in zip((None, *chips), chips, strict=False):
        span = chip(t, die.color, die.mark, die.hit)
        if tight:
            span = span.saying(span.text.strip())
        row += [
            _gap(before, die),
            Span(span.text, f"{span.role} bold", die.hit) if die.cursor else span,
        ]
    if chips and chips[-1].cursor:
        row.append(_gap(chips[-1], None))
    return row


def _lines(t: Translator, chips: Sequence[Chip], width: int, tight: bool) -> list[list[Chip]]:
    lines: list[list[Chip]] = []
    used = width
    for die in chips:
        text = chip(t, die.color, die.mark).text
        size = 1 + cells(text.strip() if tight else text)
        if used + size >= width:
            lines.append([])
            used = 0
        lines[-1].append(die)
        used += size
    return lines


def rows_needed(t: Translator, chips: Sequence[Chip], width: int) -> int:
    return len(_lines(t, chips, width, False))


def chip_rows(t: Translator, chips: Sequence[Chip], width: int, height: int) -> list[Row]:
    """Chips in a box: narrower when they are many, and scrolled to the cursor when too many."""
    for tight in (False, True):
        if len(lines := _lines(t, chips, width, tight)) <= height:
            return [chip_row(t, line, tight) for line in lines]
    if height < 1:
        return []
    lines = _lines(t, chips, width - 4, True)
    focus = next((n for n, line in enumerate(lines) if any(die.cursor for die in line)), 0)
    shown = [lines[index] for index in window(len(lines), height, focus)]
    rows = [chip_row(t, line, True) for line in shown]
    more = [Span(f"+{len(chips) - sum(map(len, shown))}", "dim")]
    rows[-1] = fit(rows[-1], width - 1 - width_of(more)) + more
    return rows


def drawn_dice(t: Translator, chips: Sequence[Chip], width: int) -> list[Row]:
    """Dice two rows high, each with the face that it shows."""
    across = max(1, width // 6)
    rows: list[Row] = []
    for first in range(0, len(chips), across):
        line = chips[first : first + across]
        upper: Row = []
        lower: Row = []
        for before, die in zip((None, *line), line, strict=False):
            role = f"die-{die.color}"
            face = t(f"names.short.{die.face}") if die.face else "·"
            name = f"{die_letter(t, die.color)}{die.mark.strip('*')}"
            upper += [_gap(before, die), Span(name.center(5), f"{role} bold", die.hit)]
            lower += [_gap(before, die), Span(face.center(5), role, die.hit)]
        rows += [[*upper, _gap(line[-1], None)], [*lower, _gap(line[-1], None)], []]
    return rows[:-1]


def dice_tokens(dice: Dice) -> str:
    """Dice as characters that `with_chips` draws. Users' text never holds such characters."""
    counted = ((dice.count(color), chr(_TOKEN + COLORS.index(color))) for color in distinct(dice))
    return " ".join(f"{count}{token}" if count > 1 else token for count, token in counted)


def with_chips(t: Translator, text: str, role: str = "", flat: bool = False) -> Row:
    """Text with its dice as chips, or `flat`, as colored letters, where chips would crowd it."""
    row = []
    for index, part in enumerate(re.split("([0-9]*[\ue000-\ue006])", text)):
        if index % 2:
            color = COLORS[ord(part[-1]) - _TOKEN]
            name = die_letter(t, color)
            if part[:-1] or (flat and name == "З"):
                name = counted_letter(t, int(part[:-1] or 1), color)
            row.append(Span(name, f"ink-{color}") if flat else Span(f" {name} ", f"die-{color}"))
        elif part:
            row.append(Span(part, role))
    return row


def without_chips(t: Translator, text: str) -> str:
    return "".join(span.text for span in with_chips(t, text, flat=True))


def badge(tile: str) -> Row:
    """A square's shape and printed cost."""
    if tile == HIDDEN:
        return [Span("? ", "dim")]
    square = SQUARES[tile]
    role = f"world-{square.color}" if square.color else "text"
    return [Span(f"{SHAPES[square.color]} {square.cost}", role), Span(" ")]


@lru_cache(maxsize=1024)
def _shortened(name: str, width: int) -> str:
    """Many names share their first word, so that gives way before the ones that tell them apart."""
    first, _, rest = name.partition(" ")
    if len(name) <= width or not rest or len(first) < 6:
        return clip(name, width)
    kept = first[: max(3, width - len(rest) - 2)]
    return clip(f"{kept[:3]}{kept[3:].rstrip('aeiouyаеёиоуыэюяьй')}. {rest}", width)


def tile_label(t: Translator, tile: str, width: int = 99, role: str = "") -> Row:
    return [*badge(tile), Span(_shortened(tile_name(t, tile), width - 4), role)]
