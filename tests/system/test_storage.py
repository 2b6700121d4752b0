import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from rftg_tui.cli import main
from rftg_tui.system import folders, storage
from rftg_tui.system.terminal import terminal_from


def test_starting_a_game_clears_what_killed_programs_left(monkeypatch):
    gone = subprocess.Popen(["true"])
    gone.wait()
    home, saves = folders.home(), folders.saves_folder()
    saves.mkdir(parents=True, exist_ok=True)
    left = [home / f".settings.toml.{gone.pid}-1.tmp", saves / f".a.json.{gone.pid}.tmp"]
    old = saves / f".old.json.{os.getpid()}-1.tmp"
    kept = [saves / f".b.json.{os.getpid()}-1.tmp", saves / "notes.tmp", saves / ".notes.tmp"]
    for path in (*left, old, *kept):
        path.touch()
    os.utime(old, (0, 0))
    monkeypatch.setattr("sys.stdin", None)
    assert main(["play", "--plain"]) == 0
    assert sorted(home.rglob("*.tmp")) == sorted(kept)


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_on_windows_a_write_waits_for_a_program_that_holds_the_file(
    tmp_path, monkeypatch, refusals, content
):
    path, replace, tries = tmp_path / "game.json", Path.replace, iter(range(100))
    path.write_bytes(b"old")

    def held(source, target):
        if next(tries) < refusals:
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    try:
        storage.write_atomically(path, b"new")
    except PermissionError:
        assert content == b"old"
    assert [(p.name, p.read_bytes()) for p in tmp_path.glob("*game*")] == [("game.json", content)]


def test_a_rename_that_changes_only_case_never_replaces_another_file(tmp_path):
    lower, upper = tmp_path / "game.json", tmp_path / "Game.json"
    lower.write_text("ours")
    if not upper.exists():
        upper.write_text("theirs")
        with pytest.raises(FileExistsError):
            storage.move_without_replacing(lower, upper)
        # Two names for one file, as where case is ignored.
        upper.unlink()
        upper.hardlink_to(lower)
    storage.move_without_replacing(lower, upper)
    assert upper.read_text() == "ours"


@pytest.mark.parametrize(
    ("term", "depth", "no_color"),
    [
        ("vte-256color", "256", False),
        ("vte", "standard", False),
        ("vt220", "standard", True),
        ("xterm-mono", "standard", True),
    ],
)
def test_which_terminals_have_color(term, depth, no_color):
    assert terminal_from({"TERM": term})[:2] == (depth, no_color)


def test_new_files_are_private_and_a_mode_that_was_chosen_is_kept(tmp_path, home, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    path = tmp_path / "forum.json"
    before = os.umask(0)
    try:
        assert main(["play", "--plain"]) == 0
        assert main(["new", str(path), "--human", "Ann", "Bo"]) == 0
    finally:
        os.umask(before)
    written = [path, *home.rglob("*.json")]
    assert len(written) > 1
    assert {file.stat().st_mode & 0o777 for file in written} == {0o600}
    path.chmod(0o640)
    storage.write_atomically(path, b"{}")
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_write_is_on_the_disk_before_it_takes_the_name_and_the_name_after(tmp_path, monkeypatch):
    path, flushed = tmp_path / "game.json", []
    path.write_bytes(b"old")

    def note(descriptor):
        status = os.fstat(descriptor)
        what = "folder" if stat.S_ISDIR(status.st_mode) else status.st_size
        flushed.append((what, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", note)
    storage.write_atomically(path, b"newer")
    assert flushed == [(len(b"newer"), b"old"), ("folder", b"newer")]
