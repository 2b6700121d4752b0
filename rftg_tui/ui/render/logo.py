"""The title over the menu."""

from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, Span, fit
from rftg_tui.ui.render.theme import DIE_COLORS

_GALAXY = (
    "▄▀▀▀▄  ▄▀▀▄  █     ▄▀▀▄  █   █  █   █",
    "█  ▄▄  █▄▄█  █     █▄▄█   ▀▄▀    ▀▄▀ ",
    "▀▄▄▄▀  █  █  █▄▄▄  █  █  ▄▀ ▀▄    █  ",
)


def logo_rows(t: Translator, width: int, ascii_only: bool) -> list[Row]:
    """The name, and under it a die of each color with its letter."""
    name = ("G  A  L  A  X  Y",) if ascii_only else _GALAXY
    dice: Row = []
    for color in DIE_COLORS:
        dice += [Span("  "), Span(t(f"names.letter.{color}").center(3), f"die-{color}")]
    rows = [[Span("R O L L   F O R   T H E", "bold")], *([Span(line, "accent")] for line in name)]
    return [fit(row, width, "center") for row in (*rows, [], dice[1:])]
