from random import Random

import msgspec
import pytest

from rftg_core import PlayerPosition, Position, bots, format_move, parse_move, play, view_for
from rftg_core.record import Record
from rftg_tui.game import plan as topics
from rftg_tui.game.plan import Pick, Plan, Shipment
from rftg_tui.game.plan_moves import MustAsk, planned_moves
from rftg_tui.game.plan_suggestion import suggested_plan
from rftg_tui.game.table import Table
from rftg_tui.orders.order import Condition


def followed(phase, answers, **zones):
    """The moves that a plan gives a player whose whole pool works in a phase, and what stops it."""
    rival = PlayerPosition(pool=("white",))
    record = Record(Position(players=[PlayerPosition(**zones), rival, rival]))
    pool = zones["pool"]
    roll = " ".join(f"{color}:{phase}" for color in pool)
    lines = [f"1: roll {roll}", f"1: assign {phase}, {phase} {' '.join(pool)}"]
    for seat in (2, 3):
        lines += [f"{seat}: roll white:produce", f"{seat}: assign produce, produce white"]
    for line in lines:
        record.play(parse_move(line))
    state = record.state
    played = []
    try:
        while state.players[0].task:
            if state.players[0].task == "draw":
                play(state, parse_move("1: draw 20"))
            for move in planned_moves(Plan(0, 1, tuple(answers)), view_for(state, 0)):
                play(state, move)
                played.append(format_move(move)[3:])
    except MustAsk as asked:
        return played, asked.topic, asked.impossible
    return played, None, False


@pytest.mark.parametrize(
    ("sides", "tile"),
    [
        (topics.Sides("shorter"), "alien-robot-scout-ship"),
        (topics.Sides("cheaper"), "galactic-recycling"),
        (topics.Sides("world"), "alien-robot-scout-ship"),
        (topics.Sides("world", up_to=1), "galactic-recycling"),
    ],
)
def test_a_drawn_tile_takes_the_side_that_the_rule_gives(sides, tile):
    answers = [topics.Scouts(1), topics.Abandon(), sides]
    played, *_ = followed("explore", answers, pool=("white", "red"), developments=("conscription",))
    assert played[:3] == ["scout white", f"place {tile}", "stock red"]


def test_an_abandonment_with_no_scout_is_not_passed_over():
    answers = [topics.Scouts(0), topics.Abandon(("conscription",))]
    result = followed("explore", answers, pool=("white",), developments=("conscription",))
    assert result == ([], topics.Abandon, True)


def test_tiles_are_lifted_into_the_order_given():
    answers = [topics.Scouts(0), topics.Rearrange(("space-marines", "trade-levies"))]
    stacks = {"developments": ("conscription", "space-marines"), "worlds": ("comet-zone",)}
    played, *_ = followed(
        "explore", answers, pool=("white",), influence=("advanced-logistics",), **stacks
    )
    assert played[1:4] == ["lift trade-levies", "lift space-marines", "done"]


def test_the_first_answer_whose_condition_holds_counts():
    answers = [
        topics.Shipping((Shipment("trade"),), when=Condition(active=("settle",))),
        topics.Shipping(ask=True, when=Condition(active=("produce",))),
        topics.Shipping((Shipment("consume"),)),
    ]
    zones = {"influence": ("gem-world",), "goods": {"gem-world": ("blue",)}}
    assert followed("ship", answers, pool=("white",), **zones) == ([], topics.Shipping, False)


def test_a_shipper_that_matches_another_good_is_left_for_it():
    goods = {"gem-world": ("blue",), "comet-zone": ("white",)}
    answers = [topics.Shipping((Shipment("trade", "comet-zone"), Shipment("consume")))]
    played, *_ = followed(
        "ship", answers, pool=("blue", "brown"), influence=tuple(goods), goods=goods
    )
    assert played[:2] == ["trade brown comet-zone white", "consume blue gem-world blue"]


@pytest.mark.parametrize(
    ("recalls", "recruits", "result"),
    [
        (
            [Pick("red", "settlers", 1)],
            [Pick("blue", count=1), Pick("white")],
            "recruit white blue",
        ),
        ([Pick("red", "settlers", 2)], [Pick()], topics.Recalls),
        ([Pick(None, "settlers", 1)], [Pick()], topics.Recalls),
        ([Pick("red", "settlers", 1)], [Pick("green"), Pick("red")], topics.Recruits),
    ],
)
def test_recalls_and_recruits_are_played_together_or_not_at_all(recalls, recruits, result):
    played, topic, _ = followed(
        "produce",
        [topics.Recalls(tuple(recalls)), topics.Recruits(tuple(recruits))],
        pool=("white",),
        credits=2,
        population=("white", "red", "blue", "blue"),
        worlds=("comet-zone",),
        settlers=("white", "red"),
    )
    assert (played, topic) in [(["recall settlers red", result], None), ([], result)]


@pytest.mark.parametrize("seed", range(6))
def test_a_suggested_plan_answers_whatever_a_round_brings(seed):
    table = Table(Record(["A", "B", "C"]), ["human"] * 3, f"plans {seed}")
    table.advance()
    rng = Random(seed)
    plans = {}
    while not table.over and table.state.round <= 25:
        seat = table.state.deciding[0]
        view = table.view(seat)
        if view.step in ("setup", "assign"):
            plans[seat] = msgspec.json.decode(msgspec.json.encode(suggested_plan(view)), type=Plan)
            table.play(bots.decide("random", view, rng.getrandbits(32)))
        else:
            table.play(*planned_moves(plans[seat], view))
    assert table.state.round > 8


@pytest.mark.parametrize(
    "answer",
    [
        {"type": "abandon", "tiles": ["no-such-tile"]},
        {"type": "rearrange", "tiles": ["conscription", "gem-world"]},
        {"type": "removal", "dice": [{"place": "nowhere"}]},
        {"type": "scouts", "count": -1},
    ],
)
def test_a_spoiled_plan_is_not_read(answer):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"seat": 0, "round": 1, "answers": [answer]}, Plan)
