import json
import os
import shutil

import pytest

from rftg_tui.plain.local import play_plain
from rftg_tui.record.results import game_copy, game_id, read_record, results
from rftg_tui.record.saving import RecordedSave
from rftg_tui.saves.opening import open_game
from rftg_tui.session.home import HomeSitting
from rftg_tui.settings.preferences import Settings
from rftg_tui.system import storage
from rftg_tui.text.catalogue import words
from rftg_tui.ui.screens.local import LocalTableScreen
from tests.record.test_rating import finish, new_game
from tests.ui.driving import press, screen_text, showing


class Killed(BaseException):
    pass


@pytest.mark.parametrize("writes", [1, 2, 3])
@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_game_enters_once_wherever_a_kill_falls(tmp_path, monkeypatch, writes, elsewhere):
    """The last move writes the save, the record's copy, its entry, and the save again."""
    save = RecordedSave.create(new_game(), tmp_path / "game.json" if elsewhere else None)
    write = storage.write_atomically
    done = []

    def write_and_die(path, *args, **options):
        write(path, *args, **options)
        done.append(path)
        if len(done) == writes:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(storage, "write_atomically", write_and_die)
        finish(save)
    ended = json.loads(save.path.read_bytes())["ended"]
    ((game, result),) = results().items()
    assert (result.finished, result.practice) == (ended, None)
    opened = open_game(save.path)
    assert (opened.kept, opened.warnings) == ({}, [])
    assert open_game(game_copy(game)).table.over
    save.path.unlink()
    assert results() == {game: result}


def test_a_record_that_cannot_be_written_is_told_and_catches_up_in_order(home, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    first = RecordedSave.create(new_game())
    (home / "record").touch()
    finish(first)
    play_plain(HomeSitting(first), words("en"), Settings())
    told = capsys.readouterr().out
    assert "the record cannot be written" in told and "Ann: rating" in told
    (home / "record").unlink()
    second = finish(RecordedSave.create(new_game("2")))
    assert list(results()) == [game_id(first.table), game_id(second.table)]
    assert len(list(home.glob("record/*.json"))) == 2


def test_a_finished_save_from_someone_else_stays_out(home, tmp_path):
    theirs = shutil.copy(finish(RecordedSave.create(new_game())).path, tmp_path)
    shutil.rmtree(home / "record")
    RecordedSave.resume(open_game(theirs)).write()
    assert results() == {}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:50],
        lambda text: "",
        lambda text: text.replace("finished", "finishe"),
        lambda text: text.replace("place", "plac"),
        lambda text: text.replace("practice", "practic"),
    ],
)
def test_damaged_entries_are_rebuilt_as_they_were(home, spoil):
    for digit, stand_in in (("1", "random"), ("2", "random"), ("1", "easy")):
        finish(RecordedSave.create(new_game(digit)), stand_in)
    before = results()
    entries = {path: path.read_text() for path in home.glob("record/*.json")}
    for path, text in entries.items():
        path.write_text(spoil(text))
        os.utime(game_copy(path.stem), (0, 0))
    found, problems = read_record()
    assert (list(found.items()), problems) == (list(before.items()), [])
    assert {path: path.read_text() for path in entries} == entries


def test_a_copy_that_names_no_time_is_dated_by_its_file(home, examples):
    game_copy("a").parent.mkdir(parents=True)
    os.utime(shutil.copy(examples / "finished.json", game_copy("a")), (0, 1_700_000_000))
    (home / "record" / "a.json").write_text("{")
    assert results()["a"].finished == 1_700_000_000


def test_an_entry_from_a_newer_version_is_left_alone(home):
    finish(RecordedSave.create(new_game()))
    (entry,) = home.glob("record/*.json")
    entry.write_text('{"format": 4}')
    assert [problem.key for problem in read_record()[1]] == ["record.newer"]
    assert entry.read_text() == '{"format": 4}'


async def test_a_games_end_names_an_entry_that_cannot_be_rebuilt(home):
    save = finish(RecordedSave.create(new_game()))
    (home / "record" / "lost.json").write_text("{")
    _, problems = HomeSitting(save).recorded()
    assert "lost.json is damaged" in problems[0].describe(words("en"))
    async with showing(lambda: LocalTableScreen(HomeSitting(save))) as pilot:
        await press(pilot, "x")
        assert "damaged" in screen_text(pilot.app)
