import json
import os
import signal
import subprocess
import sys
from random import Random

import pytest

from rftg_core import score
from rftg_core.record import Record
from rftg_tui.arena import games
from rftg_tui.arena.tally import WHOLE_WIN, Entrant, Results
from rftg_tui.cli import main
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import open_game

OWN_BOTS = """
import threading

from rftg_core import moves
from rftg_core.bots import make_bot

class Chatty:
    def choose(self, view, rng):
        print("thinking")
        return make_bot("normal").choose(view, rng)

class Crashing:
    def choose(self, view, rng):
        return 1 / 0

class Cheating:
    def choose(self, view, rng):
        return moves.Recruit(view.seat)

class Silent:
    def choose(self, view, rng):
        pass

class Stuck:
    def choose(self, view, rng):
        print("playing", flush=True)
        threading.Event().wait(120)

class Empty:
    pass
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)

    def run(line):
        status = main(["simulate", *line.split()])
        return status, *capsys.readouterr()

    return run


def test_the_figures_are_those_of_the_saved_games(simulate, tmp_path):
    line = "--bot easy --bot normal --bot random --games 6 --seed 1 --jobs 1 --save-dir out --json"
    figures = json.loads(simulate(line)[1])
    tables = [open_game(path).table for path in sorted((tmp_path / "out").iterdir())]
    assert figures["games"] == len(tables) == 6
    assert [table.seats.index("easy") for table in tables] == [0, 1, 2, 0, 1, 2]
    assert figures["moves"] == sum(len(table.record) for table in tables)
    assert figures["mean_rounds"] == sum(table.state.round for table in tables) / 6
    for level, wins, mean in zip(*map(figures.get, ("bots", "wins", "mean_scores")), strict=True):
        seats = [(table.state, table.seats.index(level)) for table in tables]
        assert wins == sum((seat in state.winners) / len(state.winners) for state, seat in seats)
        assert mean == sum(score(state.players[seat]) for state, seat in seats) / 6
    for groups in (figures["factions"], figures["home_worlds"]):
        assert sum(group["games"] for group in groups.values()) == 18
        assert sum(group["wins"] for group in groups.values()) == 6


def test_a_table_with_a_saved_games_seed_plays_the_same_game(simulate, tmp_path):
    simulate("--bot normal --bot normal --games 1 --seed 2 --save-dir out")
    saved = open_game(tmp_path / "out" / "game-0001.json").table
    table = Table(Record(saved.record.names), saved.seats, saved.seed)
    table.run_bots()
    assert table.state == saved.state


def test_a_seed_gives_the_same_games_at_any_jobs(simulate, tmp_path):
    def saves(folder, flags):
        assert simulate(f"--bot easy --bot hard --games 3 --save-dir {folder} {flags}")[0] == 0
        return [path.read_bytes() for path in sorted((tmp_path / folder).iterdir())]

    alone = saves("one", "--seed 7 --jobs 1")
    assert len(set(alone)) == 3
    assert saves("two", "--seed 7 --jobs 2") == alone
    assert saves("other", "--seed 8 --jobs 1") != alone


@pytest.mark.parametrize(("language", "word"), [("en", "Home world"), ("ru", "Фракция")])
def test_the_report_fits_80_columns(simulate, language, word):
    out = simulate(f"--bot normal --bot random --games 9 --seed 3 --jobs 1 --lang {language}")[1]
    assert word in out
    assert max(map(len, out.splitlines())) <= 80


def test_anyones_own_bot_can_play_and_cannot_spoil_the_json(simulate, tmp_path):
    _, out, err = simulate("--bot own_bots:Chatty --bot random --games 1 --json --save-dir out")
    assert json.loads(out)["bots"] == ["own_bots:Chatty", "random"]
    assert "thinking" in err
    assert open_game(tmp_path / "out" / "game-0001.json").table.over


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "two to five bots, not 1"),
        ("--bot brilliant", 'no bot "brilliant"'),
        ("--bot no_such_module:Bot", "No module named 'no_such_module'"),
        ("--bot own_bots:Missing", "no attribute 'Missing'"),
        ("--bot own_bots:Empty", "no method choose"),
        ("--bot own_bots:Crashing --jobs 2", "ZeroDivisionError"),
        ("--bot own_bots:Cheating --jobs 1", "own_bots:Cheating chose an illegal move"),
        ("--bot own_bots:Silent --jobs 1", "answered None"),
        ("--bot easy --save-dir own_bots.py", "Cannot save games in own_bots.py"),
    ],
)
def test_what_goes_wrong_is_named(simulate, line, complaint):
    status, out, err = simulate(f"--bot normal --games 2 {line}")
    assert (status, out) == (1, "")
    assert complaint in err


def test_a_game_that_never_ends_is_given_up(simulate, monkeypatch):
    monkeypatch.setattr(games, "MAX_MOVES", 30)
    assert "has not ended after 30 moves" in simulate("--bot easy --bot easy --games 1")[2]


def test_saved_games_are_never_overwritten(simulate, tmp_path):
    (tmp_path / "game-0002.json").write_text("mine")
    assert "already exists" in simulate("--bot easy --bot easy --games 2 --save-dir .")[2]
    assert [path.read_text() for path in tmp_path.glob("game-*")] == ["mine"]


@pytest.mark.parametrize(("wins", "interval"), [(81, (0.7222, 0.8749)), (0, (0, 0.0370))])
def test_the_interval_is_wilsons(wins, interval):
    assert Results(100, wins * WHOLE_WIN).interval() == pytest.approx(interval, abs=1e-4)


def test_paired_games_play_each_deal_from_every_seat(simulate, tmp_path):
    line = "--bot easy --bot normal --bot random --games 5 --seed 1 --paired --json"
    figures = json.loads(simulate(f"{line} --jobs 1 --save-dir out")[1])
    tables = [open_game(path).table for path in sorted((tmp_path / "out").iterdir())]
    deals = [tuple(entry.move for entry in table.record.entries[:3]) for table in tables]
    assert figures["games"] == 6
    assert deals == [deals[0]] * 3 + [deals[3]] * 3
    assert deals[0] != deals[3]
    assert [table.seats.index("easy") for table in tables] == [0, 1, 2, 0, 1, 2]
    assert json.loads(simulate(f"{line} --jobs 2")[1])["intervals"] == figures["intervals"]


def test_twins_split_paired_games_evenly_with_a_narrower_interval(simulate):
    figures = json.loads(
        simulate("--bot normal --bot normal --games 20 --paired --jobs 1 --json")[1]
    )
    low, high = figures["intervals"][0]
    unpaired_low, unpaired_high = Results(20, 10 * WHOLE_WIN).interval()
    assert figures["wins"] == [10, 10]
    assert unpaired_low + 0.05 < low < 0.5 < high < unpaired_high - 0.05


def test_the_paired_interval_holds_the_true_rate_95_times_in_100():
    rng, held = Random(1), 0
    for _ in range(2000):
        entrant = Entrant()
        for _ in range(50):
            luck = rng.choice([0.0, 0.38])
            won = (rng.random() < 0.6 + luck) + (rng.random() < 0.6 - luck)
            entrant.results.merge(Results(2, won * WHOLE_WIN))
            entrant.end_deal()
        low, high = entrant.results.interval(entrant.paired_factor())
        held += low < 0.6 < high
    assert 0.935 < held / 2000 < 0.975


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_the_workers_end_with_the_command(tmp_path, name):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    line = "-m rftg_tui simulate --bot own_bots:Stuck --bot easy --jobs 2"
    with subprocess.Popen(
        [sys.executable, *line.split()], cwd=tmp_path, stderr=subprocess.PIPE
    ) as run:
        assert run.stderr.read(7) == b"playing"
        run.send_signal(getattr(signal, name))
        # The pipe stays open for as long as any worker lives.
        assert b"Traceback" not in run.communicate(timeout=60)[1]


def test_percentiles_of_time_are_within_one_percent():
    entrant = Entrant()
    entrant.add_times([count / 1000 for count in range(1, 1001)])
    assert entrant.time_within(0.5) == pytest.approx(0.5, rel=0.01)
    assert entrant.time_within(0.99) == pytest.approx(0.99, rel=0.01)
