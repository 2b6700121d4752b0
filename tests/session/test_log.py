import pytest

from rftg_core import bots, parse_move
from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.plain import readout
from rftg_tui.text.catalogue import words
from rftg_tui.ui.render.log import log_rows
from tests.plain.driving import new_table
from tests.session.sittings import sitting_at
from tests.ui.tables import table_at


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
    sitting = sitting_at(table)
    credited = [line.by_bot for line in sitting.log(en) if "selects" in line.text]
    assert credited == [False, True, False, False]
    rows = log_rows(en, sitting.log(en), 200, 0)
    on_screen = ["".join(span.text for span in row) for row in rows]
    for log in (on_screen, readout.log(en, sitting.log(en))):
        assert ["played by a bot" in line for line in log if "selects" in line] == credited


def texts(lines):
    return [line.text for line in lines]


def test_a_resignation_that_follows_a_move_already_told_is_news_once():
    table = new_table("human", "human", "human")
    table.advance()
    watcher = sitting_at(table, [])
    watcher.news(words("en"))
    table.resign(0)
    assert texts(watcher.news(words("en"))) == ["Vega: resigns"]
    assert texts(watcher.log(words("en")))[-1] == "Vega: resigns"
    assert watcher.news(words("en")) == []


async def test_a_move_that_replaces_one_taken_back_is_news():
    table = table_at("explore")
    sitting = sitting_at(table)
    await sitting.answer(sitting.turn, [parse_move("1: stock white")])
    assert "stocks" in texts(sitting.news(words("en")))[-1]
    assert await sitting.undo()
    await sitting.answer(sitting.turn, [parse_move("1: scout white")])
    assert "scouts" in texts(sitting.news(words("en")))[0]


def test_a_rivals_draws_are_told_as_one_and_ones_own_singly():
    table = table_at("place")
    rivals = sitting_at(table, [1]).log(words("en"))
    own = sitting_at(table, [0]).log(words("en"))
    assert [line.body for line in rivals if "draws" in line.body] == ["draws 2 tiles"]
    assert all(line.body.startswith("draws") for line in own[-2:])
