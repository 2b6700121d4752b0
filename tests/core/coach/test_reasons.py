"""Each kind of statement in a reason, checked by playing the two moves through the engine."""

from itertools import islice
from random import Random
from statistics import fmean

import pytest
from msgspec import structs

from rftg_core import FACES, SQUARES, coach, events, parse_move, play, score, view_for
from rftg_core.coach import round_facts
from rftg_core.coach.findings import Fact
from rftg_core.coach.move_facts import distance, move_facts
from rftg_core.coach.options import Options
from rftg_core.coach.reasons import compare
from rftg_core.dice import PHASES
from rftg_core.engine import forced_move
from rftg_core.view import imagine
from rftg_tui.text.catalogue import words
from rftg_tui.text.coaching import why
from rftg_tui.text.facts import facts_text
from tests.core.bots.tables import decisions, new_record, played
from tests.core.coach.moments import game, in_phase, last_shipment, saved, seen
from tests.core.coach.playouts import measured, played_out


def reason_for(record, better, worse):
    """Why one move would be better than another, whatever the coach itself prefers."""
    view, moves = seen(record), [parse_move(f"1: {text}") for text in (better, worse)]
    options = Options(view)
    return view, compare(view, *(options.of([move]).weighed for move in moves), points=1.0)


def english(reason):
    return why(words("en"), reason, ["Vega", "Rigel"])


def test_what_is_called_exact_in_whole_games_is_what_the_engine_gives():
    kinds = set()
    for seed, levels in enumerate([("easy", "normal"), ("normal", "easy", "easy")]):
        for view, move in islice(decisions(new_record(len(levels)), levels, seed), 4, 150):
            if view.step in ("setup", "assign", "manage") or view.seat or forced_move(view, 0):
                continue
            reason = coach.grade(view, [move]).reason
            # Only after the last shipper or explorer is there no later choice to change things.
            if len(view.me.ship + view.me.explore + view.me.extras) > 1 or not reason.other:
                continue
            for fact, value, other in measured(view, reason, rounds=1):
                if fact.exact:
                    kinds.add(fact.kind)
                    assert (fact.value, fact.other) == (value, other), reason
    assert {"credits", "tiles"} <= kinds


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


def test_a_phase_that_happens_without_you_has_the_tables_chance_and_finishes_its_tile(
    monkeypatch,
):
    monkeypatch.setattr(round_facts, "phase_chances", lambda *_: dict.fromkeys(PHASES, 0.8))
    rival = {"pool": ["red"] * 4, "worlds": ["rebel-warrior-race"], "settlers": ["red"] * 2}
    roll = "1: roll white:ship white:settle white:settle"
    record = game(roll, pool=["white"] * 3, worlds=["gem-world"], rival=rival)
    moves = ("ship, settle white white, ship white", "settle, settle white white white")
    view, reason = reason_for(record, *(f"assign {move}" for move in moves))
    rounds = [played_out(view, reason.move, seed, coached=False) for seed in range(40)]
    settled = [state for state, happened in rounds if events.StepBegan("settle") in happened]
    assert (reason.grounds.premise.phase, reason.grounds.premise.tile) == ("settle", "gem-world")
    assert settled
    assert all("gem-world" in state.players[0].influence for state in settled)
    assert "Settle, which finishes Gem World, happens without you 4 times in 5" in english(reason)


def test_phases_happen_about_as_often_as_they_are_called():
    calls = {True: [], False: []}
    for seed in range(4):
        record = played(["hard"] * 3, seed)
        for count, entry in enumerate(record.entries):
            if entry.step == "assign" and record.round_start(entry.round) == count:
                called = coach.phase_chances(view_for(record.state_at(count), 0))
            shown = [e for e in entry.events if isinstance(e, events.Revealed) and e.seat]
            for phase in PHASES if shown else ():
                happened = any(event.layout.selected == phase for event in shown)
                calls[called[phase] > 0.4].append(called[phase] - happened)
    assert [fmean(errors) for errors in calls.values()] == pytest.approx([0, 0], abs=0.15)


def test_what_a_selection_hands_a_rival_is_what_the_rival_gets():
    rival = {"developments": ["galactic-federation"], "developers": ["white"] * 6}
    rival |= {"pool": ["blue"], "influence": ["gem-world"]}
    record = game("1: roll white:ship", pool=["white"], rival=rival)
    view, reason = reason_for(record, "assign ship, ship white", "assign develop, develop white")
    [(fact, value, other)] = [m for m in measured(view, reason, 30, coached=False) if m[0].seat]
    assert (fact.kind, fact.tile) == ("rival_finish", "galactic-federation")
    assert fact.other == other == 1
    # Without Develop from us it turns on the rival's own selection, which is only guessed.
    assert max(fact.value, value) < 0.7


def test_an_abandoned_tile_was_as_many_dice_away_as_the_engine_asks():
    me = {"developments": ["galactic-reserves", "backup-planning"], "developers": ["white"]}
    record = in_phase("explore", ["white"], **me)
    view, reason = reason_for(record, "scout white abandon galactic-reserves", "scout white")
    assert "get to Backup Planning without spending 5 dice" in english(reason)
    for dice, task in ((4, "manage"), (5, "build")):
        assert seen(in_phase("develop", ["white"] * dice, **me)).me.task == task
    assert distance(view.me, "backup-planning") == 6


