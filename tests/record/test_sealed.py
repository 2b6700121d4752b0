"""An unfinished rated game shows no secret and gives no help, until it is made practice."""

import io
import json
import shutil

import pytest

from rftg_core.notation import format_move
from rftg_core.view import REFEREE
from rftg_tui.cli import main
from rftg_tui.game.defaults import default_move
from rftg_tui.record.rating import LadderRating
from rftg_tui.record.sealed import resign_if_sealed
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import OpenedSave
from rftg_tui.text.catalogue import Problem
from tests.record.games import play_on, rated_game


@pytest.fixture
def rftg(capsys):
    def run(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    return run


def record_of(rftg):
    return json.loads(rftg("record", "--json")[1])


@pytest.mark.parametrize("command", ["inspect", "inspect --json", "log", "run --json"])
def test_it_opens_as_its_player_sees_it(rftg, command):
    game = rated_game(2)
    seen = rftg(*command.split(), game.path)[1]
    assert game._table.seed not in seen and seen
    if not command.startswith("run"):
        assert seen == rftg(*command.split(), game.path, "--seat", 1)[1]
        status, out, err = rftg(*command.split(), game.path, "--seat", 2)
        assert (status, out, "--practice" in err) == (1, "", True)
    assert open_game(game.path).is_sealed


HELP = ["hint FILE --seat 1", "review FILE", "seat FILE 1 --bot hard", "post FILE --seat 2"]


@pytest.mark.parametrize("command", [*HELP, "undo FILE", "move FILE x", "amend FILE 1", "gm FILE"])
def test_help_needs_the_flag(rftg, command):
    game = rated_game()
    before = game.path.read_bytes()
    status, out, err = rftg(*command.replace("FILE", str(game.path)).split())
    assert (status, out, "--practice" in err, game.path.read_bytes()) == (1, "", True, before)


@pytest.mark.parametrize("command", [*HELP, "inspect FILE", "log FILE --seat 2"])
def test_with_the_flag_it_becomes_practice_and_says_so(rftg, command):
    game = rated_game()
    status, _, err = rftg(*command.replace("FILE", str(game.path)).split(), "--practice")
    assert (status, "now practice" in err) == (0, True)
    assert open_game(game.path).table.practice == "hints"
    assert record_of(rftg) == {"games": 0, "people": [], "unfinished": []}


def test_a_piped_save_gets_no_hint(rftg, monkeypatch):
    line = json.dumps(json.loads(rated_game().path.read_bytes())).encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line)))
    assert "--practice" in json.loads(rftg("hint", "-", "--seat", 1, "--json")[1])["error"]


@pytest.mark.parametrize(
    "words",
    [*HELP[1:], "post - --due", "gm -", "undo -", "amend - 1 --drop", "move - --dry-run"],
)
def test_a_piped_save_gets_no_help_and_tells_no_secret(rftg, monkeypatch, words):
    game = rated_game()
    answer = [format_move(default_move(game.view))] if words.startswith("move") else []
    with game.path.open("rb") as piped, monkeypatch.context() as patch:
        patch.setattr("rftg_tui.saves.documents.open", lambda *_, **__: piped, raising=False)
        status, out, err = rftg(*words.replace("FILE", "-").split(), *answer)
    assert (status, out, "Give its file" in err) == (1, "", True)


def test_from_round_3_it_is_rated_as_it_stands_and_only_once(rftg, tmp_path):
    game = rated_game(3)
    copy = shutil.copy(game.path, tmp_path / "copy.json")
    assert [one["round"] for one in record_of(rftg)["unfinished"]] == [3]
    assert "rated as it stood" in rftg("inspect", copy, "--practice")[2]
    play_on(game, lambda table: table.over)
    [person] = record_of(rftg)["people"]
    stood, ended = person["played"]
    assert 0 < stood["chance"] < 1 and stood["rating"] == person["rating"]
    assert (ended["unrated"], person["games"]) == ("replay", 0)


def test_a_hint_is_no_escape_from_a_loss_and_no_way_up_the_ladder():
    rating = LadderRating(1200, 100)
    lost = rating.after(2, [("level4", 1)]).mu
    assert rating.as_it_stood(0, [("level4", 1)]).mu == pytest.approx(lost)
    assert lost < rating.as_it_stood(0.2, [("level4", 0.8)]).mu < 1200
    assert rating.as_it_stood(0.8, [("level4", 0.2)]).mu > 1200
    assert rating.as_it_stood(0.5, [("level10", 0.5)]).mu <= 1200


async def test_a_sitting_and_a_replay_give_nothing_until_it_is_unsealed():
    game = rated_game()
    with pytest.raises(Problem):
        await game.hint()
    replay = OpenedSave.open(game.path).replay()
    moves = replay.timeline().length
    assert replay.look(REFEREE, moves).view.players[1].layout is None
    with pytest.raises(Problem):
        await replay.review(0)
    assert replay.unseal() and replay.look(REFEREE, moves).view.players[1].layout
    assert not open_game(game.path).is_sealed


@pytest.mark.parametrize("how", ["typed", "deleted"])
def test_resigning_is_a_loss(rftg, monkeypatch, tmp_path, how):
    game = rated_game()
    if how == "deleted":
        resign_if_sealed(game.path)
    else:
        (tmp_path / "typed").write_text("hint\n\nresign\n")
        with (tmp_path / "typed").open() as typed:
            monkeypatch.setattr("sys.stdin", typed)
            assert "Make this game practice?" in rftg("load", game.path, "--plain")[1]
    record = record_of(rftg)
    [played] = record["people"][0]["played"]
    assert (played["won"], played["resigned"], played["change"] < 0) == (False, True, True)
    assert record["unfinished"] == []


def test_a_game_masters_game_against_bots_is_open_and_unrated(rftg, tmp_path):
    path = tmp_path / "forum.json"
    rftg("new", path, "--human", "Vega", "--bot", "easy", "--dice", "auto")
    assert rftg("post", path, "--due")[0] == 0 and open_game(path).table.why_unrated == "forum"


def test_a_game_played_on_with_the_same_moves_does_not_claim_the_rating():
    game = play_on(rated_game(), lambda table: table.over)
    last = game._table.record.round_start(game._table.state.round)
    again = play_on(game.replay().play_on(last, 0), lambda table: table.over)
    assert again._table.record.moves == game._table.record.moves
    assert [one.recorded()[0][0][1].unrated for one in (game, again)] == [None, "replay"]
