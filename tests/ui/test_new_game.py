import pytest

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.new_game import NewGameScreen
from tests.ui.driving import burst, click_text, press, screen_text, settle, showing


async def test_enter_starts_a_rated_game_against_the_first_level():
    async with showing(NewGameScreen, name="Ann") as pilot:
        assert "rated" in screen_text(pilot.app)
        await press(pilot, "enter")
        table = pilot.app.screen.table
    assert (table.seats, table.record.names[0], table.practice) == (
        ["human", "level1"],
        "Ann",
        None,
    )


async def test_the_form_sets_up_the_table_and_remembers_all_but_the_seed_and_the_start():
    async with showing(NewGameScreen) as pilot:
        await burst(pilot, "down", "right", "down", "down", "left", "left", "tab", *"[b]X")
        await burst(pilot, "down", "down", "right")
        assert all(part in screen_text(pilot.app) for part in ("on the forum", "the boxed game"))
        await burst(pilot, "down", "right", "right", "down", "left", "down", *"42")
        assert "practice: own seed" in screen_text(pilot.app)
        await press(pilot, "ctrl+s")
        table = pilot.app.screen.table
    assert (table.seats, table.seed) == (["human", "level10", "level1"], "42")
    assert (table.record.names[1], table.options.draw, table.practice) == ("[b]X", "bag", "seed")
    assert {FACTIONS[2][0].id, HOME_WORLDS[-1].id} < set(table.state.players[0].influence)

    async with showing(NewGameScreen) as pilot:
        await press(pilot, "enter")
        again = pilot.app.screen.table
    assert (again.seats, again.record.names) == (table.seats, table.record.names)
    assert (again.options.draw, again.practice) == ("bag", None)


async def test_a_level_is_chosen_with_the_mouse_and_stays_chosen_in_the_other_language():
    async with showing(NewGameScreen) as pilot:
        await click_text(pilot, "level 1")
        await click_text(pilot, "level 7")
        await press(pilot, "f2")
        assert "уровень 7" in screen_text(pilot.app) and "level" not in screen_text(pilot.app)
        await click_text(pilot, "Начать игру")
        assert pilot.app.screen.table.seats == ["human", "level7"]


async def test_two_seats_of_one_name_are_refused_and_the_form_stays():
    async with showing(NewGameScreen) as pilot:
        await burst(pilot, "down", "down", "tab", "A", "down", "tab", "a")
        await press(pilot, "ctrl+s")
        await settle(pilot)
        assert "Two seats are named" in screen_text(pilot.app)
        assert isinstance(pilot.app.screen, NewGameScreen)


@pytest.mark.parametrize("stored", ["{", '{"format": 1, "seats": [["wizard", ""], ["human", ""]]}'])
async def test_a_damaged_memory_of_the_last_table_is_passed_over(home, stored):
    home.mkdir()
    (home / "last-table.json").write_text(stored)
    async with showing(NewGameScreen) as pilot:
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, LocalTableScreen)
