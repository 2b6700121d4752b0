from random import Random

import pytest

from rftg_core import PlayerPosition, Position, forced_move, from_position, parse_move, view_for
from rftg_core.record import Record
from rftg_core.view import imagine


def test_a_hidden_tile_is_imagined_as_any_tile_that_the_seat_has_not_seen():
    rival = PlayerPosition(pool=["white"], worlds=["gem-world", "plague-world"])
    view = view_for(from_position(Position(players=[PlayerPosition(pool=["white"]), rival])), 0)
    guesses = {imagine(view, Random(seed)).players[1].worlds for seed in range(600)}
    assert {top for top, _ in guesses} == {"gem-world"}
    assert len(guesses) == len(view.unseen_tiles()) == 54


@pytest.mark.parametrize(
    ("dice", "worlds", "forced"),
    [
        (["white", "white"], ["gem-world", "plague-world"], True),
        (["white"], ["gem-world", "plague-world"], False),
        (["white", "blue"], ["gem-world", "plague-world"], False),
        (["white", "blue"], ["gem-world"], False),
    ],
)
def test_producing_is_forced_only_when_every_way_ends_alike(dice, worlds, forced):
    players = [PlayerPosition(pool=dice, influence=worlds), PlayerPosition(pool=["white"])]
    played = [
        "1: roll " + " ".join(f"{color}:produce" for color in dice),
        "2: roll white:produce",
        "1: assign produce, produce " + " ".join(dice),
        "2: assign produce, produce white",
        "table: extra produce",
    ]
    state = Record(Position(players=players), map(parse_move, played)).state
    assert state.players[0].task == "produce"
    assert (forced_move(state, 0) is not None) == forced
