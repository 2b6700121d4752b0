import shutil
from pathlib import Path

import pytest

from rftg_core.tiles import FACTIONS, HOME_WORLDS
from rftg_tui.cli import main
from rftg_tui.record.results import enter_result
from rftg_tui.saves.opening import open_game
from rftg_tui.system.folders import saves_folder
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.new_game import NewGameScreen
from rftg_tui.ui.screens.record import RecordScreen
from rftg_tui.ui.screens.tutorial import TutorialScreen
from tests.session.sittings import table_of
from tests.ui.driving import burst, click_text, press, screen_text, settle, showing

ROOT = Path(__file__).parents[2]


async def test_enter_starts_a_rated_game_against_the_first_level():
    async with showing(NewGameScreen, name="Ann") as pilot:
        assert "rated" in screen_text(pilot.app)
        await press(pilot, "enter")
        table = table_of(pilot.app.screen)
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
        table = table_of(pilot.app.screen)
    assert (table.seats, table.seed) == (["human", "level10", "level1"], "42")
    assert (table.record.names[1], table.options.draw, table.practice) == ("[b]X", "bag", "seed")
    assert {FACTIONS[2][0].id, HOME_WORLDS[-1].id} < set(table.state.players[0].influence)

    async with showing(NewGameScreen) as pilot:
        await press(pilot, "enter")
        again = table_of(pilot.app.screen)
    assert (again.seats, again.record.names) == (table.seats, table.record.names)
    assert (again.options.draw, again.practice) == ("bag", None)


async def test_a_style_stays_through_a_change_of_level_and_is_shown_saved_and_remembered():
    async with showing(NewGameScreen) as pilot:
        await click_text(pilot, "any style")
        await click_text(pilot, "shipper")
        assert "races for the pool" in screen_text(pilot.app)
        await click_text(pilot, "level 1")
        await click_text(pilot, "level 6")
        await press(pilot, "ctrl+s")
        assert "Rigel: level 6, shipper" in screen_text(pilot.app)
    (path,) = saves_folder().glob("*.json")
    assert open_game(str(path)).table.seats == ["human", "level6-shipper"]

    async with showing(NewGameScreen) as pilot:
        assert "shipper" in screen_text(pilot.app)
        await click_text(pilot, "level 6")
        await click_text(pilot, "level 10")
        assert "shipper" not in screen_text(pilot.app)
        await press(pilot, "ctrl+s")
        assert table_of(pilot.app.screen).seats == ["human", "level10"]


async def test_a_level_is_chosen_with_the_mouse_and_stays_chosen_in_the_other_language():
    async with showing(NewGameScreen) as pilot:
        await click_text(pilot, "level 1")
        await click_text(pilot, "level 7")
        await press(pilot, "f2")
        assert "уровень 7" in screen_text(pilot.app) and "level" not in screen_text(pilot.app)
        await click_text(pilot, "Начать игру")
        assert table_of(pilot.app.screen).seats == ["human", "level7"]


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


async def started(screen, *keys, **options):
    async with showing(screen, **options) as pilot:
        await press(pilot, *keys)
        return table_of(pilot.app.screen)


async def test_the_last_table_in_format_1_opens(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/saves/fixtures/last-table-1.json", home / "last-table.json")
    table = await started(NewGameScreen, "enter", name="Ann")
    assert (table.seats, table.options.draw) == (["human", "level4", "hard"], "bag")
    assert list(table.record.names) == ["Ann", "Борис", "Rigel"]


async def test_a_table_from_the_shell_is_remembered_too(monkeypatch):
    monkeypatch.setattr("rftg_tui.cli.play.play_saved", lambda *_: 0)
    assert main(["play", "--human", "Bo", "--bot", "level3", "level5"]) == 0
    assert main(["play", "--bot", "easy", "easy"]) == 0
    table = await started(NewGameScreen, "enter")
    assert (table.seats, table.record.names[0]) == (["human", "level3", "level5"], "Bo")


async def test_a_new_name_in_the_settings_takes_the_place_of_the_old_one():
    assert (await started(RecordScreen, "n")).seats == ["human", "level1"]
    assert (await started(NewGameScreen, "enter", name="Bo")).record.names[0] == "Bo"


async def test_the_game_after_the_tutorial_keeps_the_name_of_the_record():
    finished = open_game(ROOT / "saves/finished.json").table
    finished.seats[0] = "human"
    enter_result(finished)
    table = await started(TutorialScreen, "end", *["up"] * 5, "enter", language="ru")
    assert table.record.names[0] == finished.record.names[0] == "Vega"


async def test_the_form_opens_on_a_summary_of_the_game_that_it_would_start():
    async with showing(NewGameScreen) as pilot:
        text = screen_text(pilot.app)
        assert "Level 1. A beginner" in text and "by a d55 roll, as on the forum" in text
        await press(pilot, "up", "up", "up", "up", "up", "right", "up", "up", "up")
        text = screen_text(pilot.app)
        assert "Level 2. Knows" in text and "Your record suggests level 1" in text
