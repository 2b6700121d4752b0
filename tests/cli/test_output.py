import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rftg_tui.cli import main
from rftg_tui.cli.output import OUTPUT_FAILED, OutputFailed

FINISHED = Path(__file__).parents[2] / "saves" / "finished.json"
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def rftg(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "rftg_tui", "--lang", "en", *map(str, words)]
    streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
    return subprocess.run(command, env=os.environ | environment, **streams)


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.json"
    assert main(["new", str(path), "--human", "Вега", "李", "--seed", "1"]) == 0
    return path


@needs_full_disk
@pytest.mark.parametrize(
    "words",
    [["inspect", FINISHED], ["inspect", FINISHED, "--json"], ["tiles"], ["play"], ["--version"]],
    ids=lambda words: " ".join(map(str, words[::2])),
)
def test_a_full_disk_is_one_message(words):
    with Path("/dev/full").open("w") as full:
        done = rftg(*words, stdout=full)
    assert done.stderr == b"rftg: The output could not be written: the disk is full.\n"
    assert done.returncode == OUTPUT_FAILED


@needs_full_disk
def test_a_move_that_was_saved_says_so_when_its_report_is_lost(game):
    move = "1: deal 4 old-earth 17 52"
    with Path("/dev/full").open("w") as full:
        done = rftg("move", game, move, stdout=full)
        assert (done.returncode, b"The game is saved" in done.stderr) == (OUTPUT_FAILED, True)
        assert move in json.loads(game.read_bytes())["moves"]
        assert rftg("undo", game, stdout=full, stderr=full).returncode == OUTPUT_FAILED


def test_a_reader_that_left_is_no_error(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    done = rftg("tiles", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
    invalid = OutputFailed(OSError(errno.EINVAL, ""))
    assert not invalid.reader_left
    monkeypatch.setattr(sys, "platform", "win32")
    assert invalid.reader_left


@pytest.mark.parametrize(
    ("encoding", "written", "other"), [("cp1252", "utf-8", "李"), ("cp1251", "cp1251", r"\u674e")]
)
def test_redirected_output_loses_no_name(game, encoding, written, other):
    text = rftg("inspect", game, PYTHONIOENCODING=encoding).stdout.decode(written)
    assert "Вега" in text and other in text
