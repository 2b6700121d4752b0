"""What each release stored still opens whole, and what it offered is still there."""

import json
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from rftg_tui.cli import main
from rftg_tui.settings import keys
from rftg_tui.settings.preferences import Settings, load_settings
from rftg_tui.settings.storing import SettingsStore

# CHANGELOG.md gives the upgrade step for each of these.
REPLACED = {"--skip-prose"}
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/promises.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def promises(request, tmp_path, monkeypatch):
    """A release's answers, with a copy of its files as the current and the data folder."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("promises.json").read_bytes())


@pytest.fixture
def rftg(capsys):
    def rftg(command):
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert (status, err) == (0, ""), command
        return out.replace(f"{Path.cwd()}/", "")

    return rftg


def as_lines(out):
    return [json.loads(line) for line in out.splitlines()]


def without_new_keys(now, released):
    if isinstance(now, dict) and isinstance(released, dict):
        return {key: without_new_keys(now[key], released[key]) for key in released if key in now}
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(without_new_keys, now, released))
    return now


def key_paths(value, path=""):
    if isinstance(value, dict):
        return {found for key in value for found in key_paths(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {path}.union(*(key_paths(item, path) for item in value))
    return {path}


def test_every_flag_is_still_offered(promises, rftg):
    for command, flags in promises["flags"].items():
        usage = rftg(f"{command} --help")
        assert [flag for flag in flags if flag not in usage and flag not in REPLACED] == [], command


def test_the_examples_in_its_manual_still_run(promises, rftg, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "saves", "clone/saves")
    monkeypatch.chdir("clone")
    for command in promises["commands"]:
        assert rftg(command)
    for program in promises["programs"]:
        exec(program, {})


def test_saves_and_the_record_read_as_they_did(promises, rftg):
    for command, released in promises["values"].items():
        assert without_new_keys(as_lines(rftg(command)), released) == released, command


def test_answers_keep_their_keys(promises, rftg):
    for command, released in promises["keys"].items():
        assert key_paths(released) - key_paths(as_lines(rftg(command))) == set(), command


def test_a_game_left_in_the_middle_of_a_phase_is_played_to_its_end(promises, rftg, monkeypatch):
    before = json.loads(Path("mid-phase.json").read_bytes())["moves"]
    Path("enters").write_text("\n" * 900)
    with Path("enters").open() as enters:
        monkeypatch.setattr("sys.stdin", enters)
        rftg("load mid-phase.json --plain")
    assert json.loads(Path("mid-phase.json").read_bytes())["moves"][: len(before)] == before
    assert json.loads(rftg("inspect mid-phase.json --json"))["winners"]


def test_kept_forum_orders_are_played_when_their_step_comes(promises, rftg):
    rftg("move forum.json '2: roll 3 white ship' '2: assign ship, ship 3 white' 'table: extra 5'")
    moves = json.loads(Path("forum.json").read_bytes())["moves"]
    assert moves.count("1: stock white") == 2


def test_settings_apply_whole_and_no_key_does_two_things(promises, home):
    released = tomllib.loads((home / "settings.toml").read_text(encoding="utf-8"))
    for _ in ("as the release wrote them", "as they are stored again"):
        settings, problems = load_settings()
        assert problems == []
        assert {name: getattr(settings, name) for name in released} == released
        assert keys.clash(settings.keys) is None
        SettingsStore(Settings()).store(settings)
