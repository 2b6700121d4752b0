"""How a round is told, and the table's motion."""

import pytest

from rftg_core import parse_move
from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import words
from rftg_tui.ui import pacing
from rftg_tui.ui.pacing import motion_between, rest_seconds
from rftg_tui.ui.render.scene import Motion
from rftg_tui.ui.viewer_state import ViewerState
from rftg_tui.ui.widgets import fanfare
from tests.session.sittings import sitting_at
from tests.ui.driving import press, screen_text, settle
from tests.ui.tables import RIVALS, ROUND, VEGA, app_at, scripted, table_at


@pytest.fixture
def frozen(monkeypatch):
    """A motion stays on its first frame."""
    monkeypatch.setattr(pacing, "_FRAME_SECONDS", 3600)
    monkeypatch.setattr(fanfare, "_FRAME_SECONDS", 3600)


def test_a_five_seat_round_is_told_in_under_three_seconds_with_every_kind_of_motion():
    table = Table(Record(list("ABCDE")), ["normal"] * 5, "pace")
    viewer = ViewerState(sitting_at(table, []))
    seconds = {}
    motions = []
    table.run_bots()
    while not viewer.sitting.caught_up:
        before, viewer.telling = viewer.view, False
        viewer.follow(words("en"), paced=True)
        motions.append(motion_between(before, viewer.view))
        if viewer.telling:
            view = viewer.view
            seconds[view.round] = seconds.get(view.round, 0) + rest_seconds(view, "normal")
    assert len(seconds) == table.state.round and max(seconds.values()) <= 3
    assert sum(motion.revealed for motion in motions) == table.state.round
    built = {tile for player in table.state.players for tile in player.influence[3:]}
    assert built <= {tile for motion in motions for tile in motion.built}


@pytest.mark.parametrize("pace", ["normal", "instant"])
async def test_the_roll_tumbles_and_a_key_acts_at_once(pace, frozen):
    table = scripted([VEGA, *RIVALS])
    app = app_at(table, pace=pace)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        table.play(parse_move(ROUND["assign"][0]))
        await settle(pilot)
        assert app.screen.scene().motion == Motion(rolled=pace == "normal")
        await press(pilot, "enter")
        assert table.state.players[0].layout and app.screen.scene().motion == Motion()


@pytest.mark.parametrize("pace", ["normal", "instant"])
async def test_the_win_throws_sparks(pace, frozen):
    app = app_at(table_at("end"), pace=pace)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await settle(pilot)
        assert ("✦ · " in screen_text(app)) == (pace == "normal")
