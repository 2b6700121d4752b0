import pickle
from itertools import islice
from random import Random

import pytest

from rftg_core import format_move, parse_move, play, view_for
from rftg_core.bots import decide
from rftg_core.coach.advice import advise, chances_by_round, review, win_chances
from rftg_core.position import PlayerPosition, Position
from rftg_core.record import Record
from rftg_core.view import WATCHER, imagine
from tests.core.bots.tables import decisions, new_record, played


@pytest.fixture(scope="module")
def game():
    return played(("easy", "normal"), 3)


def test_advice_is_legal_ranked_and_led_by_the_experts_move():
    for view, _ in islice(decisions(new_record(2), ["normal"] * 2, 2), 0, 90, 5):
        advice = advise(view, 3, seed=4)
        moves, chances = zip(*advice, strict=True)
        assert moves[0] == decide("expert", view, 4)
        assert len(set(moves)) == len(moves) <= 3
        assert list(chances) == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1
        for move in moves:
            play(imagine(view, Random(0)), move)


def test_chances_add_up_at_every_moment_and_for_every_reader(game):
    for count in [*range(25), *range(25, len(game), 9), len(game)]:
        state = game.state_at(count)
        for board in (state, view_for(state, 1), view_for(state, WATCHER)):
            assert sum(win_chances(board)) == pytest.approx(1)


def test_a_long_lead_is_a_good_chance():
    dice = ["white"] * 5
    leader = PlayerPosition(pool=dice, vp=15, influence=["galactic-federation", "old-earth"])
    state = Record(Position(players=[PlayerPosition(pool=dice), leader])).state
    assert win_chances(state)[1] > 0.9


def test_the_chart_has_each_round_and_ends_on_the_result(game):
    *rounds, result = chances_by_round(game, 0)
    assert [entry.round for entry in rounds] == list(range(1, game.state.round + 1))
    assert all(entry.index == game.round_start(entry.round) for entry in rounds)
    assert result.chances == [float(seat in game.state.winners) for seat in range(2)]
    assert chances_by_round(new_record(2), 0) == []


def test_a_review_points_at_moves_of_the_seat_and_offers_legal_ones(game):
    found = review(game, 0, count=4)
    assert len(found.mistakes) == 4
    losses = [mistake.loss for mistake in found.mistakes]
    assert losses == sorted(losses, reverse=True)
    for mistake in found.mistakes:
        assert game.entries[mistake.index].move == mistake.played != mistake.better
        assert mistake.played.seat == 0
        play(game.state_at(mistake.index), mistake.better)
    assert pickle.loads(pickle.dumps(found)) == found
    assert review(game, WATCHER).mistakes == []


def test_a_review_finds_the_move_that_threw_the_game_away():
    me = PlayerPosition(
        pool=["purple"], vp=11, influence=["gem-world"], goods={"gem-world": ["blue"]}
    )
    moves = [
        *("1: roll purple:ship", "2: roll white:ship"),
        *("1: assign explore, explore purple", "1: assign ship, ship purple"),
        *("2: assign ship, ship white", "table: extra ship", "1: trade purple gem-world blue"),
    ]
    start = Position(players=[me, PlayerPosition(pool=["white"], vp=14)])
    (mistake,) = review(Record(start, map(parse_move, moves)), 0).mistakes
    assert (mistake.index, format_move(mistake.better)) == (6, "1: consume purple gem-world blue")
    assert mistake.loss > 0.8
