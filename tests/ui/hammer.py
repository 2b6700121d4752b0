"""Seeded random keys, pastes, clicks and resizes.

For a long run: python -m tests.ui.hammer FIRST LAST [START...]
"""

import asyncio
import os
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from textual import events

from rftg_tui.game.seating import new_table
from rftg_tui.game.study import Study
from rftg_tui.record.results import enter_result
from rftg_tui.record.saving import RecordedSave
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeSitting
from rftg_tui.session.practice import Practice
from rftg_tui.system.folders import saves_folder
from rftg_tui.text.catalogue import words
from rftg_tui.ui.screens.gm import GmScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.menu import MenuScreen
from rftg_tui.ui.screens.new_game import NewGameScreen
from rftg_tui.ui.screens.practice import PracticeScreen
from rftg_tui.ui.screens.record import RecordScreen
from rftg_tui.ui.screens.replay import ReplayScreen, review_screen
from rftg_tui.ui.screens.saves import SavesScreen
from rftg_tui.ui.screens.settings import SettingsScreen
from rftg_tui.ui.screens.tiles import TilesScreen
from rftg_tui.ui.screens.tutorial import TutorialScreen
from tests.session.sittings import replay_of, table_of
from tests.ui.driving import click_at, mouse, press, screen_text, settle, targets
from tests.ui.tables import app_for, crowded_table, table_at

EXAMPLES = Path(__file__).parents[2] / "saves"
KEYS = [
    *["enter"] * 14,
    *["left", "right", "up", "down", "space"] * 3,
    *"1234566ddruuyhvilt:?osapnwcгв[/",
    *["escape"] * 4,
    *("tab", "shift+left", "shift+right", "pageup", "pagedown", "home", "end", "backspace"),
    *("f2", "ctrl+p", "delete", "q", "shift+tab", "ctrl+ы", "left_control", "ctrl+a"),
]
PASTES = ["", "[b]x[/", "two\nlines\r\n", "\x1b[31m\x00", "漢字\u202e é", "1 2 enter " * 600]
SIZES = [(80, 24)] * 4 + [
    (140, 40),
    (120, 32),
    (100, 30),
    (81, 50),
    (200, 24),
    (250, 70),
    (40, 15),
    (44, 32),
    (60, 20),
    (120, 15),
    (40, 10),
    (1, 1),
]


def _game(*sitters):
    def first(rng):
        table = new_table(
            words("en"), [(player_kind, "") for player_kind in sitters], str(rng.random())
        )
        return LocalTableScreen(HomeSitting(RecordedSave.create(table)))

    return first


def _late_game(rng):
    table = table_at("assign")
    table.seats[1:] = ["random"] * 4
    table.seed, table.options = "1", type(table.options)()
    return LocalTableScreen(HomeSitting(RecordedSave.create(table)))


def _example(rng):
    return rng.choice(sorted(saves_folder().glob("*.json")))


def _record(rng):
    enter_result(open_game(EXAMPLES / "finished.json").table)
    return RecordScreen()


def _manual_game(rng):
    return GmScreen(RecordedSave.create(table_at("explore")).path)


def _first_rounds(rng):
    table = open_game(EXAMPLES / "finished.json").table
    table.rewind(table.record.round_start(rng.choice([2, 3])))
    return table


def _practice(rng):
    table = _first_rounds(rng)
    table.seats[0] = "human"
    return PracticeScreen(Practice(Study(own_games=lambda: [(table, 0)])))


STARTS = {
    "menu": lambda rng: MenuScreen(),
    "new game": lambda rng: NewGameScreen(),
    "settings": lambda rng: SettingsScreen(),
    "saves": lambda rng: SavesScreen(),
    "record": _record,
    "tiles": lambda rng: TilesScreen(),
    "duel": _game("human", "random"),
    "hot seat": _game("human", "easy", "human", "random", "normal"),
    "late game": _late_game,
    "crowded": lambda rng: LocalTableScreen(HomeSitting(RecordedSave.create(crowded_table()))),
    "tutorial": lambda rng: TutorialScreen(),
    "replay": lambda rng: ReplayScreen(replay_of(open_game(_example(rng)).table)),
    "review": lambda rng: review_screen(replay_of(_first_rounds(rng)), 0),
    "practice": _practice,
    "game master": _manual_game,
}


async def _poke(pilot, rng):
    app, chance = pilot.app, rng.random()
    spots = list(targets(app).values()) if chance < 0.25 else []
    anywhere = rng.randrange(app.size.width), rng.randrange(app.size.height)
    if chance < 0.2:
        await click_at(pilot, *rng.choice([*spots, anywhere]))
    elif chance < 0.25:
        for kind in (events.MouseDown, events.MouseUp):
            await mouse(pilot, kind, *rng.choice([*spots, anywhere]))
    elif chance < 0.28 or (app.size.width < 80 and chance < 0.6):
        size = rng.choice(SIZES)
        app.post_message(events.Resize(type(app.size)(*size), type(app.size)(*size)))
        await settle(pilot)
    elif chance < 0.31:
        app.post_message(events.Paste(rng.choice(PASTES)))
        await settle(pilot)
    elif chance < 0.35:
        kind = rng.choice([events.MouseScrollDown, events.MouseScrollUp, events.MouseMove])
        await mouse(pilot, kind, *anywhere)
    else:
        # Several at once, as a quick typist or a slow connection sends them.
        for key in rng.choices(KEYS, k=rng.choice([0, 0, 0, 2])):
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        await press(pilot, rng.choice(KEYS))


async def _poke_unless_it_quits(pilot, rng):
    """Pilot would wait in vain for an app that quit in the middle of a burst of keys."""
    poking = asyncio.ensure_future(asyncio.wait_for(_poke(pilot, rng), 60))
    while not (poking.done() or pilot.app._exit):
        await asyncio.wait([poking], timeout=0.2)
    if poking.done():
        poking.result()
    poking.cancel()


async def hammer(start, seed, pokes):
    """Returns how many different screens were drawn."""
    rng = Random(seed)
    shutil.copytree(EXAMPLES, saves_folder(), dirs_exist_ok=True)
    seen = set()
    while pokes > 0:
        looks = {
            "theme": rng.choice(["dark", "mono"]),
            "pace": rng.choice(["instant", "instant", "fast"]),
            "opening_layout": rng.choice(["rolled", "basic", "basic", "coach"]),
            "phase_chances": rng.random() < 0.3,
            "tutor": rng.random() < 0.2,
        }
        app = app_for(lambda: STARTS[start](rng), rng.choice(["en", "ru"]), **looks)
        async with app.run_test(size=(80, 24), notifications=True) as pilot:
            await settle(pilot)
            while pokes > 0 and not app._exit:
                pokes -= 1
                await _poke_unless_it_quits(pilot, rng)
                if not app._exit:
                    seen.add(screen_text(app))
            for screen in app.screen_stack:
                if isinstance(screen, LocalTableScreen) and screen.sitting.path.exists():
                    assert (
                        open_game(screen.sitting.path).table.record.moves
                        == table_of(screen).record.moves
                    )
    return len(seen)


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["RFTG_HOME"] = folder
            names = sys.argv[3:] or list(STARTS)
            name = names[number % len(names)]
            print(number, name, flush=True)
            asyncio.run(hammer(name, number, 600))
