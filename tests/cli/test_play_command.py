import json
import re
import subprocess
import sys

import pytest

from rftg_tui import __version__
from rftg_tui.saves.opening import open_game


def rftg(*args, typed=""):
    command = [sys.executable, "-m", "rftg_tui", *map(str, args)]
    return subprocess.run(command, input=typed, capture_output=True, text=True)


def test_seats_go_in_the_order_given_and_a_seed_repeats(tmp_path):
    games = []
    for name in "ab":
        seats = ("--bot", "easy", "--human", "Вега", "--bot", "random", "normal")
        assert (
            rftg(
                "play", *seats, "--seed", 7, "--save", tmp_path / name, typed="\n" * 600
            ).returncode
            == 0
        )
        games.append(json.loads((tmp_path / name).read_text(encoding="utf-8")))
    assert games[0] == games[1]
    assert games[0]["seats"] == ["easy", "human", "random", "normal"]
    assert games[0]["players"][1] == "Вега" and games[0]["snapshot"]["winners"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--bot", *["easy"] * 6], "two to five seats, not 6"),
        (["--human", "a", "A"], "Two seats are named"),
        (["--human", "x" * 33], "longer than 32"),
        (["--seed", ""], "A seed is"),
        (["--faction", "pirates of nowhere"], "The factions are: 1 Space Piracy"),
        (["--home", "0"], "The home worlds are: 1 "),
        (["--bot", "genius"], "invalid choice"),
        (["--bot", "genius", "--lang", "ru"], "не подходит"),
    ],
)
def test_a_bad_option_is_named(args, said):
    done = rftg("play", *args)
    assert done.returncode and said in done.stderr and "Traceback" not in done.stderr


def test_without_a_terminal_the_menu_starts_and_continues_a_game_in_line_mode(home):
    said = rftg(typed="\n\n\n").stdout
    assert "Continue" not in said and "Your opponent: level 1." in said
    (save,) = (home / "saves").glob("*.json")
    assert "1. Continue" in rftg(typed="\n" * 600).stdout
    assert json.loads(save.read_text())["snapshot"]["winners"]


def test_options_may_stand_between_arguments():
    assert len(json.loads(rftg("odds", "white", "--json", "red").stdout)["ship"]) == 2


def test_an_ascii_output_gets_plain_punctuation(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert 'named "A"' in rftg("play", "--human", "a", "A").stderr


@pytest.mark.parametrize(
    ("asked", "written"), [("ascii", "utf-8"), ("cp1252", "utf-8"), ("cp1251", "cp1251")]
)
def test_russian_is_never_written_as_question_marks(monkeypatch, asked, written):
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    command = [sys.executable, "-m", "rftg_tui", "odds", "white", "--lang", "ru"]
    assert "1 белый" in subprocess.run(command, capture_output=True).stdout.decode(written)


def test_version():
    assert rftg("--version").stdout == f"rftg {__version__}\n"


def test_local_play_needs_no_unix_only_module():
    program = """
import importlib, pkgutil, sys
import asyncio, filelock, subprocess, textual.app, numpy
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "curses", "readline"):
    sys.modules[name] = None
import rftg_core, rftg_tui
hosting = ("rftg_tui.ssh", "rftg_tui.cli.serve", "rftg_tui.cli.host")
for package in (rftg_core, rftg_tui):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.startswith(hosting):
            importlib.import_module(module.name)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_tutorial_in_line_mode_leads_to_a_game_against_easy(language, home):
    done = rftg("tutorial", "--lang", language, typed="\n" * 60)
    assert done.returncode == 0 and "10/15" in done.stdout
    assert not set("{★□✓←→↑↓") & set(done.stdout)
    (save,) = (home / "saves").glob("*.json")
    assert json.loads(save.read_text(encoding="utf-8"))["seats"] == ["human", "easy"]


def test_a_wrong_move_in_the_line_mode_tutorial_is_explained_and_not_played():
    said = rftg("tutorial", typed="lesson 3\nscout white\nstock white\nskip\n").stdout
    assert "not what the lesson is after" in said and "Lesson 4/15" in said
    assert "Lesson 2/15" not in said and "scouts with" not in said


def test_line_mode_ends_with_the_bots_style_and_the_new_rating():
    out = rftg("play", "--human", "Ann", "--bot", "level1", typed="\n" * 900).stdout
    assert re.search(r"Rigel was level 1, and played as a \w+\.\s+Ann: rating \d+ \([-+]\d+\)", out)


def test_the_first_person_gets_the_faction_and_home_world_asked_for(tmp_path):
    start = ("--faction", "genetics lab", "--home", "Старая Земля")
    rftg("play", "--bot", "easy", "--human", "Ann", *start, "--save", tmp_path / "game")
    table = open_game(tmp_path / "game").table
    assert {"genetics-lab", "old-earth"} < set(table.state.players[1].influence)
    assert table.practice == "start"
