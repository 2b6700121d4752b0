"""Every decision, by keyboard and by mouse, and what is shown while it is made."""

import pytest
from textual import events

from rftg_core import format_move, parse_move
from rftg_core.bots.normal import suggested_layouts
from rftg_core.dice import PHASES
from rftg_tui.session.question import question_for
from rftg_tui.text.catalogue import words
from rftg_tui.ui.prompts.asking import blank_prompt
from rftg_tui.ui.prompts.controls import Key
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.scene import Button, Column, Die, Seat, Tile
from tests.ui.driving import click, click_text, mouse, press, screen_text, settle, targets
from tests.ui.tables import ROUND, app_at, scripted, table_at

RIGEL = {"name": "Rigel", "pool": ["white"], "influence": ["new-sparta"]}


async def do(pilot, *inputs):
    await settle(pilot)
    for given in inputs:
        await (press(pilot, given) if isinstance(given, str) else click(pilot, given))


async def played(table, *inputs, count=1, **settings):
    before = len(table.record)
    app = app_at(table, **settings)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, *inputs)
    return "; ".join(map(format_move, table.record.moves[before : before + count]))


def assigning(roll, *powers):
    pool = [die.split(":")[0] for die in roll.split()]
    vega = {"name": "Vega", "pool": pool, "influence": list(powers), "worlds": ["gem-world"]}
    return scripted([vega, RIGEL], f"1: roll {roll}")


async def as_rolled(pilot):
    await settle(pilot)
    pilot.app.screen.prompt.draft.as_rolled()
    pilot.app.screen.prompt.draft.picked = 0
    pilot.app.screen.paint()


@pytest.mark.parametrize(
    ("step", "inputs", "expected"),
    [
        ("explore", ["1"], "stock white"),
        ("explore", [Button(0)], "stock white"),
        (
            "explore",
            ["space", "down", "space", "enter"],
            "scout white abandon space-marines outlaw-world",
        ),
        (
            "explore",
            [Tile("galactic-federation")] * 2 + [Button(1)],
            "scout white abandon galactic-federation",
        ),
        ("rearrange", [Tile("asteroid-belt"), Button(1)], "lift asteroid-belt"),
        ("rearrange", [Tile("outlaw-world"), "2"], "lift organic-shipyards"),
        ("rearrange", ["1"], "done"),
        ("place", [Tile("asteroid-belt"), "space", "enter"], "place asteroid-belt top"),
        ("place", [Tile("local-subsidies"), "down", "right", "enter"], "place asteroid-belt"),
        ("place", ["4"], "place asteroid-belt"),
        ("remove", [Die("jungle-world", 0), Button(0)], "remove jungle-world green"),
        ("remove", [Die("ship", 0), "right", "enter"], "remove ship brown"),
        ("produce", [Die("produce", 0), Tile("gem-world"), Button(0)], "produce white gem-world"),
        ("ship", [Die("ship", 1), Tile("gem-world"), Button(2)], "trade brown gem-world blue bank"),
        (
            "ship",
            [Die("ship", 0), Tile("gem-world"), "left", "down", "2"],
            "consume yellow jungle-world green",
        ),
    ],
)
async def test_a_decision_gives_its_move(step, inputs, expected):
    assert await played(table_at(step), *inputs) == f"1: {expected}"


async def test_builders_are_picked_and_then_kept():
    vega = {
        "name": "Vega",
        "pool": ["white", "red", "green"],
        "worlds": ["gem-world"],
        "influence": ["galactic-exchange"],
    }
    table = scripted(
        [vega, RIGEL],
        *("1: roll white:settle red:settle green:settle", "2: roll white:ship"),
        *(
            "1: assign settle, settle white red green",
            "2: assign ship, ship white",
            "table: extra ship",
        ),
    )
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        for die in list(app.screen.prompt.marks.builders):
            await do(pilot, die)
        await do(pilot, Die("settle", 0), "enter")
        assert "Pick 1 more die" in screen_text(app)
        await do(pilot, Die("settle", 2))
        await do(pilot, "2", Die("settle", 0), Button(0))
    assert "1: build white green keep green" in map(format_move, table.record.moves)


