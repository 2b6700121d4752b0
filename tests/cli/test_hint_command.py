import io
import json
import subprocess
import sys
from random import Random

import msgspec
import pytest

from rftg_core import FACES, format_move, parse_move
from rftg_core.bots import PLAIN_LEVELS
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_tui.cli import main

ROLL = "1: roll white:explore white:settle red:wild blue:ship"


def scenario(*moves, under=("public-works", "spice-world"), **keys):
    me = {
        "name": "Vega",
        "pool": ["white", "white", "red", "blue"],
        "developments": ["space-marines"],
        "worlds": ["comet-zone"],
        "influence": ["space-mall", "consumer-markets", "old-earth"],
    }
    rival = {
        "name": "Rigel",
        "pool": ["white", "white", "white"],
        "developments": ["export-duties", under[0]],
        "worlds": ["artist-colony", under[1]],
        "influence": ["space-piracy", "hidden-fortress", "new-sparta"],
    }
    return {"position": {"round": 3, "players": [me, rival]}, "moves": list(moves), **keys}


@pytest.fixture
def hint(tmp_path, capsys):
    def run(game, *flags):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(game))
        status = main(["hint", str(path), *flags])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("level", [*PLAIN_LEVELS, "level6-shipper"])
def test_the_answer_ignores_what_is_hidden_from_the_seat(hint, level):
    rng, answers = Random(1), set()
    for under, layout in [
        (("public-works", "spice-world"), []),
        (("new-economy", "alien-sentinels"), ["2: assign ship, ship white, dictate white, {}"]),
        (("conscription", "jungle-world"), ["2: assign settle, settle white, dictate white, {}"]),
    ]:
        face = rng.choice(FACES["white"][:3])
        theirs = ["2: roll" + f" white:{face}" * 3, *(m.format(f"{face} white") for m in layout)]
        game = scenario(ROLL, *theirs, under=under, seed=str(rng.random()))
        answers.add(hint(game, "--seat", "1", "--bot", level, "--seed", "5", "--json"))
    ((status, out, _),) = answers
    assert status == 0
    assert json.loads(out)["move"].startswith("1: assign ")


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_answer_ignores_the_tile_in_a_rivals_hand(hint, level):
    moves = [
        *(ROLL, "2: roll white:explore white:develop white:develop"),
        "1: assign explore, explore white red, settle white, ship blue",
        "2: assign explore, explore white, develop white white",
        *("table: extra develop", "2: scout white"),
    ]
    answers = {
        hint(scenario(*moves, f"2: draw {roll}"), "--seat", "1", "--bot", level) for roll in (1, 16)
    }
    assert [status for status, _, _ in answers] == [0]


def test_the_best_moves_come_with_chances_and_can_be_played(hint):
    answer = json.loads(hint(scenario(ROLL), "--seat", "1", "--json")[1])
    assert len(answer["best"]) == 3
    assert answer["best"][0] == {
        key: answer[key] for key in ("move", "moves", "chance", "error", "lead", "why")
    }
    start = msgspec.convert(scenario()["position"], Position)
    for option in answer["best"]:
        record = Record(start, map(parse_move, [ROLL, option["move"]]))
        assert format_move(record.moves[-1]) == option["move"]
    text = hint(scenario(ROLL, seat=1))[1]
    assert text.startswith("Vega · round 3 · Assign\n")
    assert f"{answer['chance']:.0%}" in text
    assert answer["move"] in text


@pytest.mark.parametrize("level", [*PLAIN_LEVELS, "level6-shipper"])
def test_a_layout_that_is_in_can_still_be_bettered(hint, level):
    game = scenario(ROLL, "1: assign explore, explore white red, settle white, ship blue")
    assert '"1: assign ' in hint(game, "--seat", "1", "--bot", level, "--json")[1]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ((), "Give --seat N"),
        (("--seat", "3"), "seats 1 to 2"),
        (("--seat", "0"), "seats 1 to 2"),
        (("--seat", "2"), "Rigel has nothing to decide yet"),
    ],
)
def test_a_seat_that_cannot_be_advised_is_told_why(hint, flags, complaint):
    status, out, err = hint(scenario(ROLL), *flags)
    assert (status, out) == (1, "")
    assert complaint in err


def test_a_bad_line_gets_an_answer_too_and_the_stream_goes_on(monkeypatch, capsys):
    rolls = ROLL, "2: roll white:ship white:ship white:ship"
    lines = [json.dumps(scenario(*rolls, seat=2)), "{oops", "", json.dumps(scenario(*rolls))]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(lines).encode())))
    assert main(["hint", "-", "--seat", "1", "--bot", "normal", "--json"]) == 1
    first, second, third = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["move"][:2], third["move"][:2]) == ("2:", "1:")
    assert second["error"].startswith("stdin:2")


def test_each_line_is_answered_before_the_next_is_read():
    command = [sys.executable, "-m", "rftg_tui", "hint", "-", "--bot", "normal", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        for _ in range(2):
            program.stdin.write(json.dumps(scenario(ROLL, seat=1)).encode() + b"\n")
            program.stdin.flush()
            assert json.loads(program.stdout.readline())["move"].startswith("1: assign")
        program.stdin.close()
        assert program.wait() == 0
