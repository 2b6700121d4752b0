from random import Random

from rftg_core import score
from rftg_tui.game.seating import new_table
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeSitting
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.scene import Button, Column, Die
from rftg_tui.ui.screens.curtain import CurtainScreen
from rftg_tui.ui.screens.end import EndScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.menu import MenuScreen
from tests.session.sittings import table_of
from tests.ui.driving import click, click_text, press, screen_text, settle, targets
from tests.ui.tables import app_for


def game(*sitters, seed="3"):
    save = SaveFile.create(
        new_table(words("en"), [(player_kind, "") for player_kind in sitters], seed)
    )
    return save, app_for(lambda: LocalTableScreen(HomeSitting(save)))


async def to_the_end(pilot, act):
    await settle(pilot)
    screen = next(s for s in pilot.app.screen_stack if isinstance(s, LocalTableScreen))
    for _ in range(1000):
        await screen.sitting.settled()
        await settle(pilot)
        if isinstance(pilot.app.screen, EndScreen):
            return screen
        await act(screen)
    raise AssertionError(screen_text(pilot.app))


async def test_enter_alone_plays_from_the_menu_to_the_end_and_a_rematch_follows(home):
    (home / "saves").mkdir(parents=True)
    app = app_for(MenuScreen)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "enter", "enter")
        screen = await to_the_end(pilot, lambda _: press(pilot, "enter"))
        assert open_game(screen.sitting.path).table.state == table_of(screen).state
        text = screen_text(app)
        assert all(str(score(player)) in text for player in table_of(screen).state.players)
        await press(pilot, "r")
        again = table_of(app.screen)
        assert (again.record.names, again.seats) == (
            table_of(screen).record.names,
            table_of(screen).seats,
        )
        assert again.state.round == 1 and again.seed != table_of(screen).seed


async def test_a_whole_game_by_mouse():
    save, app = game("human", "normal")
    rng = Random(1)
    async with app.run_test(size=(80, 24)) as pilot:

        async def act(screen):
            for kind in (Die, Column):
                if hits := [
                    hit
                    for hit in targets(app)
                    if isinstance(hit, kind) and screen.prompt.takes(hit)
                ]:
                    await click(pilot, rng.choice(hits))
            buttons = [hit for hit in targets(app) if isinstance(hit, Button)]
            await click(pilot, rng.choice(buttons) if buttons else Do("confirm"))
            if screen.prompt and screen.prompt.fault and not buttons:
                await click(pilot, Do("reset"))
                await click(pilot, Do("confirm"))

        await to_the_end(pilot, act)
        await click_text(pilot, "table")
        assert "The game is over" in screen_text(app)
    assert save.table.over


async def test_the_same_seed_and_decisions_give_the_same_game():
    save, app = game("easy", "human", "normal")
    async with app.run_test(size=(140, 40)) as pilot:
        await to_the_end(pilot, lambda _: press(pilot, "enter"))
    twin = game("easy", "human", "normal")[0].table
    twin.run_bots()
    while not twin.over:
        twin.play(save.table.record.moves[len(twin.record)])
        twin.run_bots()
    assert twin.record.moves == save.table.record.moves


async def test_a_curtain_keeps_each_persons_secrets():
    save, app = game("human", "human")
    t, curtains = words("en"), []
    async with app.run_test(size=(140, 40)) as pilot:

        async def act(screen):
            covered, text = isinstance(app.screen, CurtainScreen), screen_text(app)
            curtains.append(covered)
            for player in save.table.state.players:
                if covered or player.seat != screen.sitting.seat:
                    seen = [e.tile for e in save.table.events(-1) if hasattr(e, "tile")]
                    seen += [
                        tile for e in save.table.events(-1) for tile in getattr(e, "abandoned", ())
                    ]
                    buried = set(player.developments[1:] + player.worlds[1:]) - set(seen)
                    assert not [tile for tile in buried if f"{tile_name(t, tile)} " in text]
            assert covered or screen.sitting.seat in save.table.state.awaiting
            await press(pilot, "enter")

        await to_the_end(pilot, act)
    assert curtains[0] and sum(curtains) > 20
