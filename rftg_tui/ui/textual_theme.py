"""A look, applied to Textual's own widgets."""

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES
from textual.theme import Theme as TextualTheme

from rftg_tui.ui.render.theme import Theme, to_ascii


def textual_theme(theme: Theme) -> TextualTheme:
    dark = not theme.name.startswith("light")
    ansi = theme.name == "mono" or theme.name.endswith("16")
    names = ("accent", "warn", "bad", "good", "text", "back", "panel")
    given = (theme.colors.get(name, "default") for name in names)
    accent, warn, bad, good, text, back, panel = (f"ansi_{c}" if ansi else c for c in given)
    variables = dict(
        BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"].variables if ansi else {}
    )
    if theme.name == "mono":
        variables |= {"input-cursor-text-style": "reverse", "block-cursor-text-style": "reverse"}
    return TextualTheme(
        f"rftg-{theme.name}",
        primary=accent,
        secondary=accent,
        accent=accent,
        warning=warn,
        error=bad,
        success=good,
        foreground=text,
        background=back,
        surface=back if ansi else panel,
        panel=back if ansi else panel,
        dark=dark,
        ansi=ansi,
        variables=variables,
    )


class ThemeFilter(LineFilter):
    """Keeps Textual's own widgets to ASCII, or free of color, where the look is."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(enabled=theme.ascii or theme.name == "mono")
        self._theme = theme

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        theme = self._theme
        return [
            Segment(
                to_ascii(text) if theme.ascii else text,
                (style or Style()).without_color if theme.name == "mono" else style,
                control,
            )
            for text, style, control in segments
        ]
