"""Dice as colored chips with a letter, and tiles as a badge and a name."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from rftg_core.dice import COLORS, Color, Dice, distinct
from rftg_core.state import HIDDEN
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import counted_letter, die_letter, tile_name
from rftg_tui.text.signs import FACES, SHAPES
from rftg_tui.ui.render.rows import Row, Span, cells, clip, fit, width_of, window

_TOKEN = 0xE000
_SQUARE: Final = 5


class Chip(NamedTuple):
    color: Color
    hit: Hashable = None
    mark: str = ""
    cursor: bool = False
    face: str = ""


def chip(t: Translator, color: Color) -> Span:
    return Span(f" {die_letter(t, color)} ", f"die-{color}")


def _label(t: Translator, die: Chip, tight: bool) -> str:
    """A die's letter, its mark and its face."""
    letter = die_letter(t, die.color)
    text = letter + die.mark + FACES.get(die.face, "")
    if tight or len(text) >= 3:
        return text
    return f"{letter} {text[-1]}" if die.face else f" {text}".ljust(3)


def _spaced(chips: Sequence[Chip], bodies: Iterable[Span], brackets: str) -> Row:
    """Each die's body with a cell before it. The cursor's brackets stand in those cells."""
    row: Row = []
    closing = None
    for die, body in zip(chips, bodies, strict=True):
        row += [Span(brackets[0], "title", die.hit) if die.cursor else closing or Span(" "), body]
        closing = Span(brackets[1], "title", die.hit) if die.cursor else None
    return [*row, closing] if closing else row


def chip_row(t: Translator, chips: Sequence[Chip], tight: bool = False) -> Row:
    bodies = (Span(_label(t, die, tight), f"die-{die.color} bold", die.hit) for die in chips)
    return _spaced(chips, bodies, "[]")


def _lines(t: Translator, chips: Sequence[Chip], width: int, tight: bool) -> list[list[Chip]]:
    lines: list[list[Chip]] = []
    used = width
    for die in chips:
        size = 1 + cells(_label(t, die, tight))
        if used + size >= width:
            lines.append([])
            used = 0
        lines[-1].append(die)
        used += size
    return lines


def rows_needed(t: Translator, chips: Sequence[Chip], width: int, tight: bool = False) -> int:
    return len(_lines(t, chips, width, tight))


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
    more = [Span(f"…{len(chips) - sum(map(len, shown))}", "dim")]
    rows[-1] = fit(rows[-1], width - 1 - width_of(more)) + more
    return rows


def _pointer(t: Translator, die: Chip) -> Span:
    """What stands under a die: its mark, and the cursor."""
    size = len(_label(t, die._replace(mark=""), False))
    mark = die.mark
    if die.cursor:
        return Span(f"└{mark.ljust(size - 2, '─')}┘", "title", die.hit)
    return Span(f" {mark}".ljust(size), "bad bold" if mark == "!" else "accent", die.hit)


def pointed_rows(t: Translator, chips: Sequence[Chip], width: int, height: int) -> list[Row]:
    """Chips with their marks and the cursor in a row under them, if there is room for that."""
    bare = [die._replace(mark="", cursor=False) for die in chips]
    lines = _lines(t, bare, width, False)
    if 2 * len(lines) > height:
        return chip_rows(t, chips, width, height)
    rows = []
    dice = iter(chips)
    for line in lines:
        pointers = [span for _ in line for span in (Span(" "), _pointer(t, next(dice)))]
        rows += [chip_row(t, line), pointers]
    return rows


def _drawn_lines(
    t: Translator, chips: Sequence[Chip], width: int, size: int
) -> Sequence[Sequence[Chip]]:
    if size < _SQUARE:
        return _lines(t, chips, width, False)
    across = max(1, width // (size + 1))
    return [chips[first : first + across] for first in range(0, len(chips), across)]


def die_width(t: Translator, chips: Sequence[Chip], width: int, height: int) -> int:
    """Of the largest drawn dice that fit: square, or narrower. 0 if only chips do."""
    sizes = (_SQUARE, 3)
    return next((n for n in sizes if 3 * len(_drawn_lines(t, chips, width, n)) <= height), 0)


def drawn_dice(t: Translator, chips: Sequence[Chip], width: int, size: int) -> list[Row]:
    """Dice three rows high and `size` wide."""
    rows = []
    for line in _drawn_lines(t, chips, width, size):
        texts = [(die, _label(t, die, False).strip().center(size)) for die in line]
        top = (Span("▄" * len(text), f"edge-{die.color}", die.hit) for die, text in texts)
        middle = (Span(text, f"die-{die.color} bold", die.hit) for die, text in texts)
        bottom = (Span("▀" * len(text), f"edge-{die.color}", die.hit) for die, text in texts)
        rows += [_spaced(line, top, "╭╮"), _spaced(line, middle, "││"), _spaced(line, bottom, "╰╯")]
    return rows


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


def flat_dice(t: Translator, dice: Dice) -> Row:
    return with_chips(t, dice_tokens(dice), flat=True)


def without_chips(t: Translator, text: str) -> str:
    return "".join(span.text for span in with_chips(t, text, flat=True))


def badge(tile: str) -> Row:
    """A square's shape and printed cost."""
    if tile == HIDDEN:
        return [Span("? ", "dim")]
    square = SQUARES[tile]
    return [Span(f"{SHAPES[square.color]} {square.cost} ", f"world-{kind_of(tile)}")]


def kind_of(tile: str) -> str:
    """A world's color, or `development`."""
    return SQUARES[tile].color or "development"


@lru_cache(maxsize=1024)
def shortened(name: str, width: int) -> str:
    """Many names share their first word, so that gives way before the ones that tell them apart."""
    first, _, rest = name.partition(" ")
    if len(name) <= width or not rest or len(first) < 6:
        return clip(name, width)
    kept = first[: max(3, width - len(rest) - 2)]
    return clip(f"{kept[:3]}{kept[3:].rstrip('aeiouyаеёиоуыэюяьй')}. {rest}", width)


def tile_label(t: Translator, tile: str, width: int = 99, role: str = "") -> Row:
    return [*badge(tile), Span(shortened(tile_name(t, tile), width - 4), role)]


def gauge(filled: int, length: int, role: str) -> Row:
    filled = max(0, min(filled, length))
    return [Span("━" * filled, role), Span("─" * (length - filled), "frame")]
