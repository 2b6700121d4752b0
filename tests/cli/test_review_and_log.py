import json
import re
from pathlib import Path

import pytest

from rftg_core import parse_move, play
from rftg_core.record import Record
from rftg_tui.cli import main
from rftg_tui.game.table import Table
from rftg_tui.saves.format import encode
from rftg_tui.saves.study import home_study
from rftg_tui.system import folders, storage
from tests.core.coach.moments import last_shipment, secretive, thrown_away

FINISHED = Path(__file__).parents[2] / "saves" / "finished.json"


@pytest.fixture
def rftg(tmp_path, capsys):
    def run(command, game, *flags, seats=("human", "normal"), folder=tmp_path):
        if not isinstance(game, Path):
            data, game = encode(Table(game, seats, None)), folder / "game.json"
            storage.write_atomically(game, data)
        status = main([command, str(game), *flags])
        out, err = capsys.readouterr()
        return out if status == 0 else f"{status} {err}"

    return run


def test_a_review_as_json(rftg):
    found = json.loads(rftg("review", thrown_away(), "--seat", "vega", "--json"))
    losses = [decision["loss"] for decision in found["decisions"]]
    assert found["points_lost"] == pytest.approx(sum(losses) / len(losses), abs=1e-4)
    assert found["luck"] == pytest.approx(sum(found["luck_by_source"].values()), abs=1e-3)
    last = found["decisions"][-1]
    assert (last["move"], last["grade"]) == (6, "blunder")
    assert last["played"] == "1: trade purple gem-world blue"
    assert last["why"].startswith("Consume the good on Gem World: ")
    for decision in found["decisions"]:
        play(thrown_away().state_at(decision["move"] - 1), parse_move(decision["best"]))


def test_a_review_in_words_is_of_the_only_person_unless_a_seat_is_named(rftg):
    assert "Раунд 1, Доставка, ход 6. Зевок" in rftg("review", thrown_away(), "--lang", "ru")
    assert "move 4." in rftg("review", thrown_away(), "--all")
    assert "Give --seat" in rftg("review", thrown_away(), seats=["human"] * 2)
    assert re.match(r"1 rftg: .*Deneb", rftg("review", thrown_away(), "--seat", "Deneb"))
    assert "no decision" in rftg("review", Record(["A", "B"]), "--seat", "2")


def test_only_a_review_of_ones_own_save_makes_puzzles(rftg):
    rftg("review", thrown_away())
    assert home_study().book.due() == []
    rftg("review", thrown_away(), folder=folders.saves_folder())
    assert home_study().book.due()


def test_a_hint_takes_a_name_and_gives_reasons_and_leads(rftg):
    best = json.loads(rftg("hint", last_shipment(), "--seat", "Vega", "--json"))["best"]
    assert best[0]["lead"] > 0 > best[1]["lead"]
    assert "score 3 more points" in best[0]["why"]
    assert "score 3 fewer points" in best[1]["why"]
    lost = rftg("hint", last_shipment(vp=0, rival_vp=40), "--seat", "1")
    assert "0%, lead −" in lost


def test_the_log_numbers_every_move_as_inspect_does(rftg):
    lines = dict(re.findall(r"^ *(\d+)  (.*)$", rftg("log", FINISHED), re.MULTILINE))
    moves = json.loads(FINISHED.read_text())["moves"]
    assert list(lines) == [str(number + 1) for number in range(len(moves))]
    number = next(n for n, text in lines.items() if "Rigel: trades" in text)
    shown = json.loads(rftg("inspect", FINISHED, "--move", number, "--json"))
    assert shown["last_move"].startswith("2: trade")


def test_the_log_of_one_round(rftg):
    whole, one = rftg("log", FINISHED), rftg("log", FINISHED, "--round", "4")
    assert one.startswith("Round 4\n")
    assert f"{one}\nRound 5\n" in whole
    assert "there is no round 99" in rftg("log", FINISHED, "--round", "99")


def test_a_seats_log_holds_only_what_it_knew(rftg):
    one = secretive("spice-world", "galactic-bankers", "settle")
    other = secretive("alien-sentinels", "backup-planning", "develop")
    assert rftg("log", one, "--seat", "Vega") == rftg("log", other, "--seat", "Vega")
    assert "Galactic Bankers" in rftg("log", one, "--seat", "2")
    assert "Galactic Bankers" in rftg("log", one)
