from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest

from rftg_core import chance_due, moves, new_game, play, view_for
from rftg_core.bots import LADDER, LEVELS, RATINGS, decide, style_of
from rftg_core.bots.hard import HardBot, priced_moves
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import shipped_network
from rftg_core.dice import PHASES
from rftg_core.playout import random_chance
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


class InStyle:
    def __init__(self, style):
        self.style = style

    def choose(self, view, rng):
        return HardBot(shipped_network().in_style(view, view.seat, self.style)).choose(view, rng)


def test_each_style_scores_most_from_its_own_source():
    scores = {}
    for style in ("builder", "settler", "shipper"):
        bots = [InStyle(style), "normal"]
        scores[style] = [breakdown(played(bots, seed).state.players[0]) for seed in range(10)]
    for style, source in {"builder": "developments", "settler": "worlds", "shipper": "vp"}.items():
        totals = {s: sum(getattr(one, source) for one in all_) for s, all_ in scores.items()}
        assert max(totals, key=totals.get) == style, totals


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_weakest_level_errs_often_but_never_absurdly(seed):
    slips = 0
    for view, move in decisions(new_record(2), ["level1"] * 2, seed):
        style = style_of("level1", view, view.seat)
        network = shipped_network().in_style(view, view.seat, style)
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
