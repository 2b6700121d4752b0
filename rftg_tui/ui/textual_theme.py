"""A theme, applied to Textual's own widgets through the variables of the stylesheet."""

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES
from textual.theme import Theme as TextualTheme

from rftg_tui.ui.render.theme import Theme, to_ascii

_ANSI_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_ARROWS = str.maketrans("▼▲", "v^")


def _css(color: RichColor | None) -> str:
    if color is None or color.is_default:
        return "ansi_default"
    if color.type == ColorType.STANDARD and color.number is not None:
        bright, number = divmod(color.number, 8)
        return f"ansi_{'bright_' if bright else ''}{_ANSI_NAMES[number]}"
    return color.get_truecolor().hex


def _text_style(style: Style) -> str:
    flags = {"bold": style.bold, "underline": style.underline, "reverse": style.reverse}
    return " ".join(name for name, is_set in flags.items() if is_set) or "none"


def textual_theme(theme: Theme) -> TextualTheme:
    def ink(role: str) -> str:
        return _css(theme.style(role).color)

    def paper(role: str) -> str:
        return _css(theme.style(role).bgcolor)

    dark = not theme.name.startswith("light")
    ansi = paper("").startswith("ansi")
    # Where the cursor has no color of its own, it has to be a line.
    flat = paper("hover") == paper("stripe")
    variables = {
        **(BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"].variables if ansi else {}),
        "surface": paper("stripe"),
        "panel": paper("bar"),
        "dim": ink("dim"),
        "frame": ink("frame"),
        "cursor": paper("hover"),
        "cursor-style": "bold underline" if flat else "bold",
        "resting-cursor-style": "bold" if flat else "none",
        "field-style": "underline" if paper("bar") == paper("stripe") else "none",
        "lit-ink": ink("lit"),
        "lit": paper("lit"),
        "lit-style": _text_style(theme.style("lit")),
        "veil": "transparent" if ansi else f"{paper('')} 40%",
        "scrollbar": ink("dim"),
        "scrollbar-hover": ink("accent"),
        "scrollbar-active": ink("accent"),
        **dict.fromkeys(
            (f"scrollbar-background{state}" for state in ("", "-hover", "-active")), paper("bar")
        ),
        "input-cursor-background": paper("lit"),
        "input-cursor-foreground": ink("lit"),
        "input-cursor-text-style": "reverse" if theme.name == "mono" else "none",
    }
    return TextualTheme(
        f"rftg-{theme.name}",
        primary=ink("accent"),
        secondary=ink("accent"),
        accent=ink("accent"),
        warning=ink("warn"),
        error=ink("bad"),
        success=ink("good"),
        foreground=ink(""),
        background=paper(""),
        dark=dark,
        ansi=ansi,
        variables=variables,
    )


class ThemeFilter(LineFilter):
    """Keeps Textual's own widgets to ASCII, or free of color, where the theme is."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(enabled=theme.ascii or theme.name == "mono")
        self._theme = theme

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        theme = self._theme
        return [
            Segment(
                to_ascii(text.translate(_ARROWS)) if theme.ascii else text,
                (style or Style()).without_color if theme.name == "mono" else style,
                control,
            )
            for text, style, control in segments
        ]
