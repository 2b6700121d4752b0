"""Nothing that a sitting gives depends on what is hidden from its seat."""

import pytest

from rftg_core import chance_move, play
from rftg_core.bots.normal import suggested_layouts
from rftg_core.moves import Assign, Draw, Place, RollDice
from rftg_core.record import Record
from rftg_core.tiles import SQUARES, TILES
from rftg_core.view import view_for
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import words
from tests.session.sittings import sitting_at

NAMES = ["Ann", "Bo", "Cy"]


def other_secrets(record, index):
    """Moves that a rival of seat 0 might have made from `index` on, and it could not tell apart."""
    move = record.moves[index]
    before = record.state_at(index)
    if move.seat < 1:
        return None
    if isinstance(move, RollDice | Draw):
        other = chance_move(before, move.seat, "another seed")
    elif isinstance(move, Assign) and record.state_at(index + 1).step == "assign":
        other = suggested_layouts(view_for(before, move.seat))[-1]
    else:
        return None
    placed = record.moves[index + 1]
    if isinstance(move, Draw) and isinstance(placed, Place) and not placed.top:
        side = SQUARES[placed.tile].side
        if before.players[move.seat].stack(side):
            play(before, other)
            sides = TILES[before.players[move.seat].hand[-1]]
            return [other, Place(move.seat, next(one.id for one in sides if one.side == side))]
    return [other]


def all_that_is_given(moves, seed, seats):
    table = Table(Record(NAMES), ["human"] * 3, seed)
    sitting = sitting_at(table, seats)
    for move in moves:
        table.record.play(move)
    table.changed()
    en = words("en")
    return sitting.step(), sitting.look(), sitting.standings, sitting.log(en), sitting.news(en)


@pytest.mark.parametrize("seats", [[0], []])
def test_no_view_model_log_or_news_changes_with_what_is_hidden(seats):
    table = Table(Record(NAMES), ["easy"] * 3, "secrets")
    table.run_bots()
    record = table.record
    varied = set()
    for index in range(record.round_start(7)):
        others = other_secrets(record, index)
        real = record.moves[index : index + len(others or ())]
        if others and others != real:
            varied.add(type(others[-1]))
            given = all_that_is_given(record.moves[:index] + real, "one", seats)
            assert given == all_that_is_given(record.moves[:index] + others, "two", seats)
    assert varied == {RollDice, Assign, Draw, Place}
