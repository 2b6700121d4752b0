from random import Random

import pytest

from rftg_core import (
    PlayerPosition,
    Position,
    from_position,
    legal_moves,
    parse_move,
    play,
    scoring,
    view_for,
)
from rftg_core.endgame import (
    LastRound,
    best_last_recalls,
    bonus_worth,
    last_round,
    manage_can_change_result,
    only_choice_is_recall,
)
from rftg_core.forecast import Gain, consume_all, forecast, gain, trade_all
from rftg_core.record import Record
from rftg_core.tiles import TILES
from rftg_core.view import WATCHER
from rftg_core.vp_bound import most_vp, plausible_vp
from rftg_tui.game.table import Table


def state_of(*moves, rival=None, **own):
    players = [
        PlayerPosition("Vega", **{"pool": ["white"], **own}),
        PlayerPosition("Rigel", **{"pool": ["white"], **(rival or {})}),
    ]
    state = from_position(Position(players=players))
    for move in moves:
        play(state, parse_move(move))
    return state


def squares(count):
    return [world.id for _, world in list(TILES.values())[-count:]]


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_no_moment_of_a_last_round_is_said_not_to_be_and_no_first_round_is(seats):
    for seed in range(3):
        kinds = ["normal", "easy", "normal", "random", "normal"][:seats]
        table = Table(Record(list("abcde"[:seats])), kinds, str(seed))
        table.run_bots()
        record = table.record
        assert last_round(record.state_at(record.round_start(1))) is None
        for count in range(record.round_start(record.state.round), len(record), 3):
            assert last_round(view_for(record.state_at(count), WATCHER))
        for number in range(1, record.state.round):
            before, after = (record.state_at(record.round_start(n)) for n in (number, number + 1))
            for was, now in zip(before.players, after.players, strict=True):
                assert now.vp - was.vp <= most_vp(was, was.pool)


def test_the_last_round_by_tiles():
    def outlook(dice, **rival):
        return last_round(view_for(state_of(rival={"pool": ["white"] * dice, **rival}), 0))

    near = {"influence": squares(11), "developments": ["alien-research-ship"]}
    assert outlook(5, **near) == LastRound("plausible", (1,), False)
    assert outlook(1, **near, developers=["red"] * 4).certainty == "plausible"
    # Two tiles from the bag would have to be cheap ones.
    assert outlook(6, influence=squares(10)) == LastRound("possible", (1,), False)
    # A scout can abandon the top tile and draw one that costs 1.
    assert outlook(2, **near) == LastRound("remote", (1,), False)
    assert outlook(1, influence=squares(10)) is None
    assert outlook(1, influence=squares(12)) == LastRound("certain", (1,), False)


def test_the_last_round_by_the_vp_pool():
    def outlook(vp):
        goods = {"influence": ["gem-world"], "goods": {"gem-world": ["blue"]}}
        return last_round(state_of(pool=["blue"], vp=vp, **goods))

    assert outlook(21) == LastRound("possible", (), True)
    assert outlook(20) is None
    assert outlook(24) == LastRound("certain", (), True)


def test_a_power_built_this_round_counts_towards_the_vp_bound():
    player = state_of(
        pool=["blue"],
        influence=["gem-world"],
        goods={"gem-world": ["blue"]},
        developments=["galactic-renaissance"],
        developers=["white"] * 6,
    ).players[0]
    assert plausible_vp(player, player.pool) == 3
    assert most_vp(player, player.pool) >= 4


def test_a_bonus_on_a_stack_counts_its_own_tile():
    player = state_of(influence=["public-works", "galactic-bankers"]).players[0]
    assert bonus_worth(player, "galactic-bankers") == 2
    assert bonus_worth(player, "galactic-federation") == 5
    assert bonus_worth(player, "public-works") is None
    assert bonus_worth(player, "?") is None


TO_MANAGE = (
    "1: roll white:produce",
    "2: roll white:produce",
    "1: assign produce, produce white",
    "2: assign produce, produce white",
    "table: extra develop",
)


def endings(state, seat):
    """Every state in which a seat can finish its Manage."""
    if state.players[seat].task != "manage":
        yield state
    for move in legal_moves(state, seat):
        after = state.copy()
        play(after, move)
        yield from endings(after, seat)


def test_the_last_manage_matters_exactly_when_trying_every_move_says_so():
    rng, answers = Random(1), set()
    for _ in range(40):
        own, rival = (
            {
                "vp": vp + rng.choice([0, 0, 1]),
                "credits": rng.randint(1, 3),
                "population": ["red"] * rng.randint(0, 2),
                "worlds": [world],
                "settlers": ["blue"] * rng.randint(0, 2),
            }
            for vp, world in ((12, "comet-zone"), (12, "lost-species-ark-world"))
        )
        state = state_of(*TO_MANAGE, rival=rival, **own)
        matters = any(
            len({tuple(scoring.ranks(end)) for end in endings(theirs, 0)}) > 1
            for theirs in endings(state, 1)
        )
        assert manage_can_change_result(view_for(state, 0), 0) == matters
        answers.add(matters)
    assert answers == {True, False}


def test_the_last_recalls_leave_goods_that_a_bonus_counts():
    held = {"goods": {"gem-world": ["blue", "red"]}, "worlds": ["comet-zone"], "settlers": ["red"]}
    state = state_of(*TO_MANAGE, vp=24, influence=["gem-world", "galactic-reserves"], **held)
    assert best_last_recalls(state.players[0]) == [parse_move("1: recall settlers red")]


@pytest.mark.parametrize(
    ("population", "credits", "expected"),
    [(["red", "blue"], 2, True), (["red", "red"], 1, True), (["red", "blue"], 1, False)],
)
def test_whether_a_recall_is_the_only_choice(population, credits, expected):
    state = state_of(*TO_MANAGE, population=population, credits=credits)
    assert only_choice_is_recall(state.players[0]) == expected


def shipping(shippers, goods, credits=1):
    roll = " ".join(f"{color}:{'wild' if color == 'blue' else 'ship'}" for color in shippers)
    return state_of(
        f"1: roll {roll}",
        "2: roll white:ship",
        f"1: assign ship, ship {' '.join(shippers)}",
        "2: assign ship, ship white",
        "table: extra ship",
        pool=shippers,
        credits=credits,
        influence=list(goods),
        goods=goods,
    )


def test_consuming_everything_finds_the_best_pairs():
    state = shipping(["white", "blue"], {"jungle-world": ["green"], "spice-world": ["white"]})
    player = state.players[0]
    assert gain(state, player, consume_all(player)) == Gain(0, 4, 0)


def test_previews_apply_the_cap_as_the_engine_does():
    state = shipping(["white", "blue"], {"jungle-world": ["green"], "spice-world": ["white"]}, 6)
    player = state.players[0]
    moves = trade_all(player)
    assert gain(state, player, moves) == Gain(4, 0, 4)
    ship = forecast(state, player.layout)["ship"]
    assert (ship.credits, ship.lost) == (4, 4)
    for move in moves:
        play(state, move)
    assert player.credits == 10


def test_a_world_that_waiting_settlers_finish_can_bring_a_good():
    player = state_of(worlds=["planetary-nebula"], settlers=["white"] * 3).players[0]
    assert plausible_vp(player, player.pool) == 0
    assert most_vp(player, player.pool) >= 2


def test_an_extra_explorer_can_find_the_last_tile():
    assert last_round(state_of(influence=squares(11))) is None
    assert last_round(state_of(influence=[*squares(10), "major-research-labs"])).builders == (0,)
