"""The colors of each theme."""

from typing import Final, NamedTuple


class Shades(NamedTuple):
    """The table, its letters, any backgrounds above it, and the tint of each kind of card."""

    back: str
    frame: str
    dim: str
    text: str
    stripe: str = ""
    raised: str = ""
    panel: str = ""
    hover: str = ""
    bands: dict[str, str] = {}


class Palette(NamedTuple):
    """Signals, dice and players."""

    accent: str
    good: str
    bad: str
    warn: str
    white: str
    red: str
    purple: str
    blue: str
    brown: str
    green: str
    yellow: str
    seats: tuple[str, ...]


SHADES: Final = {
    "dark": Shades(
        back="#0e1324",
        stripe="#141b31",
        raised="#192139",
        panel="#1d2643",
        hover="#222d50",
        frame="#36426b",
        dim="#97a1c4",
        text="#e3e7f7",
        bands={
            "development": "#3a4470",
            "gray": "#323849",
            "blue": "#1d4475",
            "brown": "#54402c",
            "green": "#1f5232",
            "yellow": "#5a4d12",
        },
    ),
    "light": Shades(
        back="#fcfcfe",
        stripe="#f4f5fa",
        raised="#f0f2f9",
        panel="#ebeef7",
        hover="#e6eefe",
        frame="#b4bcd4",
        dim="#555e7d",
        text="#1c2238",
        bands={
            "development": "#d3d8ee",
            "gray": "#dedfe4",
            "blue": "#c3dcff",
            "brown": "#ead6bd",
            "green": "#c5ebcb",
            "yellow": "#fbeb9e",
        },
    ),
    "dark256": Shades(
        back="#121212",
        stripe="#1c1c1c",
        raised="#1c1c1c",
        panel="#262626",
        hover="#262626",
        frame="#585858",
        dim="#a8a8a8",
        text="#eeeeee",
        bands={
            "development": "#4e4e4e",
            "gray": "#3a3a3a",
            "blue": "#005f87",
            "brown": "#5f0000",
            "green": "#005f00",
            "yellow": "#5f5f00",
        },
    ),
    "light256": Shades(
        back="#ffffff",
        stripe="#eeeeee",
        raised="#eeeeee",
        panel="#eeeeee",
        hover="#d7ffff",
        frame="#b2b2b2",
        dim="#585858",
        text="#1c1c1c",
        bands={
            "development": "#d7d7ff",
            "gray": "#dadada",
            "blue": "#afd7ff",
            "brown": "#ffd7af",
            "green": "#afffaf",
            "yellow": "#ffff87",
        },
    ),
    # Bright black is unreadable in many palettes, and blue hides what is written on it.
    "dark16": Shades(back="black", frame="bright_black", dim="white", text="white"),
    "light16": Shades(back="bright_white", frame="bright_black", dim="black", text="black"),
}
# These are among the 256 colors that terminals share, so they survive at that depth.
PALETTES: Final = {
    "dark": Palette(
        accent="#5fd7ff",
        good="#87d787",
        bad="#ff8787",
        warn="#ffaf5f",
        white="#eeeeee",
        red="#ff5f5f",
        purple="#af87ff",
        blue="#5fafff",
        brown="#d7875f",
        green="#5fd75f",
        yellow="#ffd700",
        seats=("#87d7ff", "#ff87af", "#5fd7af", "#d7afff", "#ffd787"),
    ),
    "light": Palette(
        accent="#005faf",
        good="#005f00",
        bad="#af0000",
        warn="#875f00",
        white="#d0d0d0",
        red="#d70000",
        purple="#8700af",
        blue="#005fd7",
        brown="#875f00",
        green="#008700",
        yellow="#ffd700",
        seats=("#005faf", "#af005f", "#005f5f", "#5f00af", "#875f00"),
    ),
    "colorblind": Palette(
        accent="#87d7ff",
        good="#87d7ff",
        bad="#ffaf00",
        warn="#ffff87",
        white="#ffffff",
        red="#ff5f00",
        purple="#d787af",
        blue="#0087ff",
        brown="#875f00",
        green="#00d7af",
        yellow="#ffff5f",
        seats=("#5fafff", "#ff8700", "#00d7af", "#d787af", "#ffff87"),
    ),
    "dark16": Palette(
        accent="bright_cyan",
        good="bright_green",
        bad="bright_red",
        warn="bright_yellow",
        white="bright_white",
        red="red",
        purple="magenta",
        blue="bright_blue",
        brown="yellow",
        green="green",
        yellow="bright_yellow",
        seats=("cyan", "bright_red", "green", "bright_magenta", "yellow"),
    ),
    "light16": Palette(
        accent="blue",
        good="green",
        bad="red",
        warn="magenta",
        white="white",
        red="red",
        purple="magenta",
        blue="blue",
        brown="yellow",
        green="green",
        yellow="bright_yellow",
        seats=("blue", "red", "green", "magenta", "black"),
    ),
}
