import pickle
from itertools import islice
from math import hypot
from random import Random

import pytest

from rftg_core import PlayerPosition, Position, coach, format_move, parse_move, play, view_for
from rftg_core.coach.advice import loss_of
from rftg_core.coach.chances import win_chances
from rftg_core.coach.findings import PastRound
from rftg_core.coach.options import Options
from rftg_core.moves import Recruit, Trade
from rftg_core.record import Record
from rftg_core.view import WATCHER, imagine
from tests.core.bots.tables import decisions, new_record, played
from tests.core.coach.moments import game, in_phase, last_shipment, saved, seen


def test_a_hint_is_legal_and_ranked_and_following_it_is_never_faulted():
    for view, move in islice(decisions(new_record(2), ["normal"] * 2, 2), 0, 60, 9):
        hint = coach.hint(view, [move])
        figures = [(advice.chance, advice.lead) for advice in hint.best]
        assert len({advice.move for advice in hint.best}) == len(figures) <= 3
        assert figures == sorted(figures, reverse=True)
        assert [advice[:4] for advice in coach.hint(view).best] == [a[:4] for a in hint.best]
        assert hint.own == coach.grade(view, [move])
        assert pickle.loads(pickle.dumps(hint)) == hint
        followed = coach.grade(view, hint.best[0].moves)
        assert (followed.mark, followed.played[:4]) == ("best", hint.best[0][:4])
        for advice in hint.best:
            world = imagine(view, Random(0))
            for advised in advice.moves:
                play(world, advised)


@pytest.mark.parametrize(("vp", "rival_vp"), [(0, 40), (40, 0)])
def test_the_lead_parts_moves_of_equal_chance_and_the_other_is_still_good(vp, rival_vp):
    view = seen(last_shipment(vp=vp, rival_vp=rival_vp))
    hint = coach.hint(view, [parse_move("1: trade purple gem-world blue")])
    consume, trade = hint.best
    assert consume.chance == trade.chance == (vp > 0)
    assert format_move(consume.move) == "1: consume purple gem-world blue"
    assert consume.lead - trade.lead == pytest.approx(3, abs=0.2)
    assert consume.reason.other == hint.own.played.move
    assert (hint.own.mark, hint.own.loss) == ("good", pytest.approx(3, abs=0.2))


def test_a_certain_win_comes_before_a_greater_lead():
    record = saved("winning-move", 171)
    view = view_for(record.state_at(170), 0)
    hint = coach.hint(view, record.moves[170:])
    assert (hint.own.mark, hint.own.played.chance, hint.best[0].chance) == ("best", 1, 1)
    assert all(advice.chance < 1 for advice in hint.best if isinstance(advice.move, Trade))


def test_two_seeds_differ_by_no_more_than_their_errors_and_do_not_fault_each_other():
    view = seen(saved("unsteady-hint"))
    one, other = Options(view, 1), Options(view, 2)
    for option in one.ranked[:3]:
        again = other.of([option.move])
        assert 0 < abs(again.chance - option.chance) < 3 * hypot(option.error, again.error)
    assert loss_of(other.of([one.ranked[0].move]), other.ranked[0]).mark in ("best", "good")


def test_an_omission_that_the_next_scout_can_make_good_is_charged_once():
    record = saved("against-expert")
    first = coach.grade(view_for(record.state_at(158), 0), [record.moves[158]])
    assert first.sound and first.chance_lost < 0.02


def test_recalls_and_the_recruit_are_one_answer():
    me = {"worlds": ["alien-sentinels"], "population": ["red"], "influence": ["gem-world"]}
    view = seen(in_phase("settle", ["white"] * 3, **me))
    answer = [parse_move(f"1: {text}") for text in ("recall settlers white", "recruit red")]
    hint = coach.hint(view, answer)
    assert hint.own.played.moves == tuple(answer)
    assert {len(advice.moves) > 1 for advice in hint.best} == {False, True}
    assert all(isinstance(advice.moves[-1], Recruit) for advice in hint.best)


def test_throwing_the_game_away_is_a_blunder_and_winning_it_is_best():
    view = seen(last_shipment())
    bad = coach.grade(view, [parse_move("1: trade purple gem-world blue")])
    good = coach.grade(view, bad.best.moves)
    assert (bad.mark, good.mark, good.loss) == ("blunder", "best", 0)
    assert bad.chance_lost > 0.6
    assert good.best == good.played


def test_the_order_of_a_stock_and_a_scout_costs_nothing():
    stacks = {"developments": ["galactic-reserves"], "worlds": ["galactic-trendsetters"]}
    view = seen(in_phase("explore", ["white"] * 4, population=["white"] * 3, **stacks))
    assert coach.grade(view, [parse_move("1: stock white")]).loss == 0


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
    assert coach.grade(view, [first]).mark == "best"
    assert coach.grade(view, [first, second]).played.move == second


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


def test_a_phase_is_likelier_once_a_rival_has_kept_selecting_it():
    view = seen(game("1: roll white:ship", pool=["white"], rival={"worlds": ["artist-colony"]}))
    habit = [PastRound(view, ("ship", "produce"))] * 6
    assert coach.phase_chances(view, habit)["produce"] > coach.phase_chances(view)["produce"]


@pytest.mark.parametrize("moves", [[], ["1: assign explore, explore white white"]])
def test_a_leader_who_has_resigned_is_no_rival(moves):
    def table(resigned):
        players = [
            PlayerPosition(name, pool=["white"] * 2, vp=vp)
            for name, vp in {"Vega": 3, "Rigel": 0, "Altair": 20}.items()
        ]
        opening = [f"{seat}: roll white:explore white:explore" for seat in (1, 2, 3)]
        opening += [f"{seat}: assign explore, explore white white" for seat in (2, 3)]
        record = Record(Position(players=players), map(parse_move, opening + moves))
        if resigned:
            record.resign(2)
        return seen(record)

    assert coach.hint(table(resigned=False)).best[0].chance < 0.1
    view = table(resigned=True)
    best, chart = coach.hint(view).best[0], win_chances(view)
    assert chart[0] > 0.5 and chart[2] == 0
    assert best.chance == pytest.approx(chart[0], abs=0.1) and best.lead > 0
