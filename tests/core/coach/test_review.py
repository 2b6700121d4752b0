import pickle
from statistics import fmean

import pytest
from msgspec import structs

from rftg_core import FACES, coach, format_move, parse_move, view_for
from rftg_core.bots import LADDER, decide
from rftg_core.coach.calibration import CALIBRATION
from rftg_core.coach.review import review_of
from rftg_core.coach.steps import own_answer, review_steps
from rftg_core.engine import forced_move
from rftg_core.moves import Chance
from rftg_core.record import Record
from tests.core.bots.tables import played
from tests.core.coach.moments import game, in_phase, last_shipment, secretive, seen, thrown_away


def review(record, seat=0):
    return review_of(seat, (step() for step in review_steps(record, seat)))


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
        assert (grade.mark == "best") == (grade.best.moves == grade.played.moves)
    assert found.points_lost == pytest.approx(
        fmean(d.grade.loss for d in found.decisions), abs=1e-4
    )
    assert [start.count for start in found.rounds] == [record.round_start(n) for n in range(1, 5)]
    assert found.account is None
    assert {"deal", "rolls", "rival_rolls", "spare_die"} <= set(found.luck_by_source)


def test_a_review_finds_the_move_that_threw_the_game_away():
    steps = pickle.loads(pickle.dumps(review_steps(thrown_away(), 0)))
    found = review_of(0, (step() for step in steps))
    worst = max(found.decisions, key=lambda decision: decision.grade.loss)
    assert (worst.count, worst.grade.mark) == (5, "blunder")
    assert format_move(worst.grade.best.move) == "1: consume purple gem-world blue"
    assert found.rounds[-1].chances == [0, 1]
    assert found.level is None


def test_a_layout_that_was_replaced_is_no_decision():
    moves = ("1: roll white:ship", "1: assign ship, ship white", "1: assign settle, settle white")
    steps = review_steps(game(*moves, pool=["white"]), 0)
    assert [step().count for step in steps if step.func is own_answer] == [2]


def test_the_account_gives_a_thrown_game_to_whoever_threw_it():
    own, rivals = review(thrown_away()), review(thrown_away(), 1)
    assert sum(structs.astuple(own.account)) == pytest.approx(0)
    assert sum(structs.astuple(rivals.account)) == pytest.approx(1)
    assert rivals.account.rivals == -own.account.own > 0.9
    assert abs(own.account.unexplained) < 0.1
    blunder = max(rivals.turning_points, key=lambda swing: swing.chance)
    assert (blunder.cause, blunder.seat, blunder.count) == ("error", 0, 5)


def test_a_resignation_is_the_resigners_doing():
    whole = played(("normal", "easy"), 3)
    record = Record(whole.start, whole.moves[: whole.round_start(2) + 1])
    record.resign(1)
    record.end_early()
    found = review(record)
    [gift] = [swing for swing in found.swings if swing.cause == "resignation"]
    assert (gift.seat, gift.chance) == (1, pytest.approx(1 - found.rounds[-2].chances[0], abs=0.05))
    assert found.account.luck == found.luck and abs(found.account.unexplained) < 0.1


def test_a_roll_that_ships_every_good_is_luckier_than_one_that_ships_none():
    worlds = ["gem-world", "spice-world", "artist-colony"]
    me = {"pool": ["white"] * 3, "influence": worlds, "goods": {w: ["blue"] for w in worlds}}

    def luck(face):
        moves = [f"1: roll white:{face} white:{face} white:{face}", "2: roll white:produce"]
        moves += [f"1: assign {face}, {face} white white white", "2: assign produce, produce white"]
        record = game(*moves, "table: extra produce", vp=7, rival={"vp": 12}, **me)
        return review(record).luck_by_source["rolls"]

    assert luck("ship") > luck("settle")


def test_the_spare_dies_faces_average_zero():
    moves = ["1: roll white:settle white:ship", "2: roll white:ship", "2: assign ship, ship white"]
    moves += ["1: assign ship, settle white, ship white"]
    me = {"pool": ["white"] * 2, "worlds": ["artist-colony"]}
    lucks = {
        face: review(game(*moves, f"table: extra {face}", **me)).luck_by_source["spare_die"]
        for face in set(FACES["white"])
    }
    assert sum(lucks[face] for face in FACES["white"]) == pytest.approx(0, abs=1e-3)
    assert lucks["settle"] != lucks["ship"]


def test_recalls_and_the_recruit_are_one_decision():
    answer = ("1: recall settlers white", "2: recruit", "1: recruit red")
    record = in_phase(
        "settle", ["white"] * 3, *answer, worlds=["alien-sentinels"], population=["red"]
    )
    [managed] = [one for one in review(record).decisions if one.step == "manage"]
    assert list(map(format_move, managed.grade.played.moves)) == [answer[0], answer[2]]


def test_the_levels_are_in_the_order_of_their_losses_and_each_resembles_itself():
    assert tuple(CALIBRATION.points_lost) == LADDER
    assert list(CALIBRATION.points_lost.values()) == sorted(CALIBRATION.points_lost.values())[::-1]
    found = review(last_shipment("1: trade purple gem-world blue"))
    decision = found.decisions[-1]
    for level, loss in CALIBRATION.points_lost.items():
        alike = decision._replace(grade=decision.grade._replace(loss=loss))
        assert found._replace(decisions=[alike] * 40).level_range == (level, level)
    blunder = decision._replace(grade=decision.grade._replace(loss=2))
    flawless = decision._replace(grade=decision.grade._replace(loss=0))
    uneven = found._replace(decisions=[blunder] * 2 + [flawless] * 10)
    weakest, strongest = map(LADDER.index, uneven.level_range)
    assert weakest < LADDER.index(uneven.level) < strongest


def test_nothing_for_a_seat_changes_with_what_was_hidden_from_it():
    one = secretive("spice-world", "galactic-bankers", "settle")
    other = secretive("alien-sentinels", "backup-planning", "develop")
    layout = parse_move("1: assign ship, ship white")
    assert review(one) == review(other)
    assert coach.hint(seen(one), [layout]) == coach.hint(seen(other), [layout])
    assert coach.phase_chances(seen(one)) == coach.phase_chances(seen(other))
    assert [s.args for s in review_steps(one, 1)] != [s.args for s in review_steps(other, 1)]
