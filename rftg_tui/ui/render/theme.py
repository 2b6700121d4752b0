"""Themes: the style of each role, for one terminal."""

from functools import cache
from typing import Final

from rich.style import Style

from rftg_tui.system.terminal import Terminal

# Named here too, so that the menu can open without loading the rules.
DIE_COLORS: Final = ("white", "red", "purple", "blue", "brown", "green", "yellow")
SURFACES: Final = ("back", "stripe", "raised", "panel", "hover")
"""The backgrounds, from the table itself up."""
SEATS: Final = tuple(f"seat-{seat}" for seat in range(5))
_BANDS: Final = ("development", "gray", *DIE_COLORS[3:])

_SHADE_NAMES: Final = (*SURFACES, "frame", "dim", "text", *(f"band-{band}" for band in _BANDS))
_SHADES: Final = {
    "dark": "#0e1324 #141b31 #192139 #1d2643 #222d50 #36426b #97a1c4 #e3e7f7"
    " #3a4470 #323849 #1d4475 #54402c #1f5232 #5a4d12",
    "light": "#fcfcfe #f4f5fa #f0f2f9 #ebeef7 #e6eefe #b4bcd4 #555e7d #1c2238"
    " #d3d8ee #dedfe4 #c3dcff #ead6bd #c5ebcb #fbeb9e",
    "dark256": "#121212 #1c1c1c #1c1c1c #262626 #262626 #585858 #a8a8a8 #eeeeee"
    " #4e4e4e #3a3a3a #005f87 #5f0000 #005f00 #5f5f00",
    "light256": "#ffffff #eeeeee #eeeeee #eeeeee #d7ffff #b2b2b2 #585858 #1c1c1c"
    " #d7d7ff #dadada #afd7ff #ffd7af #afffaf #ffff87",
    "dark16": "black black black blue black bright_black bright_black white",
    "light16": "bright_white bright_white bright_white white white bright_black bright_black black",
}
_INK_NAMES: Final = ("accent", "good", "bad", "warn", *DIE_COLORS, *SEATS)
# These are among the 256 colors that terminals share, so they survive at that depth.
_INKS: Final = {
    "dark": "#5fd7ff #87d787 #ff8787 #ffaf5f"
    " #eeeeee #ff5f5f #af87ff #5fafff #d7875f #5fd75f #ffd700"
    " #87d7ff #ff87af #5fd7af #d7afff #ffd787",
    "light": "#005faf #005f00 #af0000 #875f00"
    " #d0d0d0 #d70000 #8700af #005fd7 #875f00 #008700 #ffd700"
    " #005faf #af005f #005f5f #5f00af #875f00",
    "colorblind": "#87d7ff #87d7ff #ffaf00 #ffff87"
    " #ffffff #ff5f00 #d787af #0087ff #875f00 #00d7af #ffff5f"
    " #5fafff #ff8700 #00d7af #d787af #ffff87",
    "dark16": "bright_cyan bright_green bright_red bright_yellow"
    " bright_white red magenta bright_blue yellow green bright_yellow"
    " cyan bright_red green bright_magenta yellow",
    "light16": "blue green red magenta white red magenta blue yellow green bright_yellow"
    " blue red green magenta black",
}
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
    " ☆' ⋯: ▌| ▐| ▏| ╌- ┆: ✦* □_ ▪# ·. ★@ ✓+ ✗x ▸> ◂< ›> ‹< →> ←< ↑^ ↓v"
    ' …~ —- –- −- ×x “" ”" «" »" ’\' ‘\' •* ≥> ≤< №# ±~'
)
_ASCII: Final = dict.fromkeys((0xA0, *range(9600, 9632)), " ") | {
    ord(pair[0]): pair[1] for pair in _ASCII_PAIRS.split()
}


def to_ascii(text: str) -> str:
    """Symbols become ASCII; letters stay."""
    return text if text.isascii() else text.translate(_ASCII)


def _colored(colors: dict[str, str], palette: str) -> dict[str, str]:
    letters = colors | {"white": colors["text"]} | _LETTERS.get(palette, {})
    back, text = colors["back"], colors["text"]
    roles = {name: colors[name] for name in ("text", "dim", "frame", *_INK_NAMES[:4], *SEATS)}
    roles |= {name: f"on {colors[name]}" for name in SURFACES}
    roles |= {
        "": f"{text} on {back}",
        "title": f"bold {colors['accent']}",
        "key": f"bold {colors['accent']}",
        "lit": f"bold {back} on {colors['accent']}",
        "alert": f"bold {back} on {colors['warn']}",
        "bar": f"on {colors['panel']}",
        "cursor": f"bold on {colors['panel']}",
        "credits": colors["warn"],
        "vp": colors["good"],
    }
    black, white = "#000000", "#ffffff"
    if palette.endswith("16"):
        # Bright black is unreadable in many palettes, and blue hides what is written on it.
        roles |= dict.fromkeys((*SURFACES, "bar"), "none")
        roles |= {"dim": text, "cursor": "bold underline", "hover": "bold"}
        black, white = "black", "bright_white"
    for color in DIE_COLORS:
        fill = colors[color]
        roles[f"die-{color}"] = f"{white if fill in _DARK_DICE else black} on {fill}"
        roles[f"edge-{color}"] = fill
        roles[f"ink-{color}"] = f"bold {letters[color]}"
    neutral = {"development": text, "gray": roles["dim"]}
    for band in _BANDS:
        roles[f"world-{band}"] = neutral.get(band) or letters[band]
        roles[f"badge-{band}"] = roles.get(f"die-{band}") or f"{back} on {neutral[band]}"
        tint = colors.get(f"band-{band}")
        roles[f"band-{band}"] = f"{text} on {tint}" if tint else "bold"
    return roles


_MONO: Final = {
    **dict.fromkeys(("title", "key", "accent", "bad", "hover"), "bold"),
    **dict.fromkeys(("lit", "alert"), "bold reverse"),
    **{f"die-{color}": "reverse" for color in DIE_COLORS},
    **{f"ink-{color}": "bold" for color in DIE_COLORS},
    **{f"badge-{band}": "reverse" for band in _BANDS},
    **{f"band-{band}": "bold" for band in _BANDS},
    "cursor": "bold underline",
}


class Theme:
    """A role is a list of these names, of which later ones win.

    For letters: text, dim, frame, accent, title, key, good, bad, warn, credits, vp, bold, strike,
    ink-COLOR, edge-COLOR, world-COLOR and seat-N. For the background: `SURFACES`, bar and cursor.
    For both: lit, alert, die-COLOR, and a card's badge-COLOR and band-COLOR.
    """

    def __init__(self, palette: str, ascii_only: bool, truecolor: bool = True) -> None:
        self.name = palette
        self.ascii = ascii_only
        self.colors: dict[str, str] = {}
        if palette != "mono":
            shades = palette.replace("colorblind", "dark")
            shades += "" if truecolor or palette.endswith("16") else "256"
            self.colors = dict(zip(_SHADE_NAMES, _SHADES[shades].split(), strict=False))
            self.colors |= zip(_INK_NAMES, _INKS[palette].split(), strict=True)
        roles = _colored(self.colors, palette) if self.colors else _MONO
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
