import pickle
from itertools import product
from statistics import fmean

import pytest

from rftg_core import FACES, coach, format_move, parse_move, view_for
from rftg_core.bots import LADDER, decide
from rftg_core.coach import luck
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.review import PlayedMove, review_of, review_steps
from rftg_core.engine import forced_move
from rftg_core.moves import Chance
from rftg_core.record import Record
from tests.core.bots.tables import played
from tests.core.coach.moments import game, in_phase, last_shipment, secretive, seen, thrown_away


def review(record, seat=0):
    return review_of(seat, map(coach.run_step, review_steps(record, seat)))


def test_every_unforced_decision_is_graded_and_suggestions_are_marked():
    whole = played(("normal", "easy"), 3)
    record = Record(whole.start, whole.moves[: whole.round_start(4)])
    found = review(record)
    unforced = [
        count
        for count, move in enumerate(record.moves)
        if move.seat == 0
        and not isinstance(move, Chance)
        and not forced_move(record.state_at(count), 0)
    ]
    assert [decision.count for decision in found.decisions] == unforced
    for count, _, _, grade, suggested in found.decisions:
        assert grade.played.move == record.moves[count]
        assert suggested == (
            grade.played.move == decide("normal", view_for(record.state_at(count), 0), 0)
        )
        assert (grade.loss == 0) == (grade.best.move == grade.played.move)
    assert found.points_lost == pytest.approx(
        fmean(d.grade.loss for d in found.decisions), abs=1e-4
    )
    assert [start.count for start in found.rounds] == [record.round_start(n) for n in range(1, 5)]
    assert {"deal", "rolls", "rival_rolls", "spare_die"} <= set(found.luck_by_source)


def test_a_review_finds_the_move_that_threw_the_game_away():
    steps = pickle.loads(pickle.dumps(review_steps(thrown_away(), 0)))
    found = review_of(0, map(coach.run_step, steps))
    worst = max(found.decisions, key=lambda decision: decision.grade.loss)
    assert (worst.count, worst.grade.mark) == (5, "blunder")
    assert format_move(worst.grade.best.move) == "1: consume purple gem-world blue"
    assert found.rounds[-1].chances == [0, 1]
    assert found.level is None


def test_a_layout_that_was_replaced_is_no_decision():
    moves = ("1: roll white:ship", "1: assign ship, ship white", "1: assign settle, settle white")
    steps = review_steps(game(*moves, pool=["white"]), 0)
    assert [step.count for step in steps if isinstance(step, PlayedMove)] == [2]


def test_the_roll_that_ships_every_good_is_lucky_and_all_rolls_average_zero():
    worlds = ["gem-world", "spice-world", "artist-colony"]
    me = {"pool": ["white"] * 3, "influence": worlds, "goods": {w: ["blue"] for w in worlds}}
    view = seen(game(vp=8, rival={"vp": 16}, **me))
    rolls = [tuple(sorted(roll)) for roll in product(FACES["white"], repeat=3)]
    lucks = {r: luck.roll_luck(view, 0, tuple(("white", face) for face in r)) for r in set(rolls)}
    every = [lucks[roll] for roll in rolls]
    assert lucks["ship", "ship", "ship"] > 0 > lucks["settle", "settle", "settle"]
    assert abs(fmean(every)) < (max(every) - min(every)) / 4


def test_the_spare_dies_faces_average_zero():
    rolls = ("1: roll white:settle white:ship", "2: roll white:ship", "2: assign ship, ship white")
    layout = "1: assign ship, settle white, ship white"
    view = seen(game(*rolls, layout, pool=["white"] * 2, worlds=["artist-colony"]))
    lucks = [luck.spare_die_luck(view, face) for face in FACES["white"]]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert luck.spare_die_luck(view, "settle") != luck.spare_die_luck(view, "ship")


def test_draws_are_lucky_and_unlucky_and_average_about_zero():
    view = seen(in_phase("explore", ["white"], "1: scout white", population=["white"] * 4))
    lucks = [luck.draw_luck(view, number) for number in view.unseen_tiles()]
    assert min(lucks) < 0 < max(lucks)
    assert abs(fmean(lucks)) < (max(lucks) - min(lucks)) / 6


def test_the_levels_are_in_the_order_of_their_losses_and_each_resembles_itself():
    assert tuple(CALIBRATION.points_lost) == LADDER
    assert list(CALIBRATION.points_lost.values()) == sorted(CALIBRATION.points_lost.values())[::-1]
    found = review(last_shipment("1: trade purple gem-world blue"))
    decision = found.decisions[-1]
    for level, loss in CALIBRATION.points_lost.items():
        alike = decision._replace(grade=decision.grade._replace(loss=loss))
        assert found._replace(decisions=[alike] * 40).level == level


def test_nothing_for_a_seat_changes_with_what_was_hidden_from_it():
    one = secretive("spice-world", "galactic-bankers", "settle")
    other = secretive("alien-sentinels", "backup-planning", "develop")
    layout = parse_move("1: assign ship, ship white")
    assert review(one) == review(other)
    assert coach.hint(seen(one), layout) == coach.hint(seen(other), layout)
    assert coach.phase_chances(seen(one)) == coach.phase_chances(seen(other))
    assert review_steps(one, 1) != review_steps(other, 1)
