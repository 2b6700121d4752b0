import shutil
from datetime import date
from pathlib import Path

from msgspec import structs

from rftg_tui.record.entries import Result, Standing
from rftg_tui.record.saving import RecordedSave
from rftg_tui.record.tally import Wins, tallies
from rftg_tui.saves.listing import delete_save
from rftg_tui.saves.opening import open_game
from rftg_tui.saves.study import home_study
from rftg_tui.session.daily import leads


def finish(examples):
    table = open_game(examples / "finished.json").table
    moves = table.record.moves
    table.rewind(len(moves) - 1)
    save = RecordedSave.create(table)
    table.play(moves[-1])
    return save


def test_a_game_counts_once_and_outlives_its_save(rftg, examples):
    assert "No finished games" in rftg("record").out
    for _ in range(2):
        delete_save(finish(examples).path)
    record = rftg("record", "--json").json
    (vega,) = record["people"]
    assert (record["games"], vega["name"], vega["best_scores"][0]["score"]) == (1, "Vega", 39)
    assert vega["by_opponent"] == {"normal": {"games": 1, "wins": 1}}


def test_opening_a_game_that_is_already_over_is_not_a_win(rftg, examples):
    RecordedSave.resume(open_game(examples / "finished.json")).table.advance()
    assert rftg("record", "--json").json == {"games": 0, "people": [], "unfinished": []}


def test_an_entry_of_format_1_is_read_beside_a_broken_one(rftg, home):
    (home / "record").mkdir(parents=True)
    (home / "record" / "broken.json").write_text("{")
    shutil.copy(Path(__file__).parent / "fixtures" / "result-1.json", home / "record")
    assert rftg("record").out.startswith("Vega: 1 win in 1 game\n")
    assert rftg("record", "--json").json["people"][0]["played"][0]["place"] == 1
    assert "broken.json is damaged" in rftg("record").err
    assert "3 игрока" in rftg("record", "--lang", "ru").out


def test_a_game_against_a_chosen_style_counts_and_rates_as_one_against_its_level():
    def tally_after(level):
        players = [Standing("Ann", "human", 3, 40, True, 1), Standing("R", level, 1, 30, False, 2)]
        return tallies({"a": Result(2, "a", 12, players, finished=0, practice=None, deal="")})[0]

    styled, plain = tally_after("level6-shipper"), tally_after("level6")
    assert styled.by_opponent == plain.by_opponent == {"level6": Wins(1, 1)}
    assert styled.rating == plain.rating > 1050


def test_wins_are_split_by_opponent_size_and_faction():
    ann = Standing("Ann", "human", 3, 40, True, 1)
    easy = Standing("Rigel", "easy", 1, 30, False, 2)
    lost = structs.replace(ann, name="ann", faction=None, score=45, won=False)
    crowd = [lost, easy, easy, Standing("Bo", "human", 2, 50, True, 1)]
    duel = Result(2, "a", 12, [ann, easy], finished=0, practice="old", deal="")
    first, second = tallies({"a": duel, "b": structs.replace(duel, players=crowd)})
    assert (first.games, first.wins, second.name) == (2, 1, "Bo")
    assert first.by_opponent == {"easy": Wins(2, 1), "human": Wins(1, 0)}
    assert first.by_player_count == {2: Wins(1, 1), 4: Wins(1, 0)}
    assert first.by_faction == {3: Wins(1, 1)}
    assert [best.score for best in first.best_scores] == [45, 40]


def test_a_data_folder_of_version_1_2_0_opens_whole(rftg, home):
    shutil.copytree(Path(__file__).parent / "fixtures" / "home-1.2.0", home, dirs_exist_ok=True)
    (person,) = rftg("record", "--json").json["people"]
    assert person["rating_history"] == [1050, 997, 894]
    assert [(game["unrated"], game["resigned"], game["chance"]) for game in person["played"]] == [
        ("daily", False, None),
        (None, False, 0.3072),
        (None, True, None),
    ]
    assert leads() == {date(2026, 12, 30): 0}
    assert home_study().collection.rating == 1227
