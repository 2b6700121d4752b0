"""Themes: the style of each role, for one terminal."""

from functools import cache
from typing import Final

from rich.style import Style

from rftg_tui.system.terminal import Terminal

# Named here too, so that the menu can open without loading the rules.
DIE_COLORS: Final = ("white", "red", "purple", "blue", "brown", "green", "yellow")
_NAMES: Final = (
    *("back", "panel", "text", "dim", "frame", "accent", "good", "bad", "warn"),
    *DIE_COLORS,
)
# Every color is one of the 256 that terminals share, so it survives at that depth.
_PALETTES: Final = {
    "dark": "#121212 #303030 #dadada #949494 #585858 #5fd7ff #87d787 #ff8787 #ffd75f"
    " #eeeeee #ff5f5f #af87ff #5fafff #af875f #5fd75f #ffd700",
    "light": "#ffffff #dadada #262626 #626262 #a8a8a8 #005faf #008700 #d70000 #af5f00"
    " #d0d0d0 #d70000 #8700af #005fd7 #875f00 #008700 #ffd700",
    "colorblind": "#121212 #303030 #eeeeee #a8a8a8 #626262 #87d7ff #87d7ff #ffaf00 #ffff87"
    " #ffffff #ff5f00 #d787af #0087ff #875f00 #00d7af #ffff5f",
    "dark16": "black blue white bright_black bright_black bright_cyan bright_green bright_red"
    " bright_yellow bright_white red magenta bright_blue yellow green bright_yellow",
    "light16": "bright_white white black bright_black bright_black blue green red magenta"
    " white red magenta blue yellow green bright_yellow",
}
# Where a die's color is too faint for letters on the background.
_INKS: Final = {
    "light": {"yellow": "#af8700"},
    "colorblind": {"brown": "#d7875f"},
    "dark16": {"red": "bright_red", "purple": "bright_magenta", "blue": "cyan"},
    "light16": {"yellow": "magenta", "purple": "bright_magenta"},
}
_DARK_DICE: Final = frozenset(
    ("#d70000", "#8700af", "#005fd7", "#875f00", "#008700", "red", "magenta", "blue", "bright_blue")
)
_SEAT_COLORS: Final = ("blue", "red", "green", "purple", "brown")

# One cell for one cell, so that nothing moves.
_ASCII_PAIRS = (
    "─- ━= │| ┃| ╭+ ╮+ ╰+ ╯+ ├+ ┤+ ┬+ ┴+ ┼+ ┌+ ┐+ └+ ┘+ ┏# ┓# ┗# ┛# ┄- █# ▀# ▄#"
    " ◆D ○o ●b ■n ▲g ▼y □_ ▪# ·. ★@ ✓+ ✗x ▸> ◂< ›> ‹< →> ←< ↑^ ↓v"
    ' …~ —- –- −- ×x “" ”" «" »" ’\' ‘\' •* ≥> ≤< №# ±~'
)
_ASCII: Final = dict.fromkeys(range(9600, 9632), " ") | {
    ord(pair[0]): pair[1] for pair in _ASCII_PAIRS.split()
}


def to_ascii(text: str) -> str:
    """Symbols become ASCII; letters stay."""
    return text if text.isascii() else text.translate(_ASCII)


def _colored(colors: dict[str, str], palette: str) -> dict[str, str]:
    sixteen = palette.endswith("16")
    inks = colors | {"white": colors["text"]} | _INKS.get(palette, {})
    back, panel = colors["back"], colors["panel"]
    roles = {
        name: colors[name] for name in ("text", "dim", "frame", "accent", "good", "bad", "warn")
    }
    roles |= {
        "": f"{colors['text']} on {back}",
        "title": f"bold {colors['accent']}",
        "key": f"bold {colors['accent']}",
        "lit": f"bold {back} on {colors['accent']}",
        "bar": f"on {panel}",
        "cursor": f"bold on {panel}",
        "credits": colors["warn"],
        "vp": colors["good"],
    }
    if sixteen:
        # Bright black is unreadable in many palettes, and blue hides what is written on it.
        roles |= {"dim": colors["text"], "bar": "none", "cursor": "bold underline"}
    black, white = ("black", "bright_white") if sixteen else ("#000000", "#ffffff")
    for color in DIE_COLORS:
        roles[f"die-{color}"] = (
            f"{white if colors[color] in _DARK_DICE else black} on {colors[color]}"
        )
    for world in ("gray", *DIE_COLORS[3:]):
        roles[f"world-{world}"] = inks.get(world, roles["dim"])
    for color in DIE_COLORS:
        roles[f"ink-{color}"] = f"bold {inks[color]}"
    for seat, name in enumerate(_SEAT_COLORS):
        roles[f"seat-{seat}"] = inks[name]
    return roles


_MONO: Final = {
    **dict.fromkeys(("title", "key", "accent", "bad"), "bold"),
    **{f"die-{color}": "reverse" for color in DIE_COLORS},
    **{f"ink-{color}": "bold" for color in DIE_COLORS},
    "lit": "bold reverse",
    "cursor": "bold underline",
}


class Theme:
    """Roles: text, dim, frame, accent, title, key, lit, bar, cursor, good, bad, warn, credits, vp,
    bold, strike, die-COLOR, ink-COLOR, world-COLOR and seat-N."""

    def __init__(self, palette: str, ascii_only: bool) -> None:
        self.name = palette
        self.ascii = ascii_only
        self.colors = dict(zip(_NAMES, _PALETTES.get(palette, "").split(), strict=False))
        roles = _colored(self.colors, palette) if self.colors else _MONO
        self._roles = {"bold": "bold", "strike": "strike", **roles}
        self._styles: dict[str, Style] = {}

    def style(self, role: str) -> Style:
        if role not in self._styles:
            parts = [self._roles.get(name, "none") for name in ("", *role.split())]
            # A style remembers its escape codes for one color depth, so each look has its own.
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
    return Theme(name, symbols == "ascii" or (symbols == "auto" and not terminal.unicode))
