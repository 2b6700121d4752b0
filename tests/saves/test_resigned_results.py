"""In the fixture Cy resigns with 8 points, Ann forfeits with 5, and so Bo wins with 9."""

import json
import re
from pathlib import Path

import pytest

from rftg_tui.record.results import enter_result, results
from rftg_tui.saves.opening import decode, open_game
from rftg_tui.session.home import OpenedSave
from rftg_tui.text.catalogue import words
from rftg_tui.ui.render.saves import preview_rows
from rftg_tui.ui.screens.end import EndScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from tests.plain.driving import played
from tests.ui.driving import screen_text, showing

SAVE = Path(__file__).parent / "fixtures" / "format-3.json"
ENDING = "Too few players are left to go on. Bo wins."
en = words("en")


def test_the_commands_give_the_result(rftg):
    found = rftg("inspect", SAVE, "--json").json
    assert (found["places"], found["resigned"]) == ([2, 1, 3], [1, 3])
    assert [parts["total"] for parts in found["breakdown"]] == [5, 9, 8]
    assert rftg("inspect", SAVE, "--json", "--move", 33).json["resigned"] == []
    found = rftg("run", SAVE, "--json").json
    assert (found["step"], found["winners"], found["scores"]) == ("over", [2], [5, 9, 8])
    assert re.search(r"(?s)Winner: Bo.*Ann \(forfeited\).*Cy \(resigned\)", rftg("run", SAVE).out)
    assert re.search(f"(?s)Cy: resigns.*Ann: forfeits.*{ENDING}\n$", rftg("log", SAVE).out)
    assert re.search(rf"(?s){ENDING}.*3\. Cy \(resigned\): 8 ", rftg("post", SAVE).out)
    assert "is over" in rftg("hint", SAVE, "--seat", 2).err


def test_the_record_of_games_takes_the_same_result():
    enter_result(open_game(SAVE).table)
    (result,) = results().values()
    assert [(one.place, one.score, one.won) for one in result.players] == [
        (2, 5, False),
        (1, 9, True),
        (3, 8, False),
    ]


async def test_line_mode_gives_the_result():
    text = await played(open_game(SAVE).table, [])
    assert re.search(rf"(?s){ENDING}.*Place 1: Bo, 9.*Place 3: Cy \(resigned\), 8", text)


async def test_the_screens_give_the_result():
    opened = OpenedSave.open(SAVE)
    standings = r"(?s)1\. Bo .* 9\b.*2\. Ann +forfeited .* 5\b.*3\. Cy +resigned .* 8\b"
    preview = preview_rows(en, opened, 80, 24)
    assert re.search(standings, "\n".join("".join(span.text for span in row) for row in preview))
    async with showing(lambda: EndScreen(opened.standings, list)) as pilot:
        assert "Bo wins" in screen_text(pilot.app)
        assert re.search(standings, screen_text(pilot.app))
    async with showing(lambda: ReplayScreen(opened.replay(), at=34)) as pilot:
        assert "Cy: resigns" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("resigned", "message"),
    [
        ([{"seat": 4, "move": 1}], "resigned[0].seat: there is no seat 4"),
        ([{"seat": 1}], "resigned[0].move"),
        ([{"seat": 1, "move": 5}, {"seat": 1, "move": 6}], "only once"),
        ([{"seat": 1, "move": 999}], "after move 999"),
        ([{"seat": 1, "move": -1}], "after move -1"),
        ("Ann", "resigned: "),
    ],
)
def test_a_mistake_in_the_resignations_is_named(rftg, write, resigned, message):
    assert message in rftg("run", write(json.loads(SAVE.read_bytes()) | {"resigned": resigned})).err


def test_a_damaged_save_keeps_the_resignations_before_the_damage():
    keys = json.loads(SAVE.read_bytes())
    keys["moves"][60] = "1: nonsense"
    table = decode(json.dumps(keys), salvage=True).table
    assert (table.over, table.bot_at(0), table.bot_at(2)) == (False, None, "normal")
