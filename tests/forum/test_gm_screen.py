import pytest
from textual import events
from textual.widgets import TextArea

from rftg_tui.settings.preferences import Settings
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.gm import GmScreen
from tests.ui.driving import click_text, press, screen_text, settle


def app_for(game, language="en"):
    return RftgApp(lambda: GmScreen(game.path), Settings(pace="instant"), language)


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await settle(pilot)


async def test_a_post_is_pasted_entered_copied_and_undone(game, layout):
    game.worked_turn().others_assign()
    app, before = app_for(game), game.path.read_bytes()
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "Awaiting: Vega (roll)" in screen_text(app)
        await click_text(pilot, "1 Vega")
        await paste(pilot, layout.replace("\n", "\r"))
        await press(pilot, "ctrl+s")
        assert "Round 5: the reveal" in screen_text(app)
        assert (game.first.task, app.screen.query_one(TextArea).text) == ("remove", "")

        await press(pilot, "ctrl+f", "ctrl+y")
        assert app.clipboard.startswith("[b]Round 5: the reveal[/b]\nActive: Develop, Settle")

        await press(pilot, "ctrl+z", "enter")
        await settle(pilot)
        assert game.path.read_bytes() == before


async def test_a_refused_post_stays_in_the_box_as_harmless_text(game):
    app = app_for(game.worked_turn(14))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await paste(pilot, "hello \x1b[31m\n1: найм 5Б")
        await press(pilot, "ctrl+s")
        assert "Line 1: hello ?[31m" in screen_text(app)
        assert app.screen.query_one(TextArea).text == "hello ?[31m\n1: найм 5Б"
        await press(pilot, "escape")
        assert "has not been entered" in screen_text(app)
        await press(pilot, "escape", "ctrl+o", "ctrl+s")
        assert game.table.state.round == 6


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_every_seat_and_view_shows_in_russian_and_follows_the_file(game, size):
    app = app_for(game.worked_turn(13), "ru")
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        assert all(name in screen_text(app) for name in game.table.record.names)
        await press(pilot, "tab", "ctrl+l")
        assert "Лично, Vega" in screen_text(app)
        game.worked_turn(14)
        app.screen.reload()
        await press(pilot, "ctrl+n", "ctrl+b")
        assert "Раунд 5: итоги" in screen_text(app)
        assert "…" not in screen_text(app)
