"""The screens around the table, in every theme."""

import re
import shutil
from pathlib import Path

import pytest

from rftg_tui.record.results import enter_result
from rftg_tui.saves.opening import open_game
from rftg_tui.session.table_view import standings_of
from rftg_tui.system.folders import saves_folder
from rftg_tui.system.terminal import Terminal
from rftg_tui.text.catalogue import words
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.standings import standings_rows
from rftg_tui.ui.screens.end import EndScreen
from rftg_tui.ui.screens.menu import MenuScreen
from tests.ui.driving import press, screen_text, settle, showing
from tests.ui.snapshot import assert_snapshot
from tests.ui.test_contrast import contrast

FINISHED = Path(__file__).parents[2] / "saves" / "finished.json"
TOUR = [
    *(["n"], ["down", "down", "down", "enter"], ["escape", "escape", "w"], ["escape", "s"]),
    *(["r"], ["escape", "escape", "t"], ["escape", "r"], ["escape", "o"], ["ctrl+p"]),
]


def ending():
    table = open_game(FINISHED).table
    table.seats[1:] = ["level4", "level10"]
    return EndScreen(standings_of(table), list)


async def tour(check, **options):
    """Check the app at each of its screens in turn."""
    saves_folder().mkdir(parents=True)
    shutil.copy(FINISHED, saves_folder())
    table = open_game(FINISHED).table
    table.seed = "1" * 32
    enter_result(table)
    async with showing(MenuScreen, size=(120, 36), **options) as pilot:
        check(pilot.app)
        for keys in TOUR:
            await press(pilot, *keys)
            check(pilot.app)
        pilot.app.push_screen(ending())
        pilot.app.tell("A warning", "warning")
        await settle(pilot)
        check(pilot.app)


def segments(app):
    """Those of the screen on top. A dialog dims the rest on purpose."""
    strips = app.screen._compositor.render_strips()
    for box in app.screen.query("#dialog"):
        x, y, right, bottom = box.region.corners
        strips = [strip.crop(x, right) for strip in strips[y:bottom]]
    return [segment for strip in strips for segment in strip]


@pytest.mark.parametrize("theme", ["dark", "light", "colorblind"])
async def test_every_word_has_enough_contrast(theme):
    def check(app):
        for text, style, _ in segments(app):
            if re.search(r"\w", text):
                assert contrast(style) >= 4.5, (app.screen, text, style)

    await tour(check, theme=theme)


async def test_a_plain_terminal_gets_ascii_no_color_and_a_cursor_that_shows():
    def check(app):
        assert screen_text(app).isascii(), screen_text(app)
        styles = [segment.style for segment in segments(app) if segment.style]
        colors = [color for style in styles for color in (style.color, style.bgcolor) if color]
        assert all(color.is_default for color in colors), app.screen
        assert any(style.reverse or style.underline for style in styles), app.screen

    await tour(check, terminal=Terminal("standard", no_color=True, unicode=False))


async def test_sixteen_colors_are_the_terminals_own():
    def check(app):
        for text, style, _ in segments(app):
            colors = [color for color in (style.color, style.bgcolor) if color] if style else []
            assert all(color.is_system_defined for color in colors), (app.screen, text, style)

    await tour(check, terminal=Terminal("standard"))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(("name", "keys"), [("menu", ""), ("settings", "o"), ("rules", "r")])
async def test_snapshots(name, keys, language):
    async with showing(MenuScreen, language) as pilot:
        await press(pilot, *keys)
        assert "…" not in screen_text(pilot.app)
        assert_snapshot(f"{name}-{language}", pilot.app)


async def test_the_end_names_the_style_of_each_bot_that_has_one():
    async with showing(ending) as pilot:
        text = screen_text(pilot.app)
    assert re.search("level 4, (builder|settler|shipper)", text) and re.search("level 10 ", text)


def test_a_narrow_chart_keeps_the_names_whole():
    names = ["Vega", "Rigel", "Sirius", "Altair", "Deneb"]
    bands, lines = (chart([[1] * 5, [2] * 5], names, 38, height) for height in (8, 20))
    assert [row[0].text for row in bands[:5]] == names
    assert "".join(span.text for span in lines[-1]).split() == names


async def test_an_empty_record_describes_the_ladder_on_a_small_screen():
    async with showing(MenuScreen) as pilot:
        await press(pilot, "w")
        assert re.search("level 9 +Makes no slips", screen_text(pilot.app))


def test_the_standings_shorten_their_headings_before_a_name():
    table = open_game(FINISHED).table
    table.state.players[0].name = "Константин Великий"
    rows = standings_rows(words("ru"), table.state, 76, ["", "уровень 4, строитель", ""])
    assert "Константин Великий" in "".join(span.text for span in rows[1])
