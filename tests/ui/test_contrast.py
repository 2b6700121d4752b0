"""Text keeps a contrast of 4.5:1, as WCAG 2 measures it, wherever a theme's colors are its own."""

from itertools import product

import pytest

from rftg_tui.system.terminal import Terminal
from rftg_tui.ui.render.theme import DIE_COLORS, SEATS, SURFACES, theme_for

BANDS = ("development", "gray", "blue", "brown", "green", "yellow")
LETTERS = (
    *("text", "dim", "accent", "title", "key", "good", "bad", "warn", "credits", "vp", *SEATS),
    *(f"ink-{color}" for color in DIE_COLORS),
    *(f"world-{band}" for band in BANDS),
)
SOLID = (
    *("lit", "alert", *(f"die-{color}" for color in DIE_COLORS)),
    *(f"{part}-{band}" for part in ("badge", "band") for band in BANDS),
)


def luminance(color):
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in color.get_truecolor().normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(style):
    darker, lighter = sorted(map(luminance, (style.color, style.bgcolor)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("name", ["dark", "light", "colorblind"])
def test_every_role_is_readable_on_every_surface(name, depth):
    theme = theme_for(name, "auto", Terminal(depth))
    roles = [*map(" ".join, product(SURFACES, LETTERS)), *SOLID]
    ratios = {role: round(contrast(theme.style(role)), 2) for role in roles}
    assert {role: ratio for role, ratio in ratios.items() if ratio < 4.5} == {}


def test_the_monochrome_theme_leaves_the_terminals_own_colors():
    theme = theme_for("mono", "auto", Terminal("truecolor"))
    for role in (*LETTERS, *SOLID, *SURFACES):
        assert theme.style(role).color is theme.style(role).bgcolor is None
