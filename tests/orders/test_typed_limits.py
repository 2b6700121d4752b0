from itertools import product

import pytest

from rftg_core import format_move
from rftg_core.dice import COLORS
from rftg_core.tiles import FACES
from rftg_tui.orders.typed import typed_moves
from rftg_tui.text.catalogue import Problem, words
from tests.plain.driving import exploring, rolled


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1W " * 333, "at most 100 words"),
        ("$" * 1000, "at most 100 words"),
        (" ".join(map("".join, product("qzxjvkw", repeat=2))), "40 of them different"),
        ("stock white; " * 31, "At most 30 orders"),
        ("produce 60 60 60", "180 is not a number of dice"),
    ],
)
def test_a_line_that_no_move_needs_is_refused_before_it_costs_much(line, said):
    with pytest.raises(Problem) as refusal:
        typed_moves(line, exploring().view(0))
    assert said in refusal.value.describe(words("en"))


def test_a_roll_of_45_dice_is_within_the_limits():
    dice = [f"{color}:{face}" for color in COLORS for face in FACES[color]] + ["red:wild"] * 3
    table = rolled(" ".join(dice))
    roll = table.record.moves[0]
    table.rewind(0)
    assert typed_moves(format_move(roll), table.view(0)) == [roll]
