import pickle
from itertools import islice
from random import Random

import pytest

from rftg_core import coach, format_move, parse_move, play, view_for
from rftg_core.bots import decide
from rftg_core.coach.chances import win_chances
from rftg_core.view import WATCHER, imagine
from tests.core.bots.tables import decisions, new_record, played
from tests.core.coach.moments import game, in_phase, last_shipment, seen


def test_a_hint_is_legal_ranked_and_led_by_the_experts_move():
    for view, move in islice(decisions(new_record(2), ["normal"] * 2, 2), 0, 60, 9):
        hint = coach.hint(view, move, seed=4)
        moves, chances, *_ = zip(*hint.best, strict=True)
        assert hint.settled or moves[0] == decide("expert", view, 4)
        assert len(set(moves)) == len(moves) <= 3
        assert list(chances) == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] <= 1
        assert hint.own.played.move == move
        assert pickle.loads(pickle.dumps(hint)) == hint
        for advised in moves:
            play(imagine(view, Random(0)), advised)


@pytest.mark.parametrize(("vp", "rival_vp"), [(0, 40), (40, 0)])
def test_a_settled_game_is_advised_by_the_lead(vp, rival_vp):
    view = seen(last_shipment(vp=vp, rival_vp=rival_vp))
    hint = coach.hint(view, parse_move("1: trade purple gem-world blue"))
    consume, trade = hint.best
    assert hint.settled
    assert format_move(consume.move) == "1: consume purple gem-world blue"
    assert consume.lead - trade.lead == pytest.approx(3, abs=0.2)
    assert consume.lead == pytest.approx(vp + 4 - rival_vp, abs=1)
    assert consume.reason.other == hint.own.played.move
    assert hint.own.mark != "blunder"
    assert hint.own.loss == pytest.approx(3, abs=0.2)


def test_throwing_the_game_away_is_a_blunder_and_winning_it_is_best():
    view = seen(last_shipment())
    bad = coach.grade(view, parse_move("1: trade purple gem-world blue"))
    good = coach.grade(view, bad.best.move)
    assert (bad.mark, good.mark, good.loss) == ("blunder", "best", 0)
    assert bad.chance_lost > 0.6
    assert not bad.settled
    assert good.best == good.played


def test_the_order_of_a_stock_and_a_scout_costs_nothing():
    stacks = {"developments": ["galactic-reserves"], "worlds": ["galactic-trendsetters"]}
    view = seen(in_phase("explore", ["white"] * 4, population=["white"] * 3, **stacks))
    assert coach.grade(view, parse_move("1: stock white")).loss == 0


def test_hints_stop_lifting_tiles_in_a_settled_game():
    me = {
        "influence": ["advanced-logistics"],
        "worlds": ["gem-world", "spice-world", "mining-world"],
    }
    record = in_phase("explore", ["white"], "1: stock white", rival={"vp": 23}, **me)
    for _ in range(8):
        if record.state.step == "explore":
            record.play(coach.hint(seen(record)).best[0].move)
    assert record.state.step != "explore"


def test_of_several_moves_the_worst_is_graded():
    me = {"vp": 11, "influence": ["gem-world", "spice-world"]}
    goods = {"gem-world": ["blue"], "spice-world": ["blue"]}
    view = seen(in_phase("ship", ["purple"] * 2, rival={"vp": 19}, goods=goods, **me))
    first = parse_move("1: consume purple gem-world blue")
    second = parse_move("1: trade purple spice-world blue")
    assert coach.grade(view, first).mark == "best"
    assert coach.grade(view, first, second).played.move == second


def test_the_spare_die_gives_every_phase_a_chance_and_a_rival_one_more_phase():
    view = seen(game("1: roll white:ship", pool=["white"], rival={"worlds": ["artist-colony"]}))
    chances = coach.phase_chances(view)
    assert all(0.1 < chance < 1 for chance in chances.values())
    assert 1.3 < sum(chances.values()) < 2.1


def test_chances_add_up_at_every_moment_and_for_every_reader():
    record = played(("easy", "normal"), 3)
    for count in [*range(12), *range(12, len(record), 29), len(record)]:
        for seat in (1, WATCHER):
            chances = win_chances(view_for(record.state_at(count), seat))
            assert sum(chances) == pytest.approx(1, abs=1e-3)
