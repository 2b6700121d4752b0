import shutil
from pathlib import Path
from random import Random

import pytest

from rftg_core import PlayerPosition, Position
from rftg_core.bots import RATINGS
from rftg_core.record import Record
from rftg_tui.game.seating import new_table
from rftg_tui.game.table import Table
from rftg_tui.game.timeline import branch
from rftg_tui.record.rating import LadderRating, suggested_level, winning_chance
from rftg_tui.record.results import game_id, name_on_record, results
from rftg_tui.record.saving import RecordedSave
from rftg_tui.record.tally import Wins, tallies
from rftg_tui.saves.listing import delete_save
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeSitting
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import words
from rftg_tui.text.rating_chart import rating_chart
from rftg_tui.ui.render.record import wins_rows
from rftg_tui.ui.render.rows import width_of
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.record import RecordScreen
from rftg_tui.ui.screens.review import ReviewScreen
from tests.session.sittings import table_of
from tests.ui.driving import press, screen_text, settle, showing

FIXTURES = Path(__file__).parent / "fixtures"


def new_game(digit="1"):
    """A game with a seed like those that the program draws."""
    table = new_table(words("en"), [("human", "Ann"), ("normal", "")])
    table.seed = digit * 32
    return table


def finish(save, stand_in="random"):
    """Play to the end, and only then save. The random stand-in loses."""
    save.detach()
    save.table.stand_ins[0] = stand_in
    save.table.run_bots()
    save.write()
    return save


def test_a_rating_finds_a_players_strength():
    rng, rating, late = Random(1), LadderRating(), []
    for game in range(200):
        level = suggested_level(rating.mu)
        won = rng.random() < winning_chance(1650, level)
        rating = rating.after(2 - won, [(level, 1 + won)])
        assert rating.provisional == (game < 5) or 5 <= game < 12
        late.append(rating.mu)
    assert sum(late[50:]) / 150 == pytest.approx(1650, abs=50)


def test_a_result_moves_the_rating_by_how_surprising_it_is():
    even = LadderRating(RATINGS["level5"], 100)

    def change(place, *bots):
        return even.after(place, bots).mu - even.mu

    assert change(1, ("level9", 2)) > change(1, ("level5", 2)) > change(1, ("level1", 2)) > 0
    assert change(2, ("level5", 1)) == pytest.approx(-change(1, ("level5", 2)))
    assert change(1, ("level5", 1)) == change(2, ("level5", 1), ("level5", 3)) == pytest.approx(0)
    assert 1 < change(1, *[("level5", n) for n in (2, 3, 4, 5)]) / change(1, ("level5", 2)) < 2.5


def test_studying_a_loss_adds_no_second_loss(rftg):
    lost = finish(RecordedSave.create(new_game())).table
    (before,) = rftg("record", "--json").json["people"]
    finish(RecordedSave.create(branch(lost, 9, 0)), "easy")
    record = rftg("record", "--json").json
    (after,) = record["people"]
    assert (record["games"], after["games"], after["rating"]) == (1, 1, before["rating"])
    assert before["rating"] < before["rating_history"][0]
    assert [(game["practice"], game["unrated"]) for game in after["played"]] == [
        (False, None),
        (True, "replay"),
    ]
    assert all(
        part in rftg("record").out for part in ("practice: replayed", "Next opponent: level")
    )


def test_a_hint_makes_practice_of_a_game_across_saving_and_loading():
    save = RecordedSave.create(new_game())
    save.table.advance()
    save.table.mark_practice("hints")
    finish(RecordedSave.resume(open_game(save.path)))
    (ann,) = tallies(results())
    assert (ann.games, ann.rating, ann.played[0].unrated) == (1, None, "hints")


def test_an_unmarked_save_is_practice_if_its_seed_was_chosen_or_its_deal_already_played():
    chosen = new_game()
    chosen.seed = "7"
    for table, stand_in in ((chosen, "random"), (new_game(), "random"), (new_game(), "easy")):
        finish(RecordedSave.create(table), stand_in)
    assert [result.practice for result in results().values()] == ["seed", None, "replay"]


def test_a_game_from_a_position_or_among_people_is_not_rated():
    start = Position(players=[PlayerPosition(name, pool=["white"] * 5) for name in ("Ann", "Bo")])
    set_up, among_people = Table(Record(start), ["human", "normal"], "2" * 32), new_game()
    among_people.seats[1], among_people.stand_ins[1] = "human", "normal"
    for table in (set_up, among_people):
        finish(RecordedSave.create(table))
    ann = tallies(results())[0]
    assert ([game.unrated for game in ann.played], ann.rating) == (["start", "no_bots"], None)


def test_both_formats_of_the_record_open(rftg, home):
    (home / "record").mkdir(parents=True)
    for version in (1, 2):
        shutil.copy(FIXTURES / f"result-{version}.json", home / "record")
    (vega,) = rftg("record", "--json").json["people"]
    assert (vega["games"], vega["wins"]) == (2, 2)
    assert [game["unrated"] for game in vega["played"]] == ["old", None]
    assert vega["rating"] > vega["rating_history"][0]


def test_the_default_name_and_so_the_rating_outlast_a_change_of_language(home):
    assert name_on_record(words("ru"), Settings()) == "Вега"
    (home / "record").mkdir(parents=True)
    shutil.copy(FIXTURES / "result-2.json", home / "record")
    assert name_on_record(words("ru"), Settings()) == "Vega"
    assert name_on_record(words("ru"), Settings("Аня")) == "Аня"


def test_the_chart_puts_higher_ratings_higher():
    assert rating_chart([1010, 1050, 1100], 8, 2) == [("1100 ", "  █"), ("1000 ", "▂██")]


async def test_the_end_tells_the_rating_and_the_record_reviews_a_game_whose_save_is_gone():
    save = finish(RecordedSave.create(new_game()))
    (ann,) = tallies(results())
    async with showing(lambda: LocalTableScreen(HomeSitting(save))) as pilot:
        await press(pilot, "x")
        assert f"Ann: rating {ann.rating} {ann.played[0].change}" in screen_text(pilot.app)
        await press(pilot, "n")
        assert table_of(pilot.app.screen).seats == ["human", ann.next_opponent]
    delete_save(save.path)
    async with showing(RecordScreen) as pilot:
        await press(pilot, "down", "enter")
        assert isinstance(pilot.app.screen, ReviewScreen)
        await press(pilot, "escape", "n")
        assert table_of(pilot.app.screen).seats == ["human", ann.next_opponent]


async def test_an_old_entry_is_reviewed_from_its_save_while_that_is_there(home, examples):
    table = open_game(examples / "finished.json").table
    (home / "record").mkdir(parents=True)
    shutil.copy(FIXTURES / "result-1.json", home / "record" / f"{game_id(table)}.json")
    async with showing(RecordScreen) as pilot:
        await press(pilot, "enter")
        await settle(pilot)
        assert "was finished before" in screen_text(pilot.app)
        RecordedSave.create(table)
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, ReviewScreen)


def test_a_long_history_is_charted_from_its_start_to_its_end():
    lines = rating_chart(range(1001, 2001), 40, 5)
    assert (lines[0][0], lines[-1][0]) == ("2000 ", "1000 ") and lines[0][1].endswith("█")


def test_large_totals_keep_to_one_line_in_a_narrow_panel():
    finish(RecordedSave.create(new_game()))
    (tally,) = tallies(results())
    tally.by_faction = {4: Wins(1200, 610)}
    assert max(map(width_of, wins_rows(words("en"), tally, 38))) <= 38