async def test_an_empty_pool_is_explained_and_a_recall_mends_it():
    vega = {"name": "Vega", "pool": ["white"], "worlds": ["gem-world"]}
    table = scripted(
        [vega, RIGEL],
        *("1: roll white:settle", "2: roll white:ship", "1: assign settle, settle white"),
        *("2: assign ship, ship white", "table: extra ship"),
    )
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "space", "enter")
        assert table.state.step == "manage" and "empty" in screen_text(app)
        await do(pilot, Die("settlers", 0), Button(0))
    assert table.state.players[0].pool == ("white",) and table.state.round == 13


async def test_the_verdict_and_the_yields_follow_every_move():
    table = assigning("white:explore white:explore red:explore", "shipping-affinity")
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await as_rolled(pilot)
        assert "$6 or" in screen_text(app) and "3 tiles" in screen_text(app)
        await do(pilot, "3", "left", "3")
        assert "R  cannot get to Settle. Make another die the Dictator" in screen_text(app)
        await do(pilot, "enter")
        assert table.state.players[0].layout is None
        await do(pilot, Die("roll", 1), "d")
        assert dict(app.screen.scene().arrangement.powers) == {
            "dictate": True,
            "shipping-affinity": False,
        }
        assert "finishes" in screen_text(app)
        await do(pilot, "5", Die("roll", 2), Column("explore"))
        assert dict(app.screen.scene().arrangement.powers) == {
            "dictate": False,
            "shipping-affinity": True,
        }
        await do(pilot, Do("confirm"))
    assert (
        format_move(table.record.moves[-1])
        == "1: assign settle, explore red, settle white, ship white"
    )


async def test_dice_are_dragged_and_a_heading_selects_its_phase():
    table = assigning("white:explore white:explore red:wild")
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await as_rolled(pilot)
        await mouse(pilot, events.MouseDown, *targets(app)[Die("roll", 2)])
        await mouse(pilot, events.MouseUp, *targets(app)[Column("develop")])
        await do(pilot, Column("ship", True), "enter")
    assert (
        format_move(table.record.moves[-1])
        == "1: assign ship, explore white, develop red, ship white"
    )


async def test_another_phase_comes_with_its_own_suggestion_until_a_die_is_moved():
    table = assigning("white:explore white:produce red:wild red:settle", "shipping-affinity")
    suggested = {layout.selected: layout for layout in suggested_layouts(table.view(0))}
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        for _ in PHASES:
            await do(pilot, "down")
            draft = app.screen.prompt.draft
            assert draft.layout == suggested[draft.selected]
        await do(pilot, Column("ship", True))
        assert draft.layout == suggested["ship"]
        await do(pilot, Die("roll", 0), "2", "up")
        assert draft.selected == "produce" and draft.spots[0] == "develop"


async def test_a_reset_does_not_put_the_roll_in_place_of_a_suggestion():
    table = table_at("assign")
    suggested = {layout.selected: layout for layout in suggested_layouts(table.view(0))}
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "r", "r")
        draft = app.screen.prompt.draft
        for _ in PHASES:
            await do(pilot, "down")
            assert draft.layout == suggested[draft.selected]


async def test_a_layout_can_be_replaced_while_others_think():
    table = assigning("white:explore")
    assert await played(table, "1", "enter", "u", "5", "enter") == "1: assign ship, ship white"


async def test_undo_and_redo_stop_at_a_draw():
    table = table_at("place")
    start = len(table.record)
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "enter", "enter")
        placed = table.record.moves
        await do(pilot, "u", "u", "u")
        assert len(table.record) == start
        await do(pilot, "y", Do("redo"))
    assert table.record.moves == placed


async def test_a_rivals_zones_and_a_tiles_text_are_a_key_or_a_click_away():
    app = app_at(table_at("ship"))
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "v")
        assert "Comet Zone · brown world, 3" in screen_text(app)
        assert "Spice World" not in screen_text(app)
        await do(pilot, Seat(2), Tile("new-economy"))
        assert "New Economy · development, 6" in screen_text(app)
        await do(pilot, "escape", Tile("galactic-bankers"))
        assert "Galactic Bankers · development, 6" in screen_text(app)


async def test_keys_work_on_a_russian_layout_and_can_be_changed():
    assert await played(table_at("ship"), "1", "г") == ""
    assert await played(table_at("ship"), "1", "z", keys={"undo": "z"}) == ""
    assert await played(table_at("ship"), "1", "u", keys={"undo": "z"}) != ""


async def test_a_typed_move():
    text = ["space" if letter == " " else letter for letter in "stock white"]
    assert await played(table_at("explore"), ":", *text, "enter") == "1: stock white"


