import io
import sys
from pathlib import Path

import pytest

from rftg_tui.cli import main
from rftg_tui.system.reading import read_line

ZERO = Path("/dev/zero")


def given(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))


def test_the_rest_of_a_long_line_is_dropped_and_no_more():
    stream = io.BytesIO(b"abc\nabcd\n" + b"x" * 200_000 + b"\nz")
    assert [read_line(stream, 4) for _ in range(5)] == [b"abc\n", b"abcd\n", b"xxxxx", b"z", b""]


@pytest.mark.parametrize("command", ["hint -", "play --plain", "tutorial --plain"])
def test_a_line_that_never_ends_stops_the_command(monkeypatch, capsys, command):
    with ZERO.open() as zeros:
        monkeypatch.setattr(sys, "stdin", zeros)
        assert main(command.split()) == 1
    assert "never ends" in capsys.readouterr().err


def test_line_mode_goes_on_after_a_long_line(monkeypatch, capsys):
    given(monkeypatch, ("quit " + "я" * 9000 + "\nscore\n").encode())
    assert main(["play", "--plain"]) == 0
    out = capsys.readouterr().out
    assert out.count("longer than 1000 characters") == 1
    assert "Place 1:" in out


def test_hint_answers_a_long_line_once_and_goes_on(monkeypatch, capsys):
    given(monkeypatch, b" " * (9 << 20) + b"{}\n[]\n")
    assert main(["hint", "-", "--json"]) == 1
    first, second = capsys.readouterr().out.splitlines()
    assert "stdin:1: too large" in first and "stdin:2" in second


def test_endless_files_in_the_data_folder_stop_nothing(home, capsys):
    (home / "record").mkdir(parents=True)
    for name in ("elsewhere.json", "record/endless.json"):
        (home / name).symlink_to(ZERO)
    assert main(["record"]) == 0
    assert "endless.json is damaged" in capsys.readouterr().err
