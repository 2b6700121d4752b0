"""The app asks before a game stops counting, and leads through the deal of the day."""

import pytest

from rftg_tui.record.results import results
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import OpenedSave
from rftg_tui.ui.screens.daily import BesideScreen
from rftg_tui.ui.screens.local import LocalTableScreen, daily_screen
from rftg_tui.ui.screens.record import RecordScreen
from rftg_tui.ui.screens.saves import SavesScreen
from tests.record.games import rated_game
from tests.session.test_daily import finished, quick_bots  # noqa: F401
from tests.ui.driving import press, screen_text
from tests.ui.test_review_and_practice import finished as done
from tests.ui.test_review_and_practice import showing

ASKED = "Make this game practice?"


def left_game(round=1):
    game = rated_game(round)
    game.stop()
    return game.path


async def test_a_hint_is_asked_about_first_and_then_given():
    path = left_game(3)
    async with showing(lambda: LocalTableScreen(OpenedSave.open(path).resume())) as pilot:
        await press(pilot, "h")
        assert ASKED in screen_text(pilot.app) and "stands" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert open_game(path).is_sealed
        await press(pilot, "h", "down", "enter")
        await done(pilot)
        assert pilot.app.screen.aside.advice and not open_game(path).is_sealed
    assert [result.chances is None for result in results().values()] == [False]


async def test_turning_the_tutor_on_is_asked_about_and_no_keeps_the_game_rated():
    path = left_game(2)
    async with showing(lambda: LocalTableScreen(OpenedSave.open(path).resume())) as pilot:
        pilot.app.settings.tutor = True
        pilot.app.apply_settings()
        await done(pilot)
        assert ASKED in screen_text(pilot.app)
        await press(pilot, "enter", "enter")
        await done(pilot)
        assert open_game(path).is_sealed and ASKED not in screen_text(pilot.app)


@pytest.mark.parametrize("key", ["0", "2", "a", "p"])
async def test_a_replay_asks_before_it_shows_more(key):
    path = left_game()
    async with showing(SavesScreen) as pilot:
        await press(pilot, "p", "end", key)
        assert ASKED in screen_text(pilot.app)
        await press(pilot, "escape")
        assert pilot.app.screen.view.players[1].layout is None and open_game(path).is_sealed


@pytest.mark.parametrize("keys", [("enter", "x", "down", "enter"), ("d", "down", "enter")])
async def test_resigning_and_deleting_are_losses(keys):
    left_game()
    async with showing(SavesScreen) as pilot:
        for key in keys:
            await press(pilot, key)
    assert [result.players[0].resigned for result in results().values()] == [True]


async def test_the_record_lists_an_unfinished_game():
    left_game(2)
    async with showing(RecordScreen) as pilot:
        assert "round 2, against normal" in screen_text(pilot.app)


async def test_after_the_deal_of_the_day_come_its_par_and_the_experts_game():
    finished().stop()
    async with showing(daily_screen) as pilot:
        assert "Par is" in screen_text(pilot.app) and "Streak: 1 day" in screen_text(pilot.app)
        await press(pilot, "e", "]", "]")
        screen = pilot.app.screen
        assert isinstance(screen, BesideScreen) and "▸ Expert" in screen_text(pilot.app)
        await press(pilot, "tab")
        assert "▸ You" in screen_text(pilot.app) and screen.view.round == 3


async def test_a_deal_of_the_day_that_was_continued_from_the_menu_leads_to_its_par():
    sitting = finished()
    async with showing(lambda: LocalTableScreen(sitting)) as pilot:
        await press(pilot, "d")
        assert "Your lead" in screen_text(pilot.app)


async def test_the_smallest_window_shows_the_days_result():
    finished().stop()
    async with showing(daily_screen, size=(40, 15)) as pilot:
        assert "Your lead" in screen_text(pilot.app) and "Streak" in screen_text(pilot.app)
