from itertools import islice
from math import fsum
from random import Random

import numpy as np
import pytest

from rftg_core import legal_moves, moves, score
from rftg_core.bots.learned import ExpertBot, HardBot
from rftg_core.bots.search.deliberation import Deliberation, Effort
from rftg_core.bots.search.evaluator import Outlook
from rftg_core.bots.search.guesses import BatchSize
from rftg_core.bots.search.network import shipped_network
from rftg_core.playout import random_decision
from tests.core.bots.tables import decisions, new_record

QUICK = Effort(BatchSize(worlds=1, rolls=2, reveals=4), layouts_a_phase=2, least_batches=2)


def thought(view):
    return Deliberation(shipped_network(), view, Random(1), QUICK)


def views(seats, step):
    return [
        view for view, _ in islice(decisions(new_record(seats), ["normal"] * 5, 3), 0, 130, step)
    ]


class Miser:
    """An evaluator for which only credits count."""

    def encode(self, board, player):
        return bytes([player.credits + len(player.pool)])

    def judge(self, rows, positions):
        points = np.array([float(row[0]) for row in rows])[positions]
        over = np.zeros(len(points), bool)
        return Outlook(points, np.ones(len(points)), np.zeros((*points.shape, 5)), over)


@pytest.mark.parametrize("kind", [HardBot, ExpertBot])
def test_the_search_follows_the_evaluator_that_it_is_given(kind):
    exploring = [v for v in views(2, 1) if v.me.task == "explore" and v.me.credits < 3]
    chosen = [kind(Miser()).choose(view, Random(1)) for view in exploring[:8]]
    assert {type(move) for move in chosen} == {moves.Stock}
    usual = [kind(shipped_network()).choose(view, Random(1)) for view in exploring[:8]]
    assert moves.Scout in map(type, usual)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_moves_figures_are_the_mean_over_its_futures(seats):
    network = shipped_network()
    for view in views(seats, 13):
        for weighed in thought(view).ranked[:2]:
            futures = weighed.futures()
            shares = np.array([future.share for future in futures])
            rows = [network.encode(view, p) for future in futures for p in future.players]
            outlook = network.judge(rows, np.arange(len(rows)).reshape(-1, seats))
            assert fsum(shares) == pytest.approx(1)
            assert [p.seat for p in futures[0].players] == list(range(seats))
            assert outlook.chances()[:, view.seat] @ shares == pytest.approx(weighed.chance)
            assert outlook.leads(view.seat) @ shares == pytest.approx(weighed.lead)
            if isinstance(weighed.move, moves.Assign):
                assert all(weighed.move.selected in future.active for future in futures)


def test_at_two_seats_the_spare_die_brings_each_phase_as_often_as_its_faces_do():
    view = next(view for view in views(2, 1) if view.step == "assign")
    futures = thought(view).ranked[0].futures()
    for phase, faces in {"explore": 2, "develop": 1, "settle": 1, "produce": 1, "ship": 1}.items():
        assert fsum(f.share for f in futures if phase in f.active) >= faces / 6 - 1e-9


def test_weighing_more_moves_changes_no_other_moves_figures():
    for view in views(3, 11):
        also = [
            random_decision(view, view.seat, Random(2)),
            *islice(legal_moves(view, view.seat), 3),
        ]
        one, other = thought(view), thought(view)
        forward = [one.weigh((move,))[:4] for move in also]
        assert forward[::-1] == [other.weigh((move,))[:4] for move in also[::-1]]
        assert [other.weigh(w.line)[:4] for w in one.ranked] == [w[:4] for w in one.ranked]


def test_a_finished_game_is_judged_by_its_score_and_then_by_the_tie_break():
    record = new_record(2)
    for _ in decisions(record, ["normal"] * 2, 1):
        pass
    state, network = record.state, shipped_network()
    first, second = state.players
    if (gap := score(first) - score(second)) > 0:
        second.vp += gap
    else:
        first.vp -= gap
    first.credits, second.credits, second.pool = 2, 1, first.pool
    assert score(first) == score(second)
    outlook = network.judge([network.encode(state, p) for p in state.players], np.array([[0, 1]]))
    assert 0 < outlook.margins(0)[0] < 0.1
