from random import Random

import pytest

from rftg_core import IllegalMove, explain_layout, parse_move, play
from rftg_core.playout import random_layout
from tests.core import layout_oracle as oracle


def state_after(roll, tiles):
    return oracle.rolled_state(parse_move(f"1: roll {roll}").dice, tiles.split())


def accepted(state, layout):
    try:
        play(state.copy(), layout)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("seed", range(50))
def test_the_solver_agrees_with_brute_force(seed):
    rng = Random(seed)
    roll, tiles, selected = oracle.random_case(rng, most_dice=5)
    state = oracle.rolled_state(roll, tiles)
    legal = oracle.reachable(roll, tiles, selected)
    plain = [tile for tile in tiles if tile != "executive-power"]
    by_pair = sorted(legal - oracle.reachable(roll, plain, selected))
    keys = rng.sample(by_pair, min(20, len(by_pair))) + rng.choices(sorted(legal), k=10)
    for key in keys + [oracle.near(key, rng) for key in keys]:
        layout = oracle.decoded(key, selected)
        assert accepted(state, layout) == (key in legal)
        if key in legal:
            oracle.check_shifts(roll, layout, explain_layout(state, layout))
            continue
        with pytest.raises(IllegalMove) as refusal:
            explain_layout(state, layout)
        if refusal.value.code == "unreachable":
            color, phase = refusal.value.facts["color"], refusal.value.facts["phase"]
            assert layout.under(phase).count(color) > roll.count((color, phase))


@pytest.mark.parametrize(
    ("roll", "tiles", "layout"),
    [
        pytest.param(
            "blue:produce blue:ship white:explore white:ship",
            "executive-power operations-affinity",
            "settle, explore white, settle white blue, produce blue",
            id="one of the pair replaces the activator",
        ),
        pytest.param(
            "purple:develop red:settle white:develop white:develop white:explore",
            "diversification executive-power isolation-policy operations-affinity",
            "explore, explore purple, develop white, produce white, ship white red",
            id="one pull before the pair and one after",
        ),
        pytest.param(
            "brown:develop brown:ship green:produce white:ship",
            "galactic-influence isolation-policy operations-affinity",
            "develop, develop brown, settle brown, ship white green",
            id="a die is brought to a pull",
        ),
    ],
)
def test_chains_of_powers_are_found_and_told_in_order(roll, tiles, layout):
    state, move = state_after(roll, tiles), parse_move(f"1: assign {layout}")
    oracle.check_shifts(state.players[0].rolled, move, explain_layout(state, move))


def test_an_explanation_spares_the_broader_power():
    state = state_after("white:explore white:develop", "nanotechnology shipping-affinity")
    shifts = explain_layout(state, parse_move("1: assign explore, explore white, ship white"))
    assert [shift.power for shift in shifts] == ["shipping-affinity"]


def test_random_layouts_reach_every_legal_one_and_no_other():
    state = state_after("white:explore red:develop red:develop", "executive-power diversification")
    player, rng = state.players[0], Random(1)
    made = {random_layout(state, player, rng) for _ in range(30_000)}
    legal = oracle.reachable(player.rolled, player.influence, "ship")
    assert {layout for layout in made if layout.selected == "ship"} == {
        oracle.decoded(key, "ship") for key in legal
    }


@pytest.mark.parametrize("seed", range(10))
def test_large_layouts_made_by_legal_steps_are_explained(seed):
    rng = Random(seed)
    roll = [die for _ in range(5) for die in oracle.random_case(rng, most_dice=6)[0]]
    state = oracle.rolled_state(roll, rng.sample(oracle.REASSIGNING, 12))
    for _ in range(20):
        layout = random_layout(state, state.players[0], rng)
        oracle.check_shifts(roll, layout, explain_layout(state, layout))


def test_a_layout_cannot_be_explained_before_the_roll():
    state = state_after("white:explore", "")
    with pytest.raises(IllegalMove, match="wrong_task"):
        explain_layout(state, parse_move("2: assign ship, ship white"))
