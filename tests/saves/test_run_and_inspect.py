import json
import subprocess
import sys

import pytest

from rftg_tui.saves import documents

RUN_KEYS = {"position", "scores", "winners", "step", "active", "awaiting"}


def test_run_plays_the_worked_turn(rftg, write, worked_turn):
    result = rftg("run", write(worked_turn), "--json").json
    assert (result["scores"], result["winners"]) == ([8, 3, 2, 0, 2], [])
    assert result["position"]["players"][0]["goods"] == {"comet-zone": ["brown"]}
    again = rftg("run", write({"position": result["position"]}), "--json")
    assert (again.json, again.err) == (result, "")


def test_run_shows_a_moment_inside_a_round_in_full(rftg, examples):
    result = rftg("run", examples / "five-players.json", "--json").json
    vega, rigel = result["position"]["players"][:2]
    assert (result["step"], result["awaiting"]) == ("explore", [1, 2, 4, 5])
    assert result["active"] == ["explore", "develop", "produce", "ship"]
    assert (vega["rolled"], vega["task"]) == (["yellow:develop"], "place")
    assert vega["hand"][0] == "mining-league/new-survivalists"
    assert rigel["workers"]["develop"] == ["white"] * 3


def test_each_line_gets_a_result_in_its_place(rftg, write, worked_turn):
    good = json.dumps(worked_turn)
    refused = json.dumps(worked_turn | {"moves": ["1: stock white"]})
    done = rftg("run", write(f"{good}\r\n\r\n{refused}\r\n", "a.jsonl"), "--json")
    assert (done.status, done.err, done.results[1]["refused"]) == (0, "", 1)
    assert done.results[1].keys() == {"refused", "code", "reason"}
    done = rftg("run", write(f"{good[:-9]}\n[]\n{good}\n", "b.jsonl"), "--json")
    assert done.status == 1
    assert [next(iter(result)) for result in done.results] == ["error", "error", "step"]
    assert "b.jsonl:2: " in done.err


def test_the_size_limit_is_for_a_game_not_for_a_file_of_many(rftg, write, worked_turn, monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 10_000)
    path = write((f"{json.dumps(worked_turn)}\n" * 9).encode("utf-16"), "many.jsonl")
    done = rftg("run", path, "--json")
    assert (done.status, len(done.results)) == (0, 9)


def test_a_missing_file_does_not_stop_the_others(rftg, examples, tmp_path):
    done = rftg("run", tmp_path / "gone.json", examples / "finished.json")
    assert done.status == 1
    assert "Winner: Vega" in done.out


def test_inspect_prints_the_four_zones_the_score_and_who_is_awaited(rftg, examples):
    text = rftg("inspect", examples / "five-players.json").out
    for zone in ("Active pool", "Population", "Construction zone", "Influence zone", "Score"):
        assert text.count(f"\n  {zone} ") == 5
    assert "Waiting for: Vega (place a tile), Rigel (explore)" in text
    assert "12 = 3 VP + 5 developments + 4 worlds" in text


def test_a_round_and_a_move_are_what_run_gives_for_the_moves_so_far(rftg, write, game):
    del game["snapshot"]
    for option in (("--round", 3), ("--move", 77), ("--move", 0)):
        seen = rftg("inspect", write(game), *option, "--json").json
        ran = rftg("run", write(game | {"moves": game["moves"][: seen["move"]]}), "--json").json
        assert ran.keys() >= RUN_KEYS
        assert {key: seen[key] for key in ran} == ran
    start = rftg("inspect", write(game), "--round", 3, "--json").json
    assert start["position"]["round"] == 3
    assert "recruit" in start["last_move"]


@pytest.mark.parametrize("option", [("--round", 7), ("--move", 190), ("--move", -1), ("--seat", 6)])
def test_a_moment_that_the_game_does_not_have_is_refused(rftg, examples, option):
    done = rftg("inspect", examples / "five-players.json", *option)
    assert (done.status, done.out) == (1, "")
    assert f"there is no {option[0][2:]} {option[1]}" in done.err.lower().replace('"', "")


def secret_game(seed, under, face, *more):
    rival = {"name": "R", "pool": ["white"], "worlds": ["gem-world", under]}
    moves = ["1: roll white:ship", f"2: roll white:{face}", f"2: assign {face}, {face} white"]
    return {
        "position": {"players": [{"name": "V", "pool": ["white"]}, rival]},
        "seed": seed,
        "moves": [*moves, *more],
        "snapshot": {"position": {"players": [{}, {"worlds": []}]}},
    }


@pytest.mark.parametrize("options", [(), ("--json",), ("--move", 2), ("--move", 2, "--json")])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_seat_sees_the_same_whatever_is_hidden_from_it(rftg, write, options, damaged):
    def seen(seat, seed, under, face):
        more = [f"2: assign {face}, {face} red"] * damaged
        path = write(secret_game(seed, under, face, *more))
        done = rftg("inspect", path, "--seat", seat, *options)
        return done.out + done.err

    one, other = ("alpha", "spice-world", "develop"), ("beta", "comet-zone", "settle")
    assert seen(1, *one) == seen("v", *other)
    assert seen(2, *one) != seen(2, *other)


def test_inspect_shows_a_damaged_game_as_far_as_it_goes(rftg, write, game):
    game["moves"][99] = "1: start gem-world"
    done = rftg("inspect", write(game), "--json")
    assert (done.status, done.json["refused"], done.json["move"]) == (1, 100, 99)
    assert "move 100" in done.err
    assert rftg("inspect", write(game), "--move", 99).status == 0


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_names_are_harmless_text(rftg, write, options):
    path = write({"players": ["[red]x[/]{0}", "\x1b[2J\x9b\u202e"], "moves": []})
    for command in ("run", "inspect"):
        out = rftg(command, path, *options).out
        assert "[red]x[/]{0}" in out
        assert out.replace("\n", "").isprintable()


def test_inspect_imports_neither_textual_nor_numpy(examples):
    script = (
        "import sys; from rftg_tui.cli import main; main(sys.argv[1:]);"
        "sys.exit(bool({'textual', 'numpy', 'rich'} & sys.modules.keys()))"
    )
    command = [sys.executable, "-c", script, "inspect", examples / "finished.json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert b"Winner" in done.stdout
