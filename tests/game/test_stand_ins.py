import pytest

from rftg_core import bots
from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.plain.news import News
from rftg_tui.text.catalogue import words
from rftg_tui.ui.render.story import Story


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_assignment_is_credited_to_the_stand_in_whoever_assigns_last(order):
    table, en = Table(Record(["Ann", "Bo"]), ["human", "human"], "seed"), words("en")
    table.advance()
    while table.state.round < 3:
        first_assignment = (table.state.round, table.state.step) == (1, "assign")
        seat = next(seat for seat in order if seat in table.state.awaiting)
        table.stand_ins = {1: "easy"} if first_assignment and seat == 1 else {}
        table.play(bots.decide("easy", table.view(seat), 0))
    table.stand_ins = {}
    on_screen = Story(en, table.record, 0, table.stood_in).tail(999, len(table.record))
    for log in ([line.text for line in on_screen], News(table, en)._lines(0, 0, [])):
        selections = ["played by a bot" in line for line in log if "selects" in line]
        assert selections == [False, True, False, False]
