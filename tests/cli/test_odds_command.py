import json
from itertools import product

import pytest

from rftg_core.dice import COLORS, PHASES
from rftg_core.odds import at_least
from rftg_core.tiles import FACES
from rftg_tui.cli import main
from rftg_tui.text.odds import percent


@pytest.mark.parametrize("pool", [("white", "white", "red"), COLORS[2:], ("yellow",)])
def test_odds_equal_a_count_of_every_roll(pool):
    rolls = list(product(*(FACES[color] for color in pool)))
    for phase in PHASES:
        hits = [roll.count(phase) + roll.count("wild") for roll in rolls]
        counted = [sum(n >= k for n in hits) / len(rolls) for k in range(1, len(pool) + 1)]
        assert list(at_least(pool)[phase]) == counted


@pytest.mark.parametrize(
    "dice", ["white white red", "RED, 2 White", "2Б 1К", "белый белых красный", "w w r"]
)
def test_a_pool_is_read_however_it_is_typed(dice, capsys):
    assert main(["odds", *dice.split(), "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert list(odds) == list(PHASES)
    assert odds["develop"] == [47 / 72, 1 / 6, 1 / 72]


@pytest.mark.parametrize(
    ("dice", "cause"), [("pink", '"pink"'), ("9999 red", "limit"), ("0 red", "at least one")]
)
def test_a_bad_pool_is_named(dice, cause, capsys):
    assert main(["odds", *dice.split()]) == 1
    assert cause in capsys.readouterr().err


def test_each_color_is_shown_with_and_without_wilds(capsys):
    main(["odds"])
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[:7] == "yellow "]
    assert [row[1:3] for row in rows] == [["0.0%", "16.7%"], ["50.0%", "66.7%"]]


def test_rounding_never_claims_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
