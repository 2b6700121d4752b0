import json
import random
import re

import pytest

from rftg_core.tiles import SQUARES
from rftg_tui.saves.documents import MAX_BYTES
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import Damage, decode, warning_lines
from rftg_tui.system.reading import decode_text
from rftg_tui.text.catalogue import Problem, words
from rftg_tui.text.names import tile_name
from rftg_tui.text.safe import printable

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


def respelled(text, spell):
    ids = "|".join(sorted(SQUARES, key=len, reverse=True))
    return re.sub(rf"(?<![\w-])({ids})(?![\w-])", lambda found: spell(found[0]), text)


def shouted(text):
    def shout(found):
        return found[0] if found[1] else found[0].upper().replace(" ", "   ")

    return re.sub(r'"[^"]*"(:?)', shout, text)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["1: найм 2К", "Белый П - Р\nKрасный * - P\n", "recruit 2W"])
def test_text_is_decoded_however_it_was_saved(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text


def test_valid_utf_8_is_always_read_as_utf_8():
    rng = random.Random(1)
    letters = "aZ 1\n\x1b~{+-яЁé×—“💥李\xa0"
    for _ in range(300):
        text = "".join(rng.choices(letters, k=rng.randrange(30)))
        assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_save_gives_the_same_in_any_encoding(rftg, write, game, encoding):
    text = json.dumps(game, indent="\t", sort_keys=True).replace("Vega", "Вега")
    clean = rftg("inspect", write(text), "--json")
    typed = rftg("inspect", write(f"\n{text}".replace("\n", "\r\n\r\n").encode(encoding)), "--json")
    assert (typed.out, typed.err) == (clean.out, "")


@pytest.mark.parametrize("example", ["worked-turn.json", "five-players.json"])
@pytest.mark.parametrize(
    "retype",
    [
        shouted,
        lambda text: respelled(text, lambda tile: SQUARES[tile].name),
        lambda text: respelled(text, lambda tile: tile_name(words("ru"), tile)),
        lambda text: respelled(text, lambda tile: f" {tile.replace('-', ' ').title()} "),
    ],
)
def test_case_spacing_and_display_names_change_nothing(rftg, write, examples, example, retype):
    clean = rftg("run", examples / example, "--json")
    typed = rftg("run", write(retype((examples / example).read_text())), "--json")
    assert (typed.out.lower(), typed.err) == (clean.out.lower(), "")


def test_an_unknown_key_gets_a_warning_with_the_likely_spelling(rftg, write, worked_turn):
    worked_turn["position"]["players"][1]["credtis"] = 4
    done = rftg("run", write(worked_turn | {"title": "x", "expect": {}}), "--json")
    assert done.status == 0
    assert done.err.count("\n") == 1
    assert "position.players[1]: unknown key “credtis”" in done.err
    assert "“credits”" in done.err


def seated(**first):
    return {"position": {"players": [{"pool": ["white"], **first}, {"pool": ["red"]}]}}


TWO = {"players": ["a", "b"]}
UNREADABLE = {
    "is empty": " \n",
    "not a save": [1, 2],
    "“players” or “position”": {"name": "left-pad", "version": 3},
    "line 1, column 1": "players: a, b",
    "meant to be “players”": {"playres": ["a", "b"]},
    "influence[0]: unknown tile “gem-wrld”. Did you mean “gem-world”": seated(
        influence=["gem-wrld"]
    ),
    "players[0].influence": seated(influence=["gem-world"], worlds=["Gem World"]),
    "json: players: A game has": {"players": list("abcdef")},
    "players[0].credits": seated(credits=11),
    "credits: expected a whole number, found true": seated(credits=True),
    "pool[0]: “pink”": seated(pool=["pink"]),
    "players[0].pool": seated(pool=[]),
    "61": seated(population=["red"] * 60),
    "vp: a number is too large": seated(vp=10**30),
    "players: ": {"players": list("abcdef")},
    "players[1]: a name of 33": {"players": ["a", "б" * 33]},
    "seats[1]: “os:system”": TWO | {"seats": ["human", "os:system"]},
    "1 seat is listed": TWO | {"seats": ["human"]},
    "moves[0]: expected text": TWO | {"moves": [7]},
    "100,001 moves": TWO | {"moves": ["x"] * 100_001},
    "“moves” is given twice": '{"players": ["a", "b"], "moves": ["x"], "moves": []}',
    "8 MB": b" " * (MAX_BYTES + 1),
    "nested too deeply": "[" * 100_000,
    "32 levels": TWO | {"title": json.loads("[" * 40 + "]" * 40)},
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_anything_else_gets_one_message_with_file_place_and_cause(rftg, write, cause):
    path = write(UNREADABLE[cause])
    for command in ("run", "inspect"):
        done = rftg(command, path)
        assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
        assert done.err.startswith(f"rftg: {path}: ")
        assert cause in done.err


def test_a_folder_and_a_missing_file_are_named(rftg, tmp_path):
    assert f"{tmp_path}: this is a folder" in rftg("inspect", tmp_path).err
    assert "gone.json: no such file" in rftg("load", tmp_path / "gone.json").err


def test_a_save_cut_anywhere_gives_the_moves_before_the_cut(examples):
    data = (examples / "worked-turn.json").read_bytes()
    moves = decode(data).table.record.moves
    ends = [found.end() for found in re.finditer(rb'(?m)^    "\d: .*"', data)]
    for size in range(data.index(b'"seats"'), len(data) - 1, 17):
        opened = decode(data[:size], salvage=True)
        assert opened.table.record.moves == moves[: sum(end <= size for end in ends)]
        line = data[:size].rstrip().count(b"\n") + 1
        assert f"breaks off at line {line}:" in opened.damage.describe(words("en"))


def test_damage_is_raised_unless_salvage_is_asked_for(game):
    game["moves"][40] = "1: stock pink"
    with pytest.raises(Damage) as raised:
        decode(json.dumps(game), "x.json")
    message = raised.value.describe(words("en"))
    assert message.startswith("x.json: move 41, “1: stock pink”")
    assert "rftg load --recover x.json" in message


JUNK = [None, True, -1, 0, 61, 1.5, 10**20, "", "\x1b[2J", "\ud800", "white", [], {}, [[]], [{}]]


def spoil_value(value, rng):
    while True:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if not (value[key] and isinstance(value[key], dict | list)) or rng.random() < 0.2:
            break
        value = value[key]
    if rng.random() < 0.2:
        del value[key]
    else:
        value[key] = rng.choice(JUNK)


def mutant(data, rng):
    if rng.random() < 0.5:
        keys = json.loads(data)
        spoil_value(keys, rng)
        return json.dumps(keys).encode()
    at, other = rng.randrange(len(data)), rng.randrange(len(data))
    patch = rng.choice([b"", rng.randbytes(2), data[other : other + 30], b"\n{", b'"', b"}\n"])
    return data[:at] + patch + data[at + rng.randrange(8) :]


def test_a_mutated_save_opens_or_is_refused_in_harmless_words(examples):
    rng, opened_count = random.Random(1), 0
    data = (examples / "worked-turn.json").read_bytes()
    for _ in range(600):
        t = words(rng.choice(["en", "ru"]))
        try:
            opened = decode(mutant(data, rng))
        except Problem as problem:
            assert printable(problem.describe(t)) == problem.describe(t)
        else:
            opened_count += 1
            assert all(printable(line) == line for line in warning_lines(opened, t))
            assert decode(encode(opened.table, opened.kept)).table.state == opened.table.state
    assert 50 < opened_count < 550
