from textual import events
from textual.widgets import Static

from rftg_tui.club.config import ClubConfig
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.base import BaseScreen
from tests.ssh.hammer import LIMITS, hammer, unexpected
from tests.ui.driving import settle


async def test_random_input_from_several_people_breaks_nothing(serve, errors):
    server = await serve(config=ClubConfig(limits=LIMITS))
    assert await hammer(server, seed=1, pokes=150) > 20_000
    errors[:] = unexpected(errors)


async def test_a_click_on_a_widget_that_has_just_been_removed_is_ignored():
    class Page(BaseScreen):
        def body(self):
            yield Static("going")

    app = RftgApp(Page)
    async with app.run_test() as pilot:
        await settle(pilot)
        with app.batch_update():
            await app.screen.query_one(Static).remove()
            await app.on_event(events.MouseDown(None, 1, 1, 0, 0, 1, False, False, False, 1, 1))
        assert app.is_running
