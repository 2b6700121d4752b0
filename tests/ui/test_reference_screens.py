import pytest

from rftg_core import PlayerPosition, Position, from_position, view_for
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name
from rftg_tui.text.tiles import tile_text
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.render.rows import width_of
from rftg_tui.ui.render.tile_list import described_rows
from rftg_tui.ui.screens.rules import RulesScreen
from rftg_tui.ui.screens.tiles import TilesScreen
from tests.ui.driving import click_text, press, screen_text, settle


async def test_the_rules_open_at_a_topic_scroll_and_follow_the_language():
    app = RftgApp(lambda: RulesScreen("assign"))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "Your dice lie under" in screen_text(app)
        await press(pilot, "right", "right")
        assert "Ruling: Several powers" in screen_text(app)
        await click_text(pilot, "Ship")
        assert "Each shipper takes one good" in screen_text(app)
        await press(pilot, "up", "f2")
        assert "Правила · Производство" in screen_text(app)


async def test_tiles_are_searched_and_filtered():
    app = RftgApp(TilesScreen)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await press(pilot, "/", *"чужих", "escape", "c", "c")
        text = screen_text(app)
        assert "cost: 1" in text and "3 of 137" in text and "Alien Archaeology" in text
        await click_text(pilot, "world: any")
        assert "1 of 137" in screen_text(app)
        await press(pilot, "p", "down")
        assert "No tile matches." in screen_text(app)
        await press(pilot, "x", "end")
        assert "Home world 9" in screen_text(app)


async def test_the_browser_marks_a_rivals_top_tile_but_not_the_one_under_it():
    players = [
        PlayerPosition("Vega", pool=["white"]),
        PlayerPosition("[b]Rigel", pool=["white"], worlds=["spice-world", "information-hub"]),
    ]
    view = view_for(from_position(Position(players=players)), 0)
    app = RftgApp(lambda: TilesScreen(view))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await press(pilot, *["down"] * 7, *["up"] * 5)
        text = screen_text(app)
        assert "In [b]Rigel's construction zone." in text
        marked = {"✗" in line for line in text.splitlines() if "Information Hub" in line}
        assert marked == {False}
        assert "✗ ◐ 2 Spice World" in text


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_narrow_list_has_every_tiles_whole_name_and_text(language):
    t = words(language)
    for tile in SQUARES:
        rows = described_rows(t, tile, 70)
        shown = " ".join(span.text for row in rows for span in row).split()
        assert shown[2:] == f"{tile_name(t, tile)} {tile_text(t, tile)}".split()
        assert max(map(width_of, rows)) <= 70
