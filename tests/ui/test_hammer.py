from random import Random

import pytest

from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.ui.widgets.canvas import Canvas
from tests.ui.driving import press, screen_text
from tests.ui.hammer import STARTS, hammer
from tests.ui.tables import app_at


@pytest.mark.parametrize("start", STARTS)
async def test_random_input_breaks_nothing_and_loses_no_move(start):
    assert await hammer(start, seed=1, pokes=80) > 5


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_redrawing_only_what_changed_leaves_nothing_stale(size):
    table = Table(Record(["A", "B", "C"]), ["human", "easy", "random"], "4")
    app, rng = app_at(table), Random(2)
    async with app.run_test(size=size) as pilot:
        for _ in range(150):
            table.run_bots()
            await press(pilot, rng.choice([*["enter"] * 4, "right", "down", "space", *"2ivu"]))
            shown = screen_text(app)
            for canvas in app.screen.query(Canvas):
                canvas.redraw()
            assert screen_text(app) == shown
