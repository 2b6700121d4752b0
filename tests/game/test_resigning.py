from random import Random

import pytest

from rftg_core import bots
from rftg_core.coach.chances import win_chances
from rftg_core.coach.steps import own_answer, review_steps
from rftg_core.errors import IllegalMove
from rftg_core.record import Record
from rftg_core.scoring import own_score, ranks, score
from rftg_core.view import WATCHER
from rftg_tui.game.table import Table
from rftg_tui.game.timeline import branch
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode


def new_table(*seats, seed="1"):
    table = Table(Record(["Ann", "Bo", "Cy", "Di"][: len(seats)]), seats, seed)
    table.advance()
    return table


def play(table, until=lambda table: False, strong=None):
    """Everyone plays at random, except for one seat."""
    while not (table.over or until(table)):
        seat = table.state.deciding[0]
        level = "normal" if seat == strong else "random"
        table.play(bots.decide(level, table.view(seat), len(table.record)))


def in_round(number):
    return lambda table: table.state.round == number


def test_what_the_bot_scores_after_a_resignation_counts_for_nothing():
    table = new_table("human", "human", "human")
    play(table, in_round(3))
    then = score(table.state.players[0])
    table.resign(0)
    assert (table.bot_at(0), win_chances(table.view(1))[0]) == ("normal", 0)
    play(table, strong=0)
    assert score(table.state.players[0]) == max(map(score, table.state.players))
    assert (ranks(table.state)[0], own_score(table.state.players[0])) == (3, then)
    assert table.events(WATCHER)[-1].winners == table.state.winners != (0,)
    assert {scores[0] for scores in table.record.scores_by_round()[2:]} == {then}
    answers = [step.args for step in review_steps(table.record, 0) if step.func is own_answer]
    graded = [count for _, count, _, _ in answers]
    assert max(graded) < table.record.resignations[0].move <= min(table.stood_in)


@pytest.mark.parametrize(("order", "places"), [((0, 2), [3, 1, 2]), ((2, 0), [2, 1, 3])])
def test_a_later_resignation_ranks_higher_and_the_last_player_wins_at_once(order, places):
    table = new_table("human", "human", "human")
    for seat in order:
        assert not table.over
        table.resign(seat)
    assert (table.over, table.state.winners, ranks(table.state)) == (True, (1,), places)
    with pytest.raises(IllegalMove):
        table.resign(1)


def test_bots_do_not_play_on_by_themselves_but_do_with_a_person():
    table = new_table("human", "human", "easy", "easy")
    table.resign(0)
    assert not table.over
    table.resign(1)
    assert (table.over, table.bot_turn(), ranks(table.state)[:2]) == (True, None, [4, 3])


def test_those_who_forfeit_together_share_a_place_and_do_not_win():
    table = new_table("human", "human")
    table.resign(0, 1, forfeited=True)
    assert (table.over, table.state.winners, ranks(table.state)) == (True, (), [2, 2])


def test_undo_does_not_go_back_past_a_resignation_even_after_loading():
    table = new_table("human", "human", "human")
    table.play(bots.decide("easy", table.view(0), 0))
    assert table.can_undo(0)
    table.resign(2)
    assert not table.can_undo(0)
    assert decode(encode(table)).table.undo(0) is None


@pytest.mark.parametrize("seed", range(12))
def test_a_game_with_resignations_at_any_moves_reopens_replays_and_branches(seed):
    rng = Random(seed)
    table = new_table("human", "human", "human", seed=str(seed))
    seen = {}
    for seat in rng.sample(range(3), 2):
        moves = len(table.record) + rng.randrange(70)
        play(table, lambda table, moves=moves: len(table.record) >= moves)
        table.resign(seat, forfeited=rng.random() < 0.3)
        seen[len(table.record)] = table.state.copy()
    opened = decode(encode(table))
    assert (opened.table.state, opened.warnings) == (table.state, [])
    assert {count: opened.table.record.state_at(count) for count in seen} == seen
    assert len(table.record.scores_by_round()) == table.state.round
    again = branch(table, len(table.record) - 1, 0)
    assert not again.over
    assert not any(map(again.bot_at, range(3)))
    table.rewind(table.record.resignations[0].move - 1)
    assert not (table.over or any(player.resigned for player in table.state.players))
