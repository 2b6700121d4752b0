from contextlib import asynccontextmanager

from rftg_core import parse_move
from rftg_core.view import WATCHER
from rftg_tui.game.study import Study
from rftg_tui.session.practice import Practice
from rftg_tui.ui.screens.practice import PracticeScreen, VerdictScreen
from rftg_tui.ui.screens.replay import ReplayScreen, review_screen
from rftg_tui.ui.screens.review import ReviewScreen
from tests.game.test_study import Broken, lost_game
from tests.session.sittings import replay_of
from tests.ui.driving import press, screen_text, settle
from tests.ui.tables import app_for


async def finished(pilot):
    await settle(pilot)
    await pilot.app.workers.wait_for_complete()
    await settle(pilot)


@asynccontextmanager
async def showing(screen, language="en", size=(80, 24)):
    async with app_for(screen, language).run_test(size=size) as pilot:
        await finished(pilot)
        yield pilot


async def answer(pilot, move):
    await pilot.app.screen.answer([parse_move(f"1: {move} purple gem-world blue")])
    await finished(pilot)


async def test_a_review_opens_on_the_costliest_move_and_goes_there(home):
    study = Study()
    async with showing(lambda: review_screen(replay_of(lost_game(), study), 0)) as pilot:
        text = screen_text(pilot.app)
        for part in (
            "lost a decision",
            "own errors −",
            "Blunder",
            "Consume the good on Gem World:",
        ):
            assert part in text
        await press(pilot, "enter")
        assert (pilot.app.screen.timeline.at, pilot.app.screen.viewer) == (5, 0)
        assert "Consume the good on Gem World:" in screen_text(pilot.app)
    assert study.book.due()
    assert not home.exists()


async def test_a_review_opened_from_a_replay_goes_back_to_it():
    async with showing(lambda: ReplayScreen(replay_of(lost_game())), "ru", (140, 40)) as pilot:
        replay = pilot.app.screen
        await press(pilot, "a")
        await finished(pilot)
        assert "ошибка на ходу 6" in screen_text(pilot.app)
        await press(pilot, "t")
        assert "лишний кубик" in screen_text(pilot.app)
        await press(pilot, "escape", "s", "up", "enter")
        assert (pilot.app.screen, replay.timeline.at) == (replay, 3)


async def test_a_watcher_gets_no_puzzles_and_a_failure_is_told():
    study = Study()
    async with showing(lambda: review_screen(replay_of(lost_game(), study), WATCHER)):
        assert study.book.due() == []
    async with showing(lambda: review_screen(replay_of(lost_game(), Study(Broken())), 0)) as pilot:
        assert "interrupted" in screen_text(pilot.app)


async def test_a_mistake_is_retried_until_it_is_solved():
    async with showing(lambda: review_screen(replay_of(lost_game()), 0)) as pilot:
        await press(pilot, "r")
        await finished(pilot)
        assert "Puzzle 1 of 1." in screen_text(pilot.app)
        await answer(pilot, "trade")
        assert "try once more" in screen_text(pilot.app)
        await answer(pilot, "trade")
        assert isinstance(pilot.app.screen, VerdictScreen)
        assert "Consume the good on Gem World:" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "once more" in screen_text(pilot.app)
        await answer(pilot, "consume")
        await press(pilot, "enter")
        assert "Solved 1 of 1, 0 at the first try." in screen_text(pilot.app)
        assert "solved on a retry" in screen_text(pilot.app)
        await press(pilot, "escape")
        assert isinstance(pilot.app.screen, ReviewScreen)


async def test_practice_has_puzzles_from_the_first_start():
    async with showing(lambda: PracticeScreen(Practice(Study()))) as pilot:
        assert "Puzzle 1 of 10. Find the best move (" in screen_text(pilot.app)
