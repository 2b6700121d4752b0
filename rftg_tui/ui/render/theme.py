"""Themes: the style of each role, for one terminal."""

from functools import cache
from typing import Final

from rich.style import Style

from rftg_tui.system.terminal import Terminal
from rftg_tui.ui.render.palettes import PALETTES, SHADES

# Named here too, so that the menu can open without loading the rules.
DIE_COLORS: Final = ("white", "red", "purple", "blue", "brown", "green", "yellow")
SURFACES: Final = ("back", "stripe", "raised", "panel", "hover")
"""The backgrounds, from the table itself up."""
SEATS: Final = tuple(f"seat-{seat}" for seat in range(5))
_SIGNALS: Final = ("accent", "good", "bad", "warn")
_BANDS: Final = ("development", "gray", *DIE_COLORS[3:])

# Where a die's color is too faint for letters on the background.
_LETTERS: Final = {
    "light": {"yellow": "#5f5f00", "green": "#005f00", "red": "#af0000"},
    "colorblind": {"brown": "#d7af87", "blue": "#5fafff", "red": "#ff8700"},
    "dark16": {"red": "bright_red", "purple": "bright_magenta", "blue": "cyan"},
    "light16": {"yellow": "magenta", "purple": "bright_magenta"},
}
_DARK_DICE: Final = frozenset(
    ("#d70000", "#8700af", "#005fd7", "#875f00", "#008700", "red", "magenta", "blue", "bright_blue")
)
_SOLID: Final = ("die-", "badge-", "band-", "lit", "alert")

# One cell for one cell, so that nothing moves.
_ASCII_PAIRS = (
    "─- ━= │| ┃| ╭+ ╮+ ╰+ ╯+ ├+ ┤+ ┬+ ┴+ ┼+ ┌+ ┐+ └+ ┘+ ┏# ┓# ┗# ┛# ┄- █# ▀# ▄#"
    " ▁_ ▂. ▃- ▅# ▆# ▇#"
    " ◎E ◆D ●S ≡P ►> ○o ◐b ■n ▲g ▼y"
    " ☆' ⋯: ▌| ▐| ▏| ╌- ┆: ✦* □_ ▪# ·. ★@ ✓+ ✗x ▸> ▾v ◂< ›> ‹< →> ←< ↑^ ↓v"
    ' …~ —- –- −- ×x “" ”" «" »" ’\' ‘\' •* ≥> ≤< №# ±~'
)
_ASCII: Final = dict.fromkeys((0xA0, *range(9600, 9632)), " ") | {
    ord(pair[0]): pair[1] for pair in _ASCII_PAIRS.split()
}


def to_ascii(text: str) -> str:
    """Symbols become ASCII; letters stay."""
    return text if text.isascii() else text.translate(_ASCII)


def _colored(name: str, truecolor: bool) -> dict[str, str]:
    has_16 = name.endswith("16")
    shade = "dark" if name == "colorblind" else name
    shades = SHADES[shade if truecolor or has_16 else f"{shade}256"]
    palette = PALETTES[name]
    colors = shades._asdict() | palette._asdict()
    letters = colors | {"white": shades.text} | _LETTERS.get(name, {})
    roles = {role: colors[role] for role in ("text", "dim", "frame", *_SIGNALS)}
    roles |= zip(SEATS, palette.seats, strict=True)
    roles |= {surface: "none" if has_16 else f"on {colors[surface]}" for surface in SURFACES}
    roles |= {
        "": f"{shades.text} on {shades.back}",
        "title": f"bold {palette.accent}",
        "key": f"bold {palette.accent}",
        "lit": f"bold {shades.back} on {palette.accent}",
        "alert": f"bold {shades.back} on {palette.warn}",
        "bar": roles["panel"],
        "hover": "bold" if has_16 else roles["hover"],
        "credits": palette.warn,
        "vp": palette.good,
    }
    black = "black" if has_16 else "#000000"
    white = "bright_white" if has_16 else "#ffffff"
    for color in DIE_COLORS:
        fill = colors[color]
        roles[f"die-{color}"] = f"{white if fill in _DARK_DICE else black} on {fill}"
        roles[f"edge-{color}"] = fill
        roles[f"ink-{color}"] = f"bold {letters[color]}"
    neutral = {"development": shades.text, "gray": shades.dim}
    for band in _BANDS:
        roles[f"world-{band}"] = neutral.get(band) or letters[band]
        roles[f"badge-{band}"] = roles.get(f"die-{band}") or f"{shades.back} on {neutral[band]}"
        tint = shades.bands.get(band)
        roles[f"band-{band}"] = f"{shades.text} on {tint}" if tint else "bold"
    return roles


_MONO: Final = {
    **dict.fromkeys(("title", "key", "accent", "bad", "hover"), "bold"),
    **dict.fromkeys(("lit", "alert"), "bold reverse"),
    **{f"die-{color}": "reverse" for color in DIE_COLORS},
    **{f"ink-{color}": "bold" for color in DIE_COLORS},
    **{f"badge-{band}": "reverse" for band in _BANDS},
    **{f"band-{band}": "bold" for band in _BANDS},
}


class Theme:
    """A role is a list of these names, of which later ones win.

    For letters: text, dim, frame, accent, title, key, good, bad, warn, credits, vp, bold, strike,
    ink-COLOR, edge-COLOR, world-COLOR and seat-N. For the background: `SURFACES` and bar.
    For both: lit, alert, die-COLOR, and a card's badge-COLOR and band-COLOR.
    """

    def __init__(self, palette: str, ascii_only: bool, truecolor: bool = True) -> None:
        self.name = palette
        self.ascii = ascii_only
        roles = _MONO if palette == "mono" else _colored(palette, truecolor)
        self._roles = {"bold": "bold", "strike": "strike", "underline": "underline", **roles}
        self._styles: dict[str, Style] = {}

    def style(self, role: str) -> Style:
        if role not in self._styles:
            names = role.split()
            if any(name.startswith(_SOLID) for name in names):
                # What has a background of its own keeps it under the pointer.
                names = ["underline" if name == "hover" else name for name in names]
            parts = [self._roles.get(name, "none") for name in ("", *names)]
            # A style remembers its escape codes for one color depth, so each theme has its own.
            mixed = Style.combine(map(Style.parse, parts))
            self._styles[role] = Style(
                color=mixed.color,
                bgcolor=mixed.bgcolor,
                bold=mixed.bold,
                reverse=mixed.reverse,
                strike=mixed.strike,
                underline=mixed.underline,
            )
        return self._styles[role]


@cache
def theme_for(name: str, symbols: str, terminal: Terminal) -> Theme:
    if terminal.no_color or name == "mono":
        name = "mono"
    elif terminal.depth == "standard":
        name = "light16" if name == "light" else "dark16"
    ascii_only = symbols == "ascii" or (symbols == "auto" and not terminal.unicode)
    return Theme(name, ascii_only, terminal.depth == "truecolor")
