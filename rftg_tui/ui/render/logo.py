"""The title over the menu, and the stars behind it."""

from collections.abc import Mapping
from random import Random

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, Span, beside, fit, width_of
from rftg_tui.ui.render.theme import DIE_COLORS

_SMALL = (
    "▄▀▀▀▄  ▄▀▀▄  █     ▄▀▀▄  █   █  █   █",
    "█  ▄▄  █▄▄█  █     █▄▄█   ▀▄▀    ▀▄▀ ",
    "▀▄▄▄▀  █  █  █▄▄▄  █  █  ▄▀ ▀▄    █  ",
)
_LARGE = (
    " ▄██████▄    ▄████▄   ██         ▄████▄   ██    ██  ██    ██",
    "██▀    ▀▀   ██▀  ▀██  ██        ██▀  ▀██  ▀██▄▄██▀  ▀██  ██▀",
    "██   ▄▄▄▄   ██▄▄▄▄██  ██        ██▄▄▄▄██    ████      ████  ",
    "██▄  ▀▀██   ██▀▀▀▀██  ██        ██▀▀▀▀██  ▄██▀▀██▄     ██   ",
    " ▀██████▀   ██    ██  ████████  ██    ██  ██    ██     ██   ",
)
_LARGE_NEEDS = 11
_FACES = "◎●►≡◆●*"
_STARS = (*[("·", "frame")] * 8, ("·", "dim"), ("·", "dim"), ("+", "frame"), ("✦", "dim"))
_CELLS_A_STAR = 32


def _dice(t: Translator, large: bool) -> list[Row]:
    """A die of each color, with its letter."""
    dice = []
    for color, face in zip(DIE_COLORS, _FACES, strict=True):
        letter = t(f"names.letter.{color}")
        body = [Span(f"{letter} {face}".center(6) if large else f"{letter:^3}", f"die-{color}")]
        top, bottom = ([Span(edge * 6, f"edge-{color}")] for edge in "▄▀")
        dice.append([top, body, bottom] if large else [body])
    return beside(dice, [6 if large else 3] * len(dice), gap=2)


def logo_line() -> Row:
    return [Span("ROLL FOR THE ", "bold"), Span("GALAXY", "title")]


def logo_rows(t: Translator, width: int, height: int, ascii_only: bool) -> list[Row]:
    """The name over the dice, as large as the height allows."""
    large = height >= _LARGE_NEEDS and width > len(_LARGE[0]) and not ascii_only
    name = ("", "G  A  L  A  X  Y") if ascii_only else _LARGE if large else _SMALL
    rows = [[Span("R O L L   F O R   T H E", "bold")], *([Span(line, "accent")] for line in name)]
    if large:
        rows.insert(1, [])
    return [*rows, [], *_dice(t, large)]


def _stars(rng: Random, width: int) -> Row:
    row: Row = []
    while (gap := rng.randrange(1, 2 * _CELLS_A_STAR)) < width:
        row += [Span(" " * gap), Span(*rng.choice(_STARS))]
        width -= gap + 1
    return [*row, Span(" " * width)]


def night_sky(width: int, height: int, writing: Mapping[int, Row]) -> list[Row]:
    """Stars, with each row of `writing` centered at its height. They stay put on a redraw."""
    rng = Random(1)
    rows = []
    for y in range(height):
        # No star stands next to the writing.
        near = max(width_of(writing.get(other, [])) for other in (y - 1, y, y + 1))
        clear = min(width, near + 6) if near else 0
        left = _stars(rng, (width - clear) // 2) if near else []
        row = left + fit(writing.get(y, []), clear, "center")
        rows.append(row + _stars(rng, width - width_of(row)))
    return rows
