import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from rftg_tui.cli import main

EXAMPLES = Path(__file__).parents[2] / "saves"


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def game():
    """The five-player example as a save of one's own, ready to be spoiled."""
    keys = json.loads((EXAMPLES / "five-players.json").read_bytes())
    del keys["example"], keys["title"]
    return keys


@pytest.fixture
def worked_turn():
    keys = json.loads((EXAMPLES / "worked-turn.json").read_bytes())
    return {"position": keys["position"], "moves": keys["moves"]}


@pytest.fixture
def write(tmp_path):
    def write(content, name="game.json"):
        if not isinstance(content, bytes | str):
            content = json.dumps(content, indent=1, ensure_ascii=False)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def rftg(capsys):
    def rftg(*words):
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        results = [json.loads(line) for line in out.splitlines()] if "--json" in words else []
        first = results[0] if results else None
        return SimpleNamespace(status=status, out=out, err=err, results=results, json=first)

    return rftg