async def test_a_hint_is_set_up_for_confirming():
    table = table_at("ship")
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "h")
        await app.workers.wait_for_complete()
        second, before = app.screen.aside.advice[1].move, len(table.record)
        await do(pilot, "2")
        assert len(table.record) == before
        await do(pilot, "enter")
    assert table.record.moves[before] == second


async def test_any_key_skips_a_pause_and_does_nothing_else():
    table = table_at("ship")
    app = app_at(table, seats=(), pace="slow")
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        table.play(*map(parse_move, ROUND["manage"]))
        await settle(pilot)
        assert "Any key skips" in screen_text(app)
        await do(pilot, "1")
        assert "Any key skips" not in screen_text(app) and table.state.step == "manage"


async def test_a_small_window_says_so_and_the_draft_survives_resizing():
    app = app_at(table_at("assign"))
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "4")
        before = screen_text(app)
        await pilot.resize_terminal(30, 20)
        await settle(pilot)
        await do(pilot, "2")
        assert "needs 40×15" in screen_text(app)
        for size in ((140, 40), (80, 24)):
            await pilot.resize_terminal(*size)
            await settle(pilot)
        assert screen_text(app) == before


async def test_undo_takes_back_the_last_die_moved():
    app = app_at(table_at("assign"))
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "right", "left")
        before = screen_text(app)
        await do(pilot, "4", "right", "d", "u", "u")
        assert screen_text(app) == before
        await do(pilot, "u")
        assert "Undo goes no further" in screen_text(app)
        await do(pilot, "right", "left")
        assert screen_text(app) == before


async def test_all_explorers_stock_with_one_key():
    vega = {"name": "Vega", "pool": ["white", "red", "blue"]}
    table = scripted(
        [vega, RIGEL],
        *("1: roll white:explore red:explore blue:explore", "2: roll white:ship"),
        *("1: assign explore, explore white red blue", "2: assign ship, ship white"),
        "table: extra ship",
    )
    assert await played(table, "3", count=3) == "1: stock white; 1: stock red; 1: stock blue"


async def test_undo_at_the_curtain_hands_the_keyboard_back_first():
    table = table_at("start")
    app = app_at(table, seats=range(5))
    async with app.run_test(size=(80, 24)) as pilot:
        await do(pilot, "enter", "enter", "u")
        await settle(pilot)
        assert "Pass the keyboard" in screen_text(app) and app.screen._coming == 0
        assert table.state.players[0].task == "start"
        await do(pilot, "enter")
        assert "Start with these two" in screen_text(app)


@pytest.mark.parametrize(("step", "label"), [("produce", "Produce all"), ("ship", "Consume all")])
async def test_one_key_answers_all_of_a_phase(step, label):
    table = table_at(step)
    app = app_at(table)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await click_text(pilot, label)
    assert table.state.step != step


async def test_one_key_scouts_with_all_tiles_abandoned_or_all_but_the_tops():
    buried = "1: scout white abandon galactic-federation lost-species-ark-world"
    assert await played(table_at("explore"), "3") == buried
    assert len((await played(table_at("explore"), "4")).split()) == 8


def test_a_lit_scout_may_lapse_when_a_rival_takes_the_last_tile():
    vega = {"name": "Vega", "pool": ["white"]}
    table = scripted(
        [vega, RIGEL],
        *("1: roll white:explore", "2: roll white:ship", "1: assign explore, explore white"),
        *("2: assign ship, ship white", "table: extra ship"),
    )
    view = table.view(0)
    prompt = blank_prompt(words("en"), view, question_for(view))
    prompt.press(Key.NEXT)
    view.in_bag = 0
    assert prompt.rows(80) and prompt.set_up() is None


async def test_undo_takes_back_a_mark_before_a_move():
    table = table_at("manage")
    app, moves = app_at(table), len(table.record)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        before = screen_text(app)
        await do(pilot, "space", "space", "u", "u")
        assert screen_text(app) == before and len(table.record) == moves
        await do(pilot, "u")
        assert len(table.record) < moves


async def test_a_second_dictator_relieves_the_first():
    app = app_at(assigning("white:explore white:develop red:settle"))
    async with app.run_test(size=(80, 24)) as pilot:
        await as_rolled(pilot)
        await do(pilot, Die("roll", 1), "d", Die("roll", 2), "d")
        assert app.screen.prompt.draft.spots == ["explore", "develop", "dictate"]
