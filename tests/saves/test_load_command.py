import json
import subprocess
import sys

from rftg_tui.saves.listing import list_saves
from rftg_tui.saves.opening import open_game


def load(path, typed, *options):
    command = [sys.executable, "-m", "rftg_tui", "load", path, *options]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")


def test_a_save_resumes_at_its_decision_in_the_middle_of_a_phase(write, game):
    path = write(game | {"seats": ["human", *["normal"] * 4]})
    done = load(path, "place mining-league\n")
    assert (done.returncode, done.stderr) == (0, "")
    moves = json.loads(path.read_bytes())["moves"]
    assert moves[:189] == game["moves"]
    assert "1: place mining-league" in moves[189:]


def test_a_damaged_save_is_offered_in_a_copy_and_kept(write, game):
    game["seats"] = ["human", *["normal"] * 4]
    game["moves"].append("1: stock yellow")
    path = write(game)
    before = path.read_bytes()
    declined = load(path, "")
    assert (declined.returncode, list_saves()) == (1, [])
    assert "move 190, “1: stock yellow”" in declined.stderr
    assert load(path, "y\nplace mining-league\n").returncode == 0
    (copy,) = list_saves()
    assert "mining-league" in open_game(copy.path).table.state.players[0].developments
    assert path.read_bytes() == before
