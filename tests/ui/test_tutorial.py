import pytest

from rftg_tui.tutorial.lessons import RULES_LESSONS
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.ui.screens.lesson import LessonScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.menu import MenuScreen
from rftg_tui.ui.screens.tutorial import TutorialScreen
from tests.session.sittings import table_of
from tests.ui.driving import press, screen_text, settle
from tests.ui.tables import app_for

# The keys that each step's text tells the learner to press.
TAUGHT = {
    "activator": "3 enter",
    "dictate": "3 right d 3 enter",
    "stock": "1",
    "scout": "2",
    "place": "2",
    "guess": "left 2 enter",
    "produce": "down enter",
    "trade": "down 1",
    "consume": "2",
    "recruit": "right right space space space enter",
    "reassign": "right 3 right 3 enter",
    "finish": "right 3 enter",
    "sides": "2",
}
MISTAKEN = {"stock": "2", "consume": "1", "trade": "2", "end": "3 enter"}


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_every_lesson_is_passed_as_taught_and_leads_to_a_game_against_easy(language):
    app = app_for(TutorialScreen, language)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter")
        for lesson in RULES_LESSONS:
            for step in lesson.steps:
                await settle(pilot)
                assert app.screen.teacher.course.step is step, screen_text(app)
                await press(pilot, *(TAUGHT[step.name].split() if step.solution else ["enter"]))
        await press(pilot, "enter")
        assert isinstance(app.screen, LocalTableScreen)
        assert table_of(app.screen).seats == ["human", "easy"]


@pytest.mark.parametrize("number", range(len(LESSONS)))
async def test_a_wrong_move_is_explained_and_show_me_passes(number):
    app = app_for(lambda: LessonScreen(number))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        screen = app.screen
        for step in LESSONS[number].steps:
            if step.solution:
                before = len(table_of(screen).record)
                await press(pilot, *MISTAKEN.get(step.name, "enter").split())
                assert app.t(
                    f"tutorial.{LESSONS[number].name}.{step.name}_wrong",
                    toggle="",
                    confirm="",
                    dictate="",
                )[:30] in screen_text(app)
                assert len(table_of(screen).record) == before
                await press(pilot, "h")
            await press(pilot, "enter")
    assert screen.teacher.finished


async def test_the_first_start_offers_it_and_lessons_can_be_skipped():
    app = app_for(MenuScreen)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "New here?" in screen_text(app)
        await press(pilot, "enter", "enter", "s")
        await settle(pilot)
        assert app.screen.teacher.number == 1


async def test_a_finished_lesson_is_remembered_and_a_skipped_one_is_not():
    app = app_for(TutorialScreen)
    app.settings.lessons_done = ["assign"]
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter")
        await settle(pilot)
        assert app.screen.teacher.number == 1
        for keys in ("h", "enter", "enter", "s"):
            await press(pilot, keys)
            await settle(pilot)
    assert app.settings.lessons_done == ["assign", "dictate"]