def test_a_worlds_gift_and_points_are_what_building_it_gives():
    view = seen(in_phase("explore", ["white"], "1: scout white", "1: draw 7"))
    moves = [parse_move(f"1: place {tile}") for tile in ("gem-world", "conscription")]
    ends = [played_out(view, move, 0)[0].players[0] for move in moves]
    facts = {fact.kind: fact for fact in move_facts(view, moves, ends, last=False)}
    building = in_phase("settle", ["white"] * 2, worlds=["gem-world"])
    before = len(building.state.players[0].all_dice())
    building.play(parse_move("1: build white white"))
    after, gift = building.state.players[0], facts["gift"]
    assert len(after.all_dice()) - before == gift.value
    assert gift.color in after.all_dice()
    assert (facts["worth"].value, facts["distance"].value) == (score(after), 2)


def test_a_die_suits_a_phase_on_the_faces_that_it_has():
    record = in_phase("settle", ["white"], population=["red", "blue"], worlds=["alien-sentinels"])
    _, reason = reason_for(record, "recruit red", "recruit blue")
    fact = reason.grounds.gains[0]
    faces = [sum(f in (fact.phase, "wild") for f in FACES[color]) for color in ("red", "blue")]
    assert [fact.kind, fact.value, fact.other] == ["faces", *faces]


def test_a_reason_names_its_power_and_what_is_worth_digging_for():
    record = saved("against-expert", 54)
    abandon = "abandon asteroid-belt backup-planning rebel-miners"
    view, reason = reason_for(record, f"scout white {abandon}", "scout yellow")
    assert "The key is Alien Archaeology" in english(reason)
    dug_for = [SQUARES[tile].number for tile in reason.grounds.digging_for]
    assert dug_for and set(dug_for) <= set(view.unseen_tiles())


def test_draws_that_a_later_scout_makes_are_told_as_a_follow_up():
    me = {"worlds": ["alien-sentinels"], "credits": 10}
    _, reason = reason_for(in_phase("explore", ["white"] * 3, **me), "scout white", "stock white")
    drawn = {fact.kind: fact for fact in reason.grounds.gains}["tiles"]
    own, other = reason.grounds.follow_ups
    assert own.draws or drawn.value - drawn.other == 1
    assert not own.draws or (drawn.value, drawn.other) == (1 + own.draws, other.draws)


def test_a_tile_that_is_placed_only_to_be_abandoned_is_said_to_be():
    hand = ["deserted-alien-library", "galactic-trendsetters"]
    draws = [f"1: draw {SQUARES[tile].number}" for tile in hand]
    scout = ["1: scout white abandon tourist-world", *draws]
    me = {"worlds": ["alien-sentinels", "tourist-world"], "credits": 10}
    advice = coach.hint(seen(in_phase("explore", ["white"] * 2, *scout, **me))).best[0]
    plan = advice.reason.grounds.follow_ups[0]
    assert advice.move.tile in plan.abandon
    assert plan.draws == len(plan.abandon) + 1
    assert "you then abandon" in english(advice.reason)


def test_what_both_sides_bring_is_no_advantage():
    view = seen(in_phase("explore", ["white"], "1: scout white", "1: draw 7"))
    ends = [
        structs.replace(view.me, worlds=(tile,), hand=()) for tile in ("gem-world", "spice-world")
    ]
    view.me.hand = tuple(SQUARES[end.worlds[0]].number for end in ends)
    moves = [parse_move(f"1: place {end.worlds[0]}") for end in ends]
    assert "gift" not in {fact.kind for fact in move_facts(view, moves, ends, last=False)}


def test_a_tile_that_is_abandoned_too_is_not_said_to_be_uncovered():
    worlds = ["alien-sentinels", "tourist-world"]
    record = in_phase("explore", ["white"], worlds=worlds)
    both = f"scout white abandon {' '.join(worlds)}"
    assert "get to Tourist" not in english(
        reason_for(record, both, f"scout white abandon {worlds[1]}")[1]
    )
    assert "get to Tourist" in english(
        reason_for(record, f"scout white abandon {worlds[0]}", "scout white")[1]
    )


def test_a_reason_asks_to_place_only_tiles_in_hand_and_says_who_abandons_a_kept_one():
    for moves in (133, 134, 135):
        view = seen(saved("followed-hints", moves))
        told = english(coach.hint(view).best[0].reason)
        assert not any(
            f"then the {SQUARES[tile].side} {SQUARES[tile].name}" in told
            for tile in view.me.developments + view.me.worlds
        )
        assert "you keep" not in told or "abandon" in told


def test_it_is_not_said_after_a_clause_on_a_stack():
    facts = [
        Fact("fills_stack", 1, exact=True, tile="gem-world"),
        Fact("gift", 1, exact=True, tile="gem-world", color="blue"),
    ]
    assert "and Gem World brings" in facts_text(words("en"), facts, [])


def test_a_power_that_pays_the_same_after_both_moves_is_not_the_key():
    reason = coach.hint(seen(saved("followed-hints", 104))).best[0].reason
    assert reason.points > 0 and not reason.grounds.power
