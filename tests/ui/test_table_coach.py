"""Suggestions, hints and the tutor at the table. None of them may cost the player their draft."""

import threading

import pytest

from rftg_core import coach, parse_move
from tests.ui.driving import press, screen_text, settle
from tests.ui.tables import app_at, scripted, table_at


async def do(pilot, *keys):
    for key in keys:
        await press(pilot, key)
        await pilot.app.workers.wait_for_complete()
        await settle(pilot)


@pytest.mark.parametrize(
    ("step", "keys"),
    [
        ("assign", ["5"]),
        ("place", ["right"]),
        ("explore", ["space"]),
        ("ship", ["down", "tab"]),
        ("manage", ["left", "space"]),
    ],
)
async def test_a_hint_changes_nothing_until_taken_and_can_then_be_undone(step, keys):
    table = table_at(step)
    app, moves = app_at(table), len(table.record)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, *keys)
        before, prompt = screen_text(app), app.screen.prompt
        own = prompt.set_up()
        await do(pilot, "h")
        assert ("What you have set up" in screen_text(app)) == (own is not None)
        await do(pilot, "down", "escape")
        assert screen_text(app) == before and table.practice == "hints"
        await do(pilot, "h")
        best = app.screen.aside.advice[0].move
        await do(pilot, "enter")
        assert prompt.set_up()[0] == best
        await do(pilot, "u")
        assert prompt.set_up() == own and len(table.record) == moves


@pytest.mark.parametrize(("phase", "task"), [("settle", "build"), ("ship", "manage")])
async def test_a_hint_that_is_taken_is_played_whichever_answer_was_lit(phase, task):
    vega = {"name": "Vega", "pool": ["white", "white", "red"], "worlds": ["gem-world"]}
    table = scripted(
        [vega | {"population": ["blue", "brown"]}, {"name": "Rigel", "pool": ["white"]}],
        *(f"1: roll white:{phase} white:{phase} red:wild", "2: roll white:ship"),
        *(f"1: assign {phase}, {phase} white white red", "2: assign ship, ship white"),
        "table: extra ship",
    )
    assert table.state.players[0].task == task
    app, moves = app_at(table), len(table.record)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "tab", "h")
        best = app.screen.aside.advice[0].move
        await do(pilot, "enter", "enter")
    assert table.record.moves[moves] == best


@pytest.mark.parametrize(
    ("opening", "label"),
    [("rolled", "As rolled"), ("basic", "Basic suggestion"), ("coach", "Coach's suggestion")],
)
async def test_the_opening_layout_is_labeled_until_it_is_changed(opening, label):
    table = table_at("assign")
    app = app_at(table, opening_layout=opening)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "f9")
        assert label in screen_text(app)
        sitting = app.screen.sitting
        opening_layout = await sitting.coach_layout() or sitting.question().default[0]
        assert app.screen.prompt.draft.layout == opening_layout
        assert (table.practice == "hints") == (opening == "coach")
        await do(pilot, "right", "d")
        assert label not in screen_text(app)


async def test_each_column_shows_its_chance():
    table = table_at("assign")
    app, chances = app_at(table, phase_chances=True), coach.phase_chances(table.view(0))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await app.workers.wait_for_complete()
        await settle(pilot)
        row = next(line for line in screen_text(app).split("\n") if "Will it happen?" in line)
        del chances[app.screen.prompt.draft.selected]
    assert [word for word in row.split() if "%" in word] == [f"{c:.0%}" for c in chances.values()]
    assert "yours" in row and table.practice == "hints"


@pytest.mark.parametrize("size", [(80, 24), (40, 15)])
async def test_the_tutor_stops_a_blunder_once(monkeypatch, size):
    table = table_at("ship")
    blunder = coach.grade(table.view(0), [parse_move("1: trade purple gem-world blue")])
    monkeypatch.setattr(coach, "grade", lambda *_: blunder._replace(mark="blunder"))
    app, moves = app_at(table, tutor=True), len(table.record)
    async with app.run_test(size=size) as pilot:
        await do(pilot, "1")
        assert "Think again" in screen_text(app) and "Wait:" in screen_text(app)
        await do(pilot, "enter")
        assert "Think again" not in screen_text(app) and len(table.record) == moves
        await do(pilot, "1", "2")
        assert len(table.record) == moves + 1


async def test_a_coach_that_fails_costs_nothing(monkeypatch):
    monkeypatch.setattr(coach, "hint", lambda *_: 1 / 0)
    table = table_at("ship")
    app, moves = app_at(table), len(table.record)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "h", "1")
    assert len(table.record) == moves + 1 and table.practice is None


async def test_a_die_is_credited_to_the_power_that_moved_it():
    vega = {"name": "Vega", "pool": ["white"] * 5, "influence": ["isolation-policy"]}
    table = scripted(
        [vega, {"name": "Rigel", "pool": ["white"]}],
        "1: roll white:explore white:explore white:develop white:settle white:produce",
    )
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        app.screen.prompt.adopt(
            parse_move("1: assign settle, ship white white white, settle white, dictate white")
        )
        told = set()
        for _ in range(5):
            await do(pilot, "right")
            told |= {
                line.split("  ")[2].strip()
                for line in screen_text(app).split("\n")
                if "moved by" in line
            }
    assert "rolled Explore, and is moved by Isolation Policy." in told and len(told) == 2


async def test_keys_that_are_pressed_while_the_coach_thinks_act_afterwards(monkeypatch):
    table, may_answer, usual = table_at("assign"), threading.Event(), coach.hint
    monkeypatch.setattr(coach, "hint", lambda *asked: may_answer.wait() and usual(*asked))
    view, moves = table.view(0), len(table.record)
    async with app_at(table).run_test(size=(80, 24)) as pilot:
        await pilot.press("h", "2", "enter")
        may_answer.set()
        await do(pilot, "f9")
    assert table.record.moves[moves] == usual(view).best[1].move
