import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rftg_core import format_move
from rftg_tui.cli import main
from rftg_tui.saves.opening import open_game

WORKED_TURN = json.loads((Path(__file__).parents[2] / "saves" / "worked-turn.json").read_bytes())


class Game:
    """A saved game, driven by the shell's commands."""

    def __init__(self, path, capsys, monkeypatch):
        self.path, self._capsys, self._monkeypatch = path, capsys, monkeypatch

    def run(self, command, *words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([command, str(self.path), *map(str, words)])
        out, err = self._capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    def ok(self, command, *words, stdin=""):
        result = self.run(command, *words, stdin=stdin)
        assert result.status == 0, result.err
        return result.out

    def move(self, *words, stdin=""):
        return self.ok("move", *words, stdin=stdin)

    def refused(self, *words, stdin=""):
        before = self.path.read_bytes()
        result = self.run("move", *words, stdin=stdin)
        assert (result.status, self.path.read_bytes()) == (1, before), result.out
        return result.err

    def start(self, *players):
        self.path.write_text(json.dumps({"position": {"players": players}, "moves": []}))
        return self

    def worked_turn(self, moves=0):
        """A bare scenario of the worked turn, with only its first moves."""
        scenario = {"position": WORKED_TURN["position"], "moves": WORKED_TURN["moves"][:moves]}
        self.path.write_text(json.dumps(scenario))
        return self

    def others_assign(self):
        return self.move(
            "2: white 1 - develop", "3: white 1 - settle", "4: white 1 - produce", "5: W 1 - P"
        )

    @property
    def table(self):
        return open_game(self.path).table

    @property
    def moves(self):
        return [format_move(move) for move in self.table.record.moves]

    @property
    def first(self):
        return self.table.state.players[0]


@pytest.fixture
def game(tmp_path, capsys, monkeypatch):
    return Game(tmp_path / "game.json", capsys, monkeypatch)


@pytest.fixture
def layout():
    return """\
Белый П - Диктатор
Белый П - Р
Белый К - К
Красный * - Р
Красный Р - Р
Синий * - Д (Активация)
"""
