"""A look, applied to Textual's own widgets."""

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from rftg_tui.render.look import Look, to_ascii


def theme_of(look: Look) -> Theme:
    dark = not look.name.startswith("light")
    ansi = look.name == "mono" or look.name.endswith("16")
    names = ("accent", "warn", "bad", "good", "text", "back", "panel")
    given = (look.colors.get(name, "default") for name in names)
    accent, warn, bad, good, text, back, panel = (f"ansi_{c}" if ansi else c for c in given)
    variables = dict(
        BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"].variables if ansi else {}
    )
    if look.name == "mono":
        variables |= {"input-cursor-text-style": "reverse", "block-cursor-text-style": "reverse"}
    return Theme(
        f"rftg-{look.name}",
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


class LookFilter(LineFilter):
    """Keeps Textual's own widgets to ASCII, or free of color, where the look is."""

    def __init__(self, look: Look) -> None:
        super().__init__(enabled=look.ascii or look.name == "mono")
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self._look
        return [
            Segment(
                to_ascii(text) if look.ascii else text,
                (style or Style()).without_color if look.name == "mono" else style,
                control,
            )
            for text, style, control in segments
        ]
