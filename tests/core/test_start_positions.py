import pytest

from rftg_core import (
    InvalidPosition,
    PlayerPosition,
    Position,
    from_position,
    new_game,
    to_position,
)

RIVAL = PlayerPosition(pool=["white"], influence=["old-earth"])


def test_a_position_comes_back_as_it_went_in():
    own = PlayerPosition(
        "Vega",
        credits=3,
        vp=4,
        pool=["white", "red"],
        settlers=["white"],
        developments=["space-marines"],
        worlds=["comet-zone", "spice-world"],
        influence=["gem-world"],
        goods={"gem-world": ["blue"]},
    )
    position = Position(round=5, players=[own, RIVAL])
    state = from_position(position)
    assert to_position(state) == position
    assert (state.in_bag, state.vp_pool, state.awaiting) == (51, 20, [0, 1])


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"pool": []}, "empty_pool"),
        ({"pool": ["red"] * 61}, "too_many_dice"),
        ({"credits": 11}, "credits_range"),
        ({"vp": -1}, "negative_vp"),
        ({"influence": ["atlantis"]}, "unknown_tile"),
        ({"influence": ["old-earth"]}, "tile_twice"),
        ({"influence": ["gem-world"], "worlds": ["gem-world"]}, "tile_twice"),
        ({"developments": ["gem-world"]}, "wrong_stack"),
        ({"goods": {"gem-world": ["blue"]}}, "misplaced_goods"),
    ],
)
def test_an_impossible_position_is_refused_with_its_place(fields, code):
    own = PlayerPosition(**{"pool": ["white"], **fields})
    with pytest.raises(InvalidPosition) as refusal:
        from_position(Position(players=[RIVAL, own]))
    assert refusal.value.code == code
    assert refusal.value.facts["place"].startswith("players[1]")


@pytest.mark.parametrize("count", [0, 1, 6])
def test_a_game_has_two_to_five_players(count):
    with pytest.raises(InvalidPosition, match="player_count"):
        new_game(["Vega"] * count)
