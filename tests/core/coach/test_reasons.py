"""Each kind of statement in a reason, checked by playing the two moves through the engine."""

from itertools import islice
from random import Random

import pytest

from rftg_core import FACES, SQUARES, coach, events, parse_move, play, score
from rftg_core.coach.advice import raw_search
from rftg_core.coach.move_facts import distance
from rftg_core.coach.reasons import compare
from rftg_core.engine import forced_move
from rftg_core.view import imagine
from rftg_tui.text.catalogue import words
from rftg_tui.text.coaching import why
from tests.core.bots.tables import decisions, new_record
from tests.core.coach.moments import game, in_phase, last_shipment, seen
from tests.core.coach.playouts import measured, played_out


def reason_for(record, better, worse):
    """Why one move would be better than another, whatever the coach itself prefers."""
    view, moves = seen(record), [parse_move(f"1: {text}") for text in (better, worse)]
    options = {option.move: option for option in raw_search(view, moves)}
    return view, compare(view, *(options[move] for move in moves), points=1.0)


def told(reason, kind):
    return next(fact for fact in (*reason.gains, *reason.costs) if fact.kind == kind)


def english(reason):
    return why(words("en"), reason, ["Vega", "Rigel"])


def test_what_is_called_exact_in_whole_games_is_what_the_engine_gives():
    kinds = set()
    for seed, levels in enumerate([("easy", "normal"), ("normal", "easy", "easy")]):
        for view, move in islice(decisions(new_record(len(levels)), levels, seed), 4, 150):
            if view.step in ("setup", "assign") or view.seat or forced_move(view, 0):
                continue
            reason = coach.grade(view, move).reason
            # Only after the last shipper or explorer is there no later choice to change things.
            if len(view.me.ship + view.me.explore + view.me.extras) > 1 or not reason.other:
                continue
            for fact, value, other in measured(view, reason, rounds=1):
                if fact.exact:
                    kinds.add(fact.kind)
                    assert (fact.value, fact.other) == (value, other), reason
    assert {"dice", "tiles"} <= kinds


def test_credits_lost_to_the_cap_are_the_engines():
    me = {"credits": 9, "influence": ["gem-world"], "goods": {"gem-world": ["blue"]}}
    view, reason = reason_for(
        in_phase("ship", ["white"], **me),
        "consume white gem-world blue",
        "trade white gem-world blue",
    )
    paid = play(imagine(view, Random(0)), reason.other)
    assert [e.lost for e in paid if isinstance(e, events.GotCredits)] == [2]
    assert "you earn 2 more VP and save $2 from being lost to the cap of 10" in english(reason)


def test_the_last_round_is_told_in_points_and_in_who_wins():
    view, reason = reason_for(
        last_shipment(), "consume purple gem-world blue", "trade purple gem-world blue"
    )
    assert [(f.kind, a, b) for f, a, b in measured(view, reason, rounds=1)] == [
        ("ends_ahead", 1, 0),
        ("points", 3, 0),
    ]
    assert "ends now with you ahead rises from 0% to 100%, and you score 3 more" in english(reason)


def test_a_tile_that_a_selection_finishes_is_finished_whatever_the_rival_does():
    moves = ("settle, settle white white", "ship, settle white, ship white")
    record = game("1: roll white:settle white:ship", pool=["white"] * 2, worlds=["gem-world"])
    view, reason = reason_for(record, *(f"assign {move}" for move in moves))
    assert "you finish Gem World this round" in english(reason)
    for seed in range(5):
        assert "gem-world" in played_out(view, reason.move, seed)[0].players[0].influence
        assert "gem-world" not in played_out(view, reason.other, seed)[0].players[0].influence


def test_a_phase_said_to_happen_without_you_does_so_about_that_often():
    rival = {"pool": ["red"] * 4, "worlds": ["rebel-warrior-race"], "settlers": ["red"] * 2}
    roll = "1: roll white:explore white:settle white:settle"
    record = game(roll, pool=["white"] * 3, worlds=["gem-world"], rival=rival)
    moves = ("explore, explore white, settle white white", "settle, settle white white white")
    view, reason = reason_for(record, *(f"assign {move}" for move in moves))
    rounds = [played_out(view, reason.move, seed, coached=False) for seed in range(40)]
    settled = [state for state, happened in rounds if events.StepBegan("settle") in happened]
    assert (reason.premise.phase, reason.premise.tile) == ("settle", "gem-world")
    assert reason.premise.value == coach.phase_chances(view)["settle"]
    assert len(settled) / len(rounds) == pytest.approx(reason.premise.value, abs=0.3)
    assert english(reason).startswith("Settle, which finishes Gem World, happens without you")


def test_what_a_selection_hands_a_rival_is_what_the_rival_gets():
    rival = {"developments": ["galactic-federation"], "developers": ["white"] * 6}
    rival |= {"pool": ["blue"], "influence": ["gem-world"]}
    record = game("1: roll white:ship", pool=["white"], rival=rival)
    view, reason = reason_for(record, "assign ship, ship white", "assign develop, develop white")
    [(fact, value, other)] = [m for m in measured(view, reason, 30, coached=False) if m[0].seat]
    assert fact.value < fact.other
    scale = max(1, other)
    assert (fact.value, fact.other) == pytest.approx((value, other), abs=0.35 * scale)


def test_an_abandoned_tile_was_as_many_dice_away_as_the_engine_asks():
    me = {"developments": ["galactic-reserves", "backup-planning"], "developers": ["white"]}
    record = in_phase("explore", ["white"], **me)
    view, reason = reason_for(record, "scout white abandon galactic-reserves", "scout white")
    assert "get to Backup Planning without spending 5 dice" in english(reason)
    for dice, task in ((4, "manage"), (5, "build")):
        assert seen(in_phase("develop", ["white"] * dice, **me)).me.task == task
    assert distance(view.me, "backup-planning") == 6


def test_a_worlds_gift_and_points_are_what_building_it_gives():
    record = in_phase("explore", ["white"], "1: scout white", "1: draw 7")
    _, reason = reason_for(record, "place gem-world", "place conscription")
    building = in_phase("settle", ["white"] * 2, worlds=["gem-world"])
    before = len(building.state.players[0].all_dice())
    building.play(parse_move("1: build white white"))
    after, gift = building.state.players[0], told(reason, "gift")
    assert len(after.all_dice()) - before == gift.value
    assert gift.color in after.all_dice()
    assert (score(after), told(reason, "distance").other) == (2, SQUARES["conscription"].cost)


def test_a_die_suits_a_phase_on_the_faces_that_it_has():
    record = in_phase("settle", ["white"], population=["red", "blue"], worlds=["alien-sentinels"])
    _, reason = reason_for(record, "recruit red", "recruit blue")
    fact = reason.gains[0]
    faces = [sum(f in (fact.phase, "wild") for f in FACES[color]) for color in ("red", "blue")]
    assert [fact.kind, fact.value, fact.other] == ["faces", *faces]
