import re

import pytest
from rich.cells import cell_len
from rich.color import ColorSystem

from rftg_core.dice import COLORS
from rftg_core.powers import WORLD_COLORS
from rftg_tui.system.terminal import Terminal, terminal_from
from rftg_tui.text.catalogue import LANGUAGES, areas, messages, words
from rftg_tui.text.names import die_letter
from rftg_tui.text.signs import SHAPES
from rftg_tui.ui.render.theme import theme_for, to_ascii
from tests.ui.driving import press, screen_text, settle
from tests.ui.tables import RIVALS, ROUND, VEGA, app_at, scripted, table_at

DEPTHS = {"standard": ColorSystem.STANDARD, "256": ColorSystem.EIGHT_BIT}


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("theme", ["dark", "light", "colorblind"])
def test_colors_stay_apart_at_every_depth(theme, depth):
    theme = theme_for(theme, "auto", Terminal(depth))
    dice = {theme.style(f"die-{c}").bgcolor.downgrade(DEPTHS[depth]).number for c in COLORS}
    worlds = {theme.style(f"world-{c}").color.downgrade(DEPTHS[depth]).number for c in WORLD_COLORS}
    assert (len(dice), len(worlds)) == (7, 5)


def test_letters_and_shapes_tell_colors_apart_without_color():
    assert len({to_ascii(shape) for shape in SHAPES.values()}) == 6
    for language in LANGUAGES:
        assert len({die_letter(words(language), color) for color in COLORS}) == 7


def test_every_english_message_has_an_ascii_form():
    for area in areas("en"):
        for key, message in messages("en", area).items():
            assert re.sub("[А-яЁё]", "", to_ascii(message)).isascii(), key


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"TERM": "xterm", "LANG": "C"}, Terminal("standard", False, False)),
        ({"TERM": "tmux-256color", "LANG": "ru_RU.utf8"}, Terminal("256", False, True)),
        (
            {"COLORTERM": "truecolor", "NO_COLOR": "1", "LC_ALL": "C", "LANG": "C.UTF-8"},
            Terminal("truecolor", True, False),
        ),
        ({"TERM": "xterm", "NO_COLOR": "", "LC_CTYPE": "UTF-8"}, Terminal("standard", False, True)),
    ],
)
def test_the_terminal_is_read_from_the_environment(environment, expected):
    assert terminal_from(environment) == expected


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_a_plain_terminal_gets_ascii_and_no_color(size):
    app = app_at(table_at("assign"), terminal=Terminal("256", no_color=True, unicode=False))
    async with app.run_test(size=size) as pilot:
        for keys in ([], ["?"], ["escape", "t"], ["escape", "o"], ["escape", "ctrl+p"]):
            await press(pilot, *keys)
            await settle(pilot)
            assert screen_text(app).isascii()
            for strip in app.screen._compositor.render_strips():
                colors = [
                    c for s in strip if s.style for c in (s.style.color, s.style.bgcolor) if c
                ]
                assert all(color.is_default for color in colors)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_names_stay_text_and_keep_the_columns_straight(size):
    names = ["銀河の皇帝" * 6, "[red]x[/]", "\x1b[2J\x07", "e\u0301🚀\ue000"]
    players = [{**p, "name": name} for p, name in zip([VEGA, *RIVALS], [*names, "Z"], strict=True)]
    app = app_at(scripted(players, *ROUND["assign"], *ROUND["explore"]))
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        text = screen_text(app)
        lines = [strip.text for strip in app.screen._compositor.render_strips()]
    assert "[red]" in text and "\x1b" not in text
    assert {cell_len(line) for line in lines} == {size[0]}
