"""From 40×15 up, everything can be done by taps alone, and by plain keys alone."""

from random import Random

import pytest

from rftg_tui.cli import launch, main
from rftg_tui.settings.keys import DEFAULTS
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.scene import Button, Column, Die, Seat
from rftg_tui.ui.screens.lesson import LessonScreen
from rftg_tui.ui.screens.menu import MenuScreen
from rftg_tui.ui.screens.palette import PaletteScreen
from tests.ui.driving import click, press, screen_text, settle, showing, targets
from tests.ui.tables import ROUND, app_at, app_for, crowded_table, table_at
from tests.ui.test_whole_games import game, to_the_end

LEAST = (40, 15)
SIZES = [LEAST, (44, 32), (60, 20), (120, 15)]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("step", ["start", *list(ROUND)[:-1]])
async def test_every_answer_and_the_cursor_are_in_sight_or_a_key_away(step, language):
    app = app_at(table_at(step), language)
    async with app.run_test(size=LEAST) as pilot:
        for size in SIZES:
            await pilot.resize_terminal(*size)
            await settle(pilot)
            prompt = app.screen.prompt
            seen = set(targets(app))
            if isinstance(prompt.across.current, Die):
                assert prompt.across.current in seen, screen_text(app)
            if step == "assign":
                assert len([hit for hit in seen if type(hit) is Column and hit.heading]) == 6
                assert len([hit for hit in seen if type(hit) is Die and hit.zone == "roll"]) == 11
            await press(pilot, "z")
            seen |= set(targets(app))
            assert {Button(n) for n in range(len(prompt.options()) or 1)} <= seen, screen_text(app)


async def test_the_tabs_show_the_rivals_and_ones_own_tiles_and_keep_the_draft():
    table = table_at("assign")
    app = app_at(table)
    async with app.run_test(size=LEAST) as pilot:
        await press(pilot, "right", "3")
        before = screen_text(app)
        await click(pilot, Do("rivals"))
        assert all(name in screen_text(app) for name in table.record.names[1:])
        assert "needs 4" in screen_text(app)
        await click(pilot, Seat(1))
        assert tile_name(words("en"), "comet-zone") in screen_text(app)
        await click(pilot, Do("inspect"))
        assert "Old Earth" in screen_text(app) and "Space Marines" in screen_text(app)
        await click(pilot, Do("table"))
        for size in [(160, 45), (20, 5), LEAST]:
            await pilot.resize_terminal(*size)
            await settle(pilot)
        assert screen_text(app) == before
        await press(pilot, ".")
        assert isinstance(app.screen, PaletteScreen)


async def test_a_whole_game_by_taps():
    save, app = game("human", "normal", "normal")
    rng = Random(2)
    async with app.run_test(size=LEAST) as pilot:

        async def act(screen):
            dice = [hit for hit in targets(app) if type(hit) is Die and screen.prompt.takes(hit)]
            if dice and rng.random() < 0.3 and screen.prompt.LIT != "population":
                await click(pilot, rng.choice(dice))
            buttons = [hit for hit in targets(app) if type(hit) is Button]
            await click(pilot, rng.choice(buttons) if buttons else Do("confirm"))

        await to_the_end(pilot, act)
        assert "wins" in screen_text(app)
    assert save.table.over


@pytest.mark.parametrize("size", SIZES)
async def test_more_than_a_real_game_has_still_fits(size):
    table = crowded_table()
    table.run_bots()
    app = app_at(table)
    async with app.run_test(size=size) as pilot:
        await press(pilot, "v", "i", "down", "escape")
        assert Button(0) in targets(app)


@pytest.mark.parametrize("number", [0, 5, 10])
async def test_a_lesson_is_read_whole_and_then_played(number):
    app = app_for(lambda: LessonScreen(number), "ru")
    async with app.run_test(size=LEAST) as pilot:
        await settle(pilot)
        teacher = app.screen.teacher
        for step in LESSONS[number].steps:
            text = app.t(
                f"tutorial.{LESSONS[number].name}.{step.name}", **dict.fromkeys(DEFAULTS, "")
            )
            assert text.split()[-1] in screen_text(app)
            while teacher.course.step is step and not teacher.finished:
                await press(pilot, *(["h", "enter"] if teacher.asks() else ["enter"]))
    assert teacher.finished


async def test_a_form_is_filled_in_without_ctrl():
    async with showing(MenuScreen, size=LEAST) as pilot:
        await press(pilot, "n", "down", "enter", "down", "enter", "up", "enter")
        assert len(pilot.app.screen.sitting.kinds) == 3


async def test_below_the_least_size_enter_goes_on_with_the_same_game_in_lines():
    save, app = game("human", "normal")
    async with app.run_test(size=(30, 8)) as pilot:
        await settle(pilot)
        assert "line mode" in screen_text(app)
        await press(pilot, "enter")
    assert app.lines_command == ["load", "--", str(save.path)]


def test_the_command_that_the_app_leaves_is_run_in_line_mode(monkeypatch):
    save, _ = game("normal", "normal")
    save.table.run_bots()

    def run(app: RftgApp):
        app.lines_command = ["load", "--", str(save.path)]
        monkeypatch.setattr(launch, "has_terminal", lambda: False)
        return 0

    monkeypatch.setattr(launch, "has_terminal", lambda: True)
    monkeypatch.setattr(launch, "_put_off_collecting", lambda: None)
    monkeypatch.setattr("rftg_tui.ui.lifetime.run_in_terminal", run)
    monkeypatch.setattr("rftg_tui.plain.local.play_plain", lambda sitting, *_: 7 * sitting.over)
    assert main([]) == 7
