import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from rftg_core import (
    PlayerPosition,
    Position,
    explain_layout,
    format_move,
    parse_move,
    play,
    view_for,
)
from rftg_core.bots import PLAIN_LEVELS, decide
from rftg_core.record import Record
from rftg_core.view import imagine
from tests.core.bots.tables import decisions, new_record, odd_position, played

THINKING = ("normal", "hard", "expert")


def after(first, second, *moves):
    players = [PlayerPosition(**first), PlayerPosition(**second)]
    return Record(Position(round=9, players=players), map(parse_move, moves)).state


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_levels_finish_a_game_at_any_table(seats):
    assert played(("hard", "easy", "normal", "random", "hard")[:seats], seats).state.winners


@pytest.mark.parametrize(
    ("level", "positions"),
    [("easy", 30), ("normal", 40), ("hard", 15), ("level1", 8), ("expert", 3)],
)
def test_every_move_is_legal_in_positions_that_play_never_reaches(level, positions):
    for seed in range(positions):
        record = Record(odd_position(Random(seed)))
        for view, _ in decisions(record, [level] * 5, seed):
            assert len(record) < 2000
            if view.round > 1:
                break
        assert record.state.round > 1 or record.state.winners


@pytest.mark.parametrize("level", [*PLAIN_LEVELS, "level9-shipper"])
def test_a_decision_follows_from_the_view_and_the_seed_and_changes_neither(level):
    for view, _ in islice(decisions(new_record(3), ["normal"] * 3, 5), 0, 60, 7):
        before = repr(view)
        twin = imagine(view, Random(1))
        move = decide(level, view, 8)
        assert repr(view) == before
        assert decide(level, view, 8) == move
        assert play(twin, move) is not None


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "wins"),
    [("normal", "random", 20, 19), ("normal", "easy", 30, 20), ("hard", "normal", 30, 18)],
)
def test_the_stronger_level_wins_most_games(stronger, weaker, games, wins):
    won = sum(played((stronger, weaker), seed).state.winners == (0,) for seed in range(games))
    assert won >= wins


@pytest.mark.parametrize("level", THINKING)
def test_a_bot_uses_its_powers_to_finish_a_big_tile_in_the_last_round(level):
    me = {
        "pool": ["white"] * 6,
        "credits": 8,
        "developments": ["galactic-federation"],
        "worlds": ["gem-world"],
        "influence": ["nanotechnology", "galactic-influence"],
    }
    faces = ["develop", "develop", "produce", "ship", "ship", "produce"]
    roll = " ".join(f"white:{face}" for face in faces)
    state = after(me, {"pool": ["white"], "vp": 24}, f"1: roll {roll}")
    layout = decide(level, view_for(state, 0), 1)
    assert format_move(layout) == "1: assign develop, develop" + " white" * 6
    assert len(explain_layout(state, layout)) == 4


@pytest.mark.parametrize("level", THINKING)
def test_a_bot_takes_the_vp_that_win_the_game(level):
    me = {
        "pool": ["purple"],
        "population": ["white"] * 5,
        "vp": 11,
        "influence": ["gem-world"],
        "goods": {"gem-world": ["blue"]},
    }
    moves = "1: roll purple:ship", "2: roll white:ship", "1: assign ship, ship purple"
    more = "2: assign ship, ship white", "table: extra ship"
    state = after(me, {"pool": ["white"], "vp": 13, "influence": ["old-earth"]}, *moves, *more)
    assert format_move(decide(level, view_for(state, 0), 1)) == "1: consume purple gem-world blue"


def test_normal_recalls_when_two_half_built_tiles_hold_all_its_dice():
    me = {
        "pool": ["white"],
        "developments": ["new-economy"],
        "developers": ["white"] * 2,
        "worlds": ["deserted-alien-library"],
        "settlers": ["white"] * 3,
    }
    moves = "1: roll white:ship", "2: roll white:ship", "1: assign ship, ship white"
    state = after(
        me, {"pool": ["white"]}, *moves, "2: assign ship, ship white", "table: extra ship"
    )
    assert format_move(decide("normal", view_for(state, 0), 1)) == "1: recall developers white"


@pytest.mark.parametrize("level", ["easy", *THINKING])
def test_bots_with_full_purses_and_one_free_die_still_end_the_game(level):
    def hoarder(top, world):
        return PlayerPosition(
            pool=["white"],
            credits=10,
            worlds=[top],
            settlers=["white"] * 4,
            influence=[world],
            goods={world: ["white"]},
        )

    players = [
        hoarder("lost-alien-battle-fleet", "damaged-alien-factory"),
        hoarder("deserted-alien-library", "plague-world"),
    ]
    record = Record(Position(round=9, players=players))
    for view, _ in decisions(record, [level] * 2, 1):
        assert view.round < 50
    assert record.state.winners


def test_normal_can_replace_a_layout_and_refuses_a_seat_with_nothing_to_decide():
    lone = {"pool": ["white"]}
    state = after(lone, lone, "1: roll white:ship", "1: assign ship, ship white")
    assert format_move(decide("normal", view_for(state, 0), 1)).startswith("1: assign explore")
    with pytest.raises(ValueError, match="no decision"):
        decide("normal", view_for(state, 1), 1)


def test_the_levels_without_a_network_load_no_numpy():
    code = (
        "import sys; from rftg_core.bots import make_bot;"
        "[make_bot(level) for level in ('random', 'easy', 'normal')];"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
