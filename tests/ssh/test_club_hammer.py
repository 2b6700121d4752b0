import asyncio

from textual import events
from textual.widgets import Static

from rftg_tui.club.host.config import ClubConfig
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.widgets.form import Choice, Field, Form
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


async def test_a_form_may_be_closed_at_any_moment_of_its_opening():
    class Page(BaseScreen):
        def body(self):
            yield Form(lambda: [Field("pace", [Choice([("a", 1), ("b", 2)], 2, print)])])

    for turns in range(0, 30, 2):
        app = RftgApp(BaseScreen)
        async with app.run_test() as pilot:
            await settle(pilot)
            app.push_screen(Page())
            for _ in range(turns):
                await asyncio.sleep(0)
            app.exit()
        assert app.return_code == 0
