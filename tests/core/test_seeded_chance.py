from collections import Counter
from hashlib import sha256

import pytest

from rftg_core import (
    FACES,
    PlayerPosition,
    Position,
    chance_due,
    chance_move,
    format_move,
    from_position,
    new_game,
    parse_move,
    play,
)
from rftg_core.moves import TABLE

POOL = ["white", "white", "white", "red", "yellow"]


def table(*pools):
    return from_position(Position(round=3, players=[PlayerPosition(pool=pool) for pool in pools]))


def played(state, *texts):
    for text in texts:
        play(state, parse_move(text))
    return state


def exploring():
    """Three seats, each with two explorers."""
    state = table(*[["white"] * 2] * 3)
    for seat in "123":
        roll = f"{seat}: roll white:explore white:explore"
        played(state, roll, f"{seat}: assign explore, explore white white")
    return state


def test_what_a_seed_gives_never_changes():
    given = [
        chance_move(new_game(["Vega", "Rigel"]), 0, "7"),
        chance_move(table(POOL, POOL), 0, "7"),
        chance_move(table(POOL, POOL), 1, "7"),
        chance_move(table(POOL, POOL), TABLE, "7"),
        chance_move(played(exploring(), "2: scout white"), 1, "7"),
    ]
    assert list(map(format_move, given)) == [
        "1: deal 1 epsilon-eridani 12 14",
        "1: roll white:explore white:explore white:produce red:wild yellow:wild",
        "2: roll white:develop white:settle white:ship red:develop yellow:wild",
        "table: extra settle",
        "2: draw 48",
    ]


def test_a_roll_can_be_checked_by_hand():
    number = int(sha256(b"7|3|1|roll|white").hexdigest(), 16)
    faces = [FACES["white"][number // 6**at % 6] for at in range(3)]
    dice = chance_move(table(POOL, POOL), 0, "7").dice
    assert sorted(face for color, face in dice if color == "white") == sorted(faces)


def test_the_order_of_rolling_does_not_matter():
    state = table(POOL, POOL)
    assert chance_due(state) == [0, 1]
    first = chance_move(state, 1, "7")
    play(state, chance_move(state, 0, "7"))
    assert chance_due(state) == [1]
    assert chance_move(state, 1, "7") == first


@pytest.mark.parametrize("seed", "abcde")
def test_one_more_die_leaves_the_others_as_they_were(seed):
    fewer = chance_move(table(POOL, POOL), 0, seed).dice
    more = chance_move(table([*POOL, "white", "blue"], POOL), 0, seed).dice
    assert Counter(fewer) <= Counter(more)


@pytest.mark.parametrize("rule", ["d55", "bag"])
def test_the_order_of_exploring_does_not_change_a_tile_roll(rule):
    direct = played(exploring(), "1: scout white")
    later = played(exploring(), "3: stock white", "1: stock white", "1: scout white")
    assert chance_move(direct, 0, "7", rule) == chance_move(later, 0, "7", rule)


def test_dice_are_fair():
    state = table(["brown"] * 60, POOL)
    faces = Counter(face for n in range(100) for _, face in chance_move(state, 0, str(n)).dice)
    for face, count in faces.items():
        assert count == pytest.approx(1000 * FACES["brown"].count(face), rel=0.1)


@pytest.mark.parametrize(("rule", "shares"), [("bag", [1, 1, 1]), ("d55", [35, 1, 19])])
def test_the_bag_rule_is_even_and_d55_favors_tiles_after_a_gap(rule, shares):
    state, tiles = played(exploring(), "1: scout white"), (10, 11, 30)
    state.bag = sum(1 << number for number in tiles)
    drawn = Counter(
        play(state.copy(), chance_move(state, 0, str(seed), rule))[0].number for seed in range(1500)
    )
    expected = [1500 * share / sum(shares) for share in shares]
    assert [drawn[number] for number in tiles] == pytest.approx(expected, abs=60)
