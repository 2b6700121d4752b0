from random import Random

import pytest
from textual import events
from textual.widgets import TextArea

from rftg_tui.settings.preferences import Settings
from rftg_tui.ui.app import RftgApp
from rftg_tui.ui.screens.gm import GmScreen
from tests.ui.driving import click_text, press, screen_text, settle


def app_for(game, language="en"):
    return RftgApp(lambda: GmScreen(game.path), Settings(pace="instant"), language)


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await previewed(pilot)


async def previewed(pilot):
    await settle(pilot)
    await pilot.app.workers.wait_for_complete()
    await settle(pilot)


async def test_a_post_is_pasted_entered_copied_and_undone(game, layout):
    game.worked_turn().others_assign()
    app, before = app_for(game), game.path.read_bytes()
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "Awaiting: Vega (roll)" in screen_text(app)
        await click_text(pilot, "1 Vega")
        await paste(pilot, layout.replace("\n", "\r"))
        assert "Selects Ship." in screen_text(app)
        assert game.path.read_bytes() == before
        await press(pilot, "ctrl+s")
        assert "Round 5: the reveal" in screen_text(app)
        assert (game.first.task, app.screen.query_one(TextArea).text) == ("remove", "")

        await press(pilot, "ctrl+f", "ctrl+y")
        assert app.clipboard.startswith("[b]Round 5: the reveal[/b]\nActive: Develop, Settle")

        await press(pilot, "ctrl+z", "enter")
        await settle(pilot)
        assert (game.first.task, game.table.ledger.format) == ("roll", "bbcode")


async def test_a_refused_post_stays_in_the_box_as_harmless_text(game):
    app = app_for(game.worked_turn(14))
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await paste(pilot, "hello \x1b\n1: найм 5Б")
        await press(pilot, "ctrl+s")
        assert "Line 1: hello ?" in screen_text(app)
        assert app.screen.query_one(TextArea).text == "hello ?\n1: найм 5Б"
        await press(pilot, "escape")
        assert "has not been entered" in screen_text(app)
        await press(pilot, "escape", "ctrl+o", "space")
        assert "[x]   1  hello ?" in screen_text(app)
        await press(pilot, "enter", "ctrl+s")
        assert game.table.state.round == 6


async def test_a_paste_replaces_a_refused_post_but_mends_it_from_inside(game):
    app = app_for(game.worked_turn(14))
    async with app.run_test(size=(80, 24)) as pilot:
        box = app.screen.query_one(TextArea)
        await paste(pilot, "hello")
        await paste(pilot, "5Б")
        assert box.text == "5Б"
        await press(pilot, "home")
        await paste(pilot, "найм ")
        assert box.text == "найм 5Б"


async def test_one_key_gives_the_answer_to_a_post_and_all_that_is_due(game):
    game.ok("new", "--human", "A", "B", "--dice", "auto", "--seed", 1, "--format", "bbcode")
    forms = [game.ok("post", "--seat", seat, "--form") for seat in (1, 2)]
    app = app_for(game)
    async with app.run_test(size=(80, 24)) as pilot:
        await paste(pilot, "hello")
        await press(pilot, "ctrl+d", "enter", "escape")
        assert app.clipboard.startswith("[b]Your post could not be entered.")
        await paste(pilot, forms[0])
        await press(pilot, "ctrl+s", "ctrl+d")
        copied = []
        for _ in range(3):
            await press(pilot, "enter", "down")
            copied.append(app.clipboard)
    receipt, public, private = copied
    assert receipt.startswith("[b]Your form is entered.")
    assert "B: starting tiles" in public
    assert "In hand" not in public
    assert private.endswith(forms[1].strip())


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_every_seat_and_view_shows_in_russian_and_follows_the_file(game, size):
    app = app_for(game.worked_turn(13), "ru")
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        assert all(name in screen_text(app) for name in game.table.record.names)
        await press(pilot, "tab", "ctrl+l", "ctrl+l")
        assert "личное сообщение" in screen_text(app)
        game.worked_turn(14)
        app.screen.reload()
        await press(pilot, "ctrl+n", "ctrl+b")
        assert "Раунд 5: итоги" in screen_text(app)
        assert "…" not in screen_text(app)


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+q"])
async def test_quitting_asks_about_an_unsent_post(game, key):
    app = app_for(game.worked_turn(14))
    async with app.run_test(size=(80, 24)) as pilot:
        await paste(pilot, "найм 5Б")
        await press(pilot, key, key)
        assert "has not been entered" in screen_text(app)
        await press(pilot, "escape")
        assert (app.return_code, app.screen.query_one(TextArea).text) == (None, "найм 5Б")
        await pilot.press(key, "enter")
    assert app.return_code == 0


async def test_an_entry_is_amended_after_its_changes_are_shown(game):
    game.worked_turn(13).move("trade Earth's Lost Colony")
    app, before = app_for(game), game.path.read_bytes()
    async with app.run_test(size=(140, 40)) as pilot:
        await paste(pilot, "unsent")
        await press(pilot, "ctrl+g", "enter")
        box = app.screen.query_one(TextArea)
        assert box.text == "trade Earth's Lost Colony"
        box.text = "trade Comet Zone"
        await previewed(pilot)
        assert "+ round 5, Vega: trade blue comet-zone" in screen_text(app)
        assert game.path.read_bytes() == before
        await press(pilot, "ctrl+s", "enter")
        await previewed(pilot)
        assert (game.first.credits, box.text) == (6, "unsent")


async def test_a_seat_is_handed_to_a_bot_and_to_a_new_player(game):
    app = app_for(game.worked_turn())
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "tab", "ctrl+t", "down", "enter")
        await previewed(pilot)
        assert "a bot plays" in screen_text(app)
        await press(pilot, "ctrl+t", "end", "enter", *"Lyra", "enter")
        await previewed(pilot)
        assert (game.first.name, game.table.ledger.pending.stand_ins) == ("Lyra", [])


async def test_random_keys_and_pastes_leave_a_game_that_opens(game, layout):
    keys = [f"ctrl+{letter}" for letter in "sszgtlbnforyd"]
    keys += [
        "tab",
        "tab",
        "enter",
        "enter",
        "down",
        "up",
        "end",
        "pagedown",
        "f2",
        "space",
        "a",
        "backspace",
    ]
    posts = [layout, "2: white 1 - ship", "найм 5Б", "отмена: всё", "[s]\x1b[2J", "[b]x[/b]"]
    app, rng = app_for(game.worked_turn()), Random(4)
    async with app.run_test(size=(80, 24)) as pilot:
        for _ in range(60):
            if rng.random() < 0.2:
                await paste(pilot, rng.choice(posts))
            else:
                await press(pilot, rng.choice(keys))
        await previewed(pilot)
        assert app.return_code is None
    assert game.ok("entries")
