import errno
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rftg_core import bots
from rftg_core.record import Record
from rftg_tui.game.table import Options, Table
from rftg_tui.saves import autosave, listing
from rftg_tui.saves.autosave import SaveFile, editing, write_new
from rftg_tui.saves.opening import open_game
from rftg_tui.system import folders
from rftg_tui.text.catalogue import Problem, words


def step(table, level="normal"):
    table.play(bots.decide(level, table.view(table.state.awaiting[0]), 1))


def on_disk(path):
    return open_game(path).table.record.moves


def test_a_save_is_carried_on_in_place_and_keeps_its_owners_keys(write, game):
    path = write(game | {"title": "Friday", "notes": [1]})
    path.chmod(0o600)
    save = SaveFile.resume(open_game(path))
    step(save.table)
    assert (save.copied, save.problem, save.saved) == (False, None, True)
    assert on_disk(path) == save.table.record.moves
    assert json.loads(path.read_bytes()).items() >= {"title": "Friday"}.items()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600
    assert listing.latest_unfinished().path == path


def test_a_scenario_and_an_example_are_carried_on_in_copies(write, worked_turn, examples):
    seeds = set()
    for path in (write(worked_turn), write(worked_turn), examples / "five-players.json"):
        before = path.read_bytes()
        save = SaveFile.resume(open_game(path))
        save.table.advance()
        step(save.table)
        assert (save.copied, save.path.parent) == (True, folders.saves_folder())
        assert (save.table.seats, save.table.options.dice) == (["human"] * 5, "auto")
        assert path.read_bytes() == before
        seeds.add(save.table.seed)
    assert len(seeds) == len(listing.list_saves()) == 3


def test_no_new_game_replaces_a_file(write, game):
    table, path = open_game(write(game)).table, write("mine", "taken.json")
    for start in (lambda: SaveFile.create(table, path), lambda: write_new(path, table)):
        with pytest.raises(Problem, match=r"files\.exists"):
            start()
    assert path.read_text() == "mine"


def test_two_programs_on_one_save_both_keep_their_moves(write, game):
    path = write(game)
    first, second = (SaveFile.resume(open_game(path)) for _ in range(2))
    step(first.table)
    second.table.play(bots.decide("normal", second.table.view(1), 1))
    step(first.table)
    assert (first.problem, first.path) == (None, path)
    assert "another program" in second.problem.describe(words("en"))
    assert on_disk(path) == first.table.record.moves
    assert on_disk(second.path) == second.table.record.moves


def test_a_full_disk_is_a_warning_and_the_next_move_saves_all(write, game, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write(game)
    save = SaveFile.resume(open_game(path))
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        step(save.table)
        problem = save.problem
        step(save.table)
    assert save.problem is problem
    assert "the disk is full" in problem.describe(words("en"))
    assert (save.saved, len(on_disk(path))) == (False, len(game["moves"]))
    assert not list(path.parent.rglob("*.tmp"))
    step(save.table)
    assert (save.problem, on_disk(path)) == (None, save.table.record.moves)


def test_a_game_that_cannot_be_saved_where_asked_is_kept_in_the_saves_folder(write, game):
    obstacle = write("", "folder")
    save = SaveFile.create(open_game(write(game)).table, obstacle / "game.json")
    step(save.table)
    (spare,) = listing.list_saves()
    assert str(spare.path) in save.problem.describe(words("en"))
    assert on_disk(spare.path) == save.table.record.moves
    obstacle.unlink()
    step(save.table)
    assert save.problem is None
    assert [summary.path for summary in listing.list_saves()] == [save.path]


def test_a_game_that_outgrows_the_limits_leaves_a_save_that_opens(write, game, monkeypatch):
    monkeypatch.setattr(autosave, "MAX_MOVES", len(game["moves"]))
    save = SaveFile.resume(open_game(write(game)))
    step(save.table)
    assert "too large" in save.problem.describe(words("en"))
    assert len(on_disk(save.path)) == len(game["moves"])


def test_commands_on_one_file_wait_for_each_other(write, game):
    def command(_):
        with editing(path) as opened:
            step(opened.table)

    path, alone = write(game), open_game(write(game)).table
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(command, range(4)))
    for _ in range(4):
        step(alone)
    assert on_disk(path) == alone.record.moves


def test_a_command_that_fails_or_changes_nothing_writes_nothing(write, game):
    path = write(game)
    before = path.read_bytes()
    with editing(path):
        pass
    with pytest.raises(KeyError), editing(path) as opened:
        step(opened.table)
        raise KeyError
    assert path.read_bytes() == before


PLAYS_UNTIL_KILLED = """
import sys
from pathlib import Path
from rftg_core.record import Record
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.game.table import Options, Table
table = Table(Record(list("abcde")), ["random"] * 5, sys.argv[2])
SaveFile.create(table, Path(sys.argv[1]))
table.listeners.append(lambda: print(len(table.record), flush=True))
table.run_bots()
"""


@pytest.mark.parametrize("seed", range(5))
def test_a_killed_game_reopens_with_every_move_that_was_shown(tmp_path, seed):
    path, rng = tmp_path / "game.json", random.Random(seed)
    command = [sys.executable, "-c", PLAYS_UNTIL_KILLED, path, str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        shown = [child.stdout.readline() for _ in range(rng.randrange(3, 20))]
        instant = time.perf_counter() + rng.random() / 200
        while time.perf_counter() < instant:
            pass
        child.kill()
        shown += child.stdout.readlines()
    opened = open_game(path)
    assert opened.warnings == []
    assert len(opened.table.record) >= int(shown[-1])
    SaveFile.resume(opened)
    assert not list(tmp_path.glob(".*.tmp"))


def test_the_list_survives_damaged_files(game, worked_turn):
    folder = folders.saves_folder()
    (folder / "folder.json").mkdir(parents=True)
    text = json.dumps(game)
    files = {"good": text, "bare": json.dumps(worked_turn), "cut": text[:3000], "junk": "\0"}
    for age, (name, content) in enumerate(files.items()):
        (folder / f"{name}.json").write_text(content)
        os.utime(folder / f"{name}.json", (age, age))
    junk, cut, bare, good = listing.list_saves()
    assert junk.problem and cut.problem
    assert (good.round, good.scores, good.names[0]) == (6, [12, 16, 11, 12, 13], "Vega")
    assert listing.latest_unfinished() == bare


def test_names_stay_text_in_file_names():
    path = listing.new_save_path(["../../etc", "Вега\x1b", "?"])
    assert path.parent == folders.saves_folder()
    assert path.name.endswith("-etc-вега.json")


@pytest.mark.parametrize("name", ["taken", "../up", "", ".hidden", "a\x1b", "NUL", "я" * 99])
def test_renaming_refuses_a_taken_or_unfit_name(write, name):
    path, taken = write("one"), write("other", "taken.json")
    with pytest.raises(Problem):
        listing.rename_save(path, name)
    assert (path.read_text(), taken.read_text()) == ("one", "other")


def test_continue_passes_over_a_game_that_a_game_master_keeps():
    SaveFile.create(Table(Record(["a", "b"]), ["human"] * 2, None, Options(dice="manual")))
    assert listing.latest_unfinished() is None
