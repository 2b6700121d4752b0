import json
import random
import shutil

import pytest

from rftg_core.view import REFEREE
from rftg_tui.game.timeline import Timeline, branch
from rftg_tui.record.results import enter_result
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.listing import latest_unfinished, list_saves
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeReplay
from rftg_tui.system import folders
from rftg_tui.text.names import tile_name
from rftg_tui.ui.render.replay import Seek
from rftg_tui.ui.screens.gm import GmScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.record import RecordScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.screens.saves import LocalReplayScreen, SavesScreen
from tests.session.sittings import replay_of, table_of
from tests.ui.driving import click, press, screen_text, settle, showing, targets


@pytest.fixture
def finished(examples):
    return open_game(examples / "finished.json").table


@pytest.fixture
def folder():
    folders.saves_folder().mkdir(parents=True)
    return folders.saves_folder()


def test_a_timeline_stops_at_every_round_and_phase_both_ways(finished):
    record, timeline = finished.record, Timeline(finished.record)

    def stops(stride, forward):
        while (following := timeline.next_stop(stride, forward)) != timeline.at:
            timeline.at = following
            yield following

    starts = [record.round_start(number) for number in range(1, 16)]
    assert list(stops("round", True)) == [*starts, len(record)]
    phases = list(stops("phase", False))
    moments = [(state.round, state.step) for state in map(record.state_at, phases)]
    assert moments == list(dict.fromkeys((e.round, e.step) for e in record.entries))[::-1]


def test_a_branch_of_a_bots_game_seats_a_person_and_keeps_the_dice(finished):
    finished.seats[0] = "normal"
    start = finished.record.round_start(5)
    table = branch(finished, start, 2)
    table.advance()
    assert table.seats == ["normal", "normal", "human"]
    assert table.record.moves == finished.record.moves[: start + 3]


async def test_a_replay_steps_by_key_and_by_mouse(finished):
    async with showing(lambda: ReplayScreen(replay_of(finished))) as pilot:
        timeline = pilot.app.screen.timeline
        await press(pilot, "]", "]", "right", "right", "left")
        assert timeline.at == finished.record.round_start(3) + 1
        assert "Round 3  Assign" in screen_text(pilot.app)
        await click(pilot, Seek(finished.record.round_start(9)))
        await press(pilot, "c")
        assert "Scores after each round" in screen_text(pilot.app)
        await click(pilot, ("round", 12))
        assert timeline.at == finished.record.round_start(12)
        assert "play on" not in screen_text(pilot.app)


async def test_a_replay_hides_from_a_seat_what_it_did_not_know(examples):
    table = open_game(examples / "five-players.json").table
    async with showing(lambda: ReplayScreen(replay_of(table), at=189), size=(140, 40)) as pilot:
        assert "Mining League" in screen_text(pilot.app)
        await press(pilot, "2")
        for _ in table.seats:
            await press(pilot, "v")
            assert "Mining League" not in screen_text(pilot.app)
        assert "Vega: draws a tile" in screen_text(pilot.app)


async def test_playing_on_starts_a_new_save_and_leaves_the_original(finished):
    moves = finished.record.moves
    async with showing(lambda: LocalReplayScreen(HomeReplay(finished), REFEREE, 100)) as pilot:
        await press(pilot, "p")
        assert isinstance(pilot.app.screen, LocalTableScreen)
    (saved,) = list_saves()
    assert open_game(saved.path).table.record.moves[:100] == moves[:100]
    assert (saved.over, finished.record.moves) == (False, moves)


async def test_saves_are_previewed_renamed_and_deleted_after_asking(folder, game):
    (folder / "old.json").write_text(json.dumps(game).replace("Vega", "[red]x[/]\\u001b"))
    async with showing(SavesScreen) as pilot:
        assert "Waiting for: [red]x[/]? (place a tile)" in screen_text(pilot.app)
        await press(pilot, "r", "/", "enter")
        assert "cannot be a file's name" in screen_text(pilot.app)
        await press(pilot, "backspace", *"new", "enter", "d", "enter")
        assert [summary.path.name for summary in list_saves()] == ["new.json"]
        await press(pilot, "d", "down", "enter")
        assert "No saved games yet" in screen_text(pilot.app)
    assert list(folder.iterdir()) == []


async def test_a_damaged_save_is_offered_up_to_the_damage_and_kept(folder, game):
    cut = json.dumps(game)[:3000]
    (folder / "cut.json").write_text(cut)
    async with showing(SavesScreen) as pilot:
        await press(pilot, "enter")
        assert "in a copy, and keep the damaged file" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert len(list_saves()) == 2
    assert (folder / "cut.json").read_text() == cut


async def test_a_manual_game_opens_in_the_game_masters_screen(folder, game):
    (folder / "forum.json").write_text(json.dumps(game | {"options": {"dice": "manual"}}))
    assert latest_unfinished() is None
    async with showing(SavesScreen) as pilot:
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, GmScreen)


async def test_the_record_shows_wins_and_best_scores(finished):
    enter_result(finished)
    async with showing(RecordScreen) as pilot:
        await press(pilot, "s")
        text = screen_text(pilot.app)
    assert all(part in text for part in ("1 win in 1 game", "Alien Archaeology", " 39  "))


@pytest.mark.parametrize("example", ["worked-turn.json", "five-players.json"])
async def test_random_keys_clicks_and_sizes_leave_a_replayed_save_alone(folder, examples, example):
    rng, path = random.Random(example), shutil.copy(examples / example, folder)
    keys = [*"[]scvi01259", "left", "right", "up", "down", "home", "end", "f2"]
    async with showing(SavesScreen) as pilot:
        await press(pilot, "p")
        replay = pilot.app.screen
        for turn in range(40):
            await press(pilot, rng.choice(keys))
            if turn % 10 == 9:
                await pilot.resize_terminal(rng.randrange(80, 150), rng.randrange(24, 50))
                await settle(pilot)
                await click(
                    pilot,
                    rng.choice(
                        [h for h in targets(pilot.app) if type(h) is Seek]
                        or [*targets(pilot.app)][:1]
                    ),
                )
            assert (
                replay.board.drawing.scene.view.round
                == table_of(replay.replay).record.state_at(replay.timeline.at).round
            )
    assert open_game(path).data == (examples / example).read_bytes()


async def test_the_preview_of_a_young_game_names_what_each_player_has_built(finished, folder):
    young = branch(finished, finished.record.round_start(2), 0)
    SaveFile.create(young).detach()
    async with showing(SavesScreen) as pilot:
        text = screen_text(pilot.app)
    built = [tile for player in young.state.players for tile in player.influence]
    assert all(tile_name(pilot.app.t, tile) in text for tile in built)
