from concurrent.futures import ThreadPoolExecutor

import pytest

from rftg_core import IllegalMove, coach, parse_move
from rftg_core.record import Record
from rftg_core.view import REFEREE, WATCHER
from rftg_tui.game.defaults import default_move
from rftg_tui.game.table import Table
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem
from tests.game.test_study import Broken, lost_game
from tests.session.sittings import sitting_at
from tests.ui.tables import table_at

TRADE = parse_move("1: trade purple gem-world blue")
COACHED = Settings(opening_layout="coach", phase_chances=True, tutor=True)


def test_people_at_one_keyboard_are_asked_in_turn():
    table = Table(Record(list("abcd")), ["human", "easy", "human", "human"], "1")
    table.run_bots()
    sitting = sitting_at(table, [0, 2, 3])
    assert (sitting.view.seat, sitting.due, sitting.look().question) == (WATCHER, 0, None)
    sitting.hand_over(3)
    assert (sitting.view.seat, sitting.due) == (3, 3)
    table.play(default_move(table.view(3)))
    assert sitting.due == 0
    table.stand_ins[0] = "easy"
    assert sitting.due == 2
    assert sitting_at(table, [3]).due is None
    with pytest.raises(IllegalMove, match="not_your_seat"):
        sitting.hand_over(1)


async def test_an_answer_is_played_once_and_can_be_undone_and_redone():
    table = table_at("ship")
    sitting = sitting_at(table)
    turn = sitting.look().question.turn
    await sitting.answer(turn, [TRADE])
    with pytest.raises(IllegalMove, match="too_late"):
        await sitting.answer(turn, [TRADE])
    assert (sitting.can_undo, sitting.can_redo) == (True, False)
    assert await sitting.undo() == TRADE
    assert sitting.can_redo and not sitting.takes_answer_to(turn)
    assert await sitting.redo() == TRADE == table.record.moves[-1]


async def test_a_watcher_can_do_nothing():
    table = table_at("ship")
    table.play(TRADE)
    watcher = sitting_at(table, [], COACHED)
    with pytest.raises(IllegalMove, match="not_your_seat"):
        await watcher.answer(watcher.turn, [TRADE])
    with pytest.raises(Problem):
        await watcher.hint()
    assert (await watcher.undo(), await watcher.redo(), watcher.look().question) == (None,) * 3
    assert table.practice is None


def test_the_open_view_is_given_only_once_the_game_is_over():
    with pytest.raises(Problem, match="not_over"):
        sitting_at(table_at("ship")).replay()
    assert sitting_at(lost_game()).replay().look(REFEREE, 0).view.seat == REFEREE


async def test_where_hints_are_not_allowed_no_setting_brings_the_coach():
    table = table_at("assign")
    sitting = sitting_at(table, settings=COACHED, hints=False, executor=Broken())
    assert await sitting.coach_layout() is None
    assert await sitting.phase_chances() is None
    assert await sitting.objection(sitting.question().default) is None
    with pytest.raises(Problem, match="no_hints"):
        await sitting.hint()
    assert (sitting.question().opening, table.practice) == ("basic", None)


@pytest.mark.parametrize("ask", ["hint", "coach_layout", "phase_chances"])
async def test_the_coach_thinks_in_its_executor_and_its_help_makes_practice(ask):
    table = Table(Record(["a", "b"]), ["human", "easy"], "1")
    table.run_bots()
    table.play(default_move(table.view(0)))
    table.run_bots()
    with pytest.raises(Problem, match="failed"):
        await getattr(sitting_at(table, settings=COACHED, executor=Broken()), ask)()
    assert table.practice is None
    with ThreadPoolExecutor(1) as executor:
        assert await getattr(sitting_at(table, settings=COACHED, executor=executor), ask)()
    assert table.practice == "hints"


@pytest.mark.parametrize("mark", ["blunder", "mistake"])
async def test_the_tutor_objects_only_to_a_legal_blunder(monkeypatch, mark):
    table = table_at("ship")
    grade = coach.grade(table.view(0), [TRADE])._replace(mark=mark)
    monkeypatch.setattr(coach, "grade", lambda *_: grade)
    sitting = sitting_at(table, settings=COACHED)
    assert await sitting.objection([parse_move("1: stock white")]) is None
    assert table.practice is None
    assert await sitting.objection([TRADE]) == (grade if mark == "blunder" else None)
    assert table.practice == "hints"
