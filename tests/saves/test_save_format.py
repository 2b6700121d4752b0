import json
import re
from pathlib import Path

import jsonschema
import pytest

from rftg_core.record import Record
from rftg_tui.game.table import Options, Table
from rftg_tui.game.timeline import branch
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode, open_game
from rftg_tui.saves.schema import schema

ROOT = Path(__file__).parents[2]
FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.json"
FORMAT_2 = FORMAT_1.with_name("format-2.json")
FORMAT_3 = FORMAT_1.with_name("format-3.json")
FILES = [*sorted((ROOT / "saves").glob("*.json")), FORMAT_1, FORMAT_2, FORMAT_3]


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs" / "save.schema.json").read_bytes())
    current = json.loads(json.dumps(schema()))
    assert published == current, "python -m rftg_tui.saves.schema > docs/save.schema.json"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_examples_open_without_a_warning_and_fit_the_schema(path):
    opened = open_game(path)
    assert opened.warnings == []
    jsonschema.validate(json.loads(path.read_bytes()), schema())
    jsonschema.validate(json.loads(encode(opened.table)), schema())


@pytest.mark.parametrize("change", [{"seats": ["os:system"] * 5}, {"format": 4}, {"moves": [1]}])
def test_the_schema_refuses_what_the_program_does(game, change):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(game | change, schema())


def test_a_save_of_format_1_opens_at_its_decision_and_rolls_the_same_dice():
    table = open_game(FORMAT_1).table
    assert (table.record.names, table.seats) == (["Вега", "Rigel"], ["human", "easy"])
    assert (table.seed, table.options) == ("format-1", Options("bag", "auto"))
    assert (table.state.round, table.state.step, table.state.awaiting) == (4, "explore", [1])
    again = Table(Record(table.record.names), ["human", "human"], table.seed, table.options)
    again.confirming = {0, 1}
    again.advance()
    while len(again.record) < len(table.record):
        again.play(table.record.moves[len(again.record)])
    assert again.record.moves == table.record.moves


def test_a_save_has_one_move_a_line_and_the_snapshot_last():
    text = encode(open_game(FORMAT_1).table).decode()
    keys = json.loads(text)
    assert " ".join(keys) == "format rules players seats options seed moves snapshot"
    assert re.findall(r'(?m)^    "((?:\d|table): .*)",?$', text) == keys["moves"]
    assert "Вега" in text


def test_a_game_reopens_exactly_at_any_move(examples):
    table = open_game(examples / "finished.json").table
    for count in range(len(table.record), -1, -13):
        table.rewind(count)
        opened = decode(encode(table))
        assert (opened.table.state, opened.warnings) == (table.state, [])


def test_a_name_that_the_command_line_mangled_is_still_saved():
    table = Table(Record(["caf\udce9", "\x9b2J\u2028"]), ["human"] * 2, "1")
    data = encode(table)
    assert decode(data).table.record.names == ["caf?", "\x9b2J\u2028"]
    assert data.isascii()


def test_a_snapshot_that_disagrees_is_named_and_the_moves_count(rftg, write, game):
    game["snapshot"]["position"]["players"][1]["credits"] = 9
    done = rftg("inspect", write(game), "--json")
    assert "snapshot.position.players[1].credits is 9, but the moves give 1" in done.err
    assert (done.status, done.json["position"]["players"][1]["credits"]) == (0, 1)


@pytest.mark.parametrize("key", ["format", "rules"])
def test_a_newer_save_is_refused_as_such_whatever_else_it_holds(rftg, write, key):
    done = rftg("inspect", write({"format": 1, "table": {"who": 3}} | {key: 4}))
    assert done.status == 1
    assert "newer version" in done.err


def test_format_1_is_rewritten_whole():
    old = json.loads(FORMAT_1.read_bytes())
    assert json.loads(encode(open_game(FORMAT_1).table)) == old | {"format": 3}


def test_format_2_keeps_why_a_game_is_practice_and_what_a_stand_in_played():
    table = open_game(FORMAT_2).table
    assert table.practice == "hints"
    assert {table.record.moves[index].seat for index in table.stood_in} == {0}
    assert json.loads(encode(table)) == json.loads(FORMAT_2.read_bytes()) | {"format": 3}
    table.mark_practice("seed")
    table.rewind(min(table.stood_in))
    assert (table.practice, table.stood_in) == ("hints", set())


def test_format_3_keeps_who_resigned_and_when():
    table = open_game(FORMAT_3).table
    assert table.record.resignations == ((2, 34, False), (0, 114, True))
    assert (table.over, table.state.winners) == (True, (1,))
    assert json.loads(encode(table)) == json.loads(FORMAT_3.read_bytes())


def test_a_game_keeps_its_rules_number_when_the_program_has_newer_rules(monkeypatch):
    for module in ("game.table", "saves.scenario"):
        monkeypatch.setattr(f"rftg_tui.{module}.RULES_VERSION", 2)
    old = open_game(FORMAT_1).table
    new = Table(Record(["a", "b"]), ["human"] * 2, "1")
    assert [json.loads(encode(t))["rules"] for t in (old, branch(old, 5, 0), new)] == [1, 1, 2]


def test_a_damaged_forum_game_drops_the_orders_that_spoke_of_lost_moves():
    keys = json.loads((ROOT / "tests/forum/fixtures/kept-orders-1.json").read_bytes())
    assert decode(json.dumps(keys)).table.ledger
    keys["moves"][-1] = "1: nonsense"
    assert decode(json.dumps(keys), salvage=True).table.ledger is None
