from collections import Counter
from itertools import islice, pairwise, product
from random import Random
from statistics import mean

import pytest

from rftg_core import (
    PlayerPosition,
    Position,
    chance_due,
    moves,
    new_game,
    parse_move,
    play,
    view_for,
)
from rftg_core.bots import (
    LADDER,
    LEVELS,
    RATINGS,
    STYLES,
    chosen_style,
    decide,
    plain_level,
    style_of,
    with_style,
)
from rftg_core.bots.search.judge import Judge, priced_moves
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import ladder_network
from rftg_core.dice import PHASES
from rftg_core.playout import random_chance
from rftg_core.record import Record
from rftg_core.scoring import breakdown
from rftg_core.view import WATCHER
from tests.core.bots.tables import decisions, new_record, played


def dealt(seed):
    state, rng = new_game(["A", "B"]), Random(seed)
    while due := chance_due(state):
        play(state, random_chance(state, due[0], rng))
    return state


def test_every_level_is_rated_and_each_rung_should_win_58_to_75_percent():
    assert set(RATINGS) == set(LEVELS)
    assert tuple(f"level{number}" for number in range(1, 11)) == LADDER
    for lower, upper in pairwise(LADDER):
        assert 0.58 <= 1 / (1 + 10 ** ((RATINGS[lower] - RATINGS[upper]) / 400)) <= 0.75


def test_the_top_level_is_the_expert_and_has_no_style():
    for view, _ in islice(decisions(new_record(2), ["normal"] * 2, 1), 0, 30, 5):
        assert decide("level10", view, 3) == decide("expert", view, 3)
        assert style_of("level10", view, 0) is style_of("hard", view, 0) is None


def test_a_higher_rung_beats_a_lower_one():
    assert sum(played(("level7", "level2"), seed).state.winners == (0,) for seed in range(8)) >= 6


def test_a_style_lasts_all_game_and_everyone_can_name_it():
    record = new_record(3)
    styles = {
        tuple(style_of("level4", board, seat) for seat in range(3))
        for view, _ in decisions(record, ["normal"] * 3, 2)
        for board in (view, record.state, view_for(record.state, WATCHER))
    }
    assert len(styles) == 1


def test_styles_differ_from_game_to_game_and_lean_with_the_faction():
    seen = Counter()
    for state in map(dealt, range(600)):
        seen[state.players[0].influence[0], style_of("level4", state, 0)] += 1
    assert len(seen) == 9 * 3
    assert seen["consumer-markets", "shipper"] > 1.5 * seen["biological-adaptation", "shipper"]


def test_each_level_below_the_top_comes_in_every_style_at_its_own_rating():
    state = dealt(1)
    for level, style in product(LADDER[:-1], STYLES):
        styled = with_style(level, style)
        assert styled == f"{level}-{style}"
        assert plain_level(styled) == with_style(styled, None) == level
        assert chosen_style(styled) == style_of(styled, state, 0) == style
        assert RATINGS[styled] == RATINGS[level]
    for level in ("level10", "expert", "normal"):
        assert with_style(level, "shipper") == level
        assert chosen_style(level) is None


def test_a_plain_level_plays_as_the_style_that_it_drew():
    for view, _ in islice(decisions(new_record(3), ["normal"] * 3, 1), 0, 60, 5):
        styled = with_style("level6", style_of("level6", view, view.seat))
        assert decide("level6", view, 3) == decide(styled, view, 3)


def test_each_style_shows_in_its_score_against_a_builder():
    def scores(level):
        games = [played((level, "level6-builder"), seed) for seed in range(6)]
        return [[breakdown(game.state.players[seat]) for game in games] for seat in (0, 1)]

    shippers, _ = scores("level6-shipper")
    assert mean(score.vp for score in shippers) >= 10
    settlers, builders = scores("level6-settler")
    assert mean(score.worlds for score in settlers) > 1.5 * mean(s.worlds for s in builders)
    assert mean(score.developments for score in builders) > mean(s.developments for s in settlers)


@pytest.mark.parametrize("level", ["level4-shipper", "level6-shipper", "level9-shipper"])
def test_a_shipper_that_is_ahead_races_for_the_pool(level):
    worlds = ["gem-world", "spice-world", "galactic-resort"]
    shipper = PlayerPosition(
        pool=["blue", "blue", "purple", "white", "white"],
        vp=18,
        developments=["executive-power"],
        influence=worlds,
        goods=dict.fromkeys(worlds, ("blue",)),
    )
    builder = PlayerPosition(pool=["white"] * 6, influence=["galactic-bankers", "new-economy"])
    for seed in range(3):
        roll = "1: roll white:develop white:develop purple:ship blue:ship blue:produce"
        record = Record(Position(round=8, players=[shipper, builder]), [parse_move(roll)])
        for view, _ in decisions(record, [level, "normal"], seed):
            assert view.round == 8
        assert record.state.winners == (0,)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_weakest_level_errs_often_but_never_absurdly(seed):
    slips = 0
    for view, move in decisions(new_record(2), ["level1"] * 2, seed):
        network = ladder_network().in_style(view, view.seat, style_of("level1", view, view.seat))
        judge = Judge(network, view, view.me, NARROW)
        if isinstance(move, moves.Assign):
            # Selecting a phase that can do nothing for it.
            useless = not judge.useful_dice(move.selected)
            assert not useless or judge.gains(())[PHASES.index(move.selected)][0] > 0
            continue
        best = max(priced_moves(judge), key=lambda pair: pair[0])[1]
        slips += move != best
        if isinstance(move, moves.Scout):
            assert set(move.abandon) <= set(getattr(best, "abandon", ()))
        if isinstance(move, moves.Recall | moves.Remove):
            assert move == best
    assert slips > 5
