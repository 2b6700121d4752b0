import os
import re
import shlex
import shutil
import stat
from pathlib import Path

import pytest

from rftg_tui.club.host import backup
from rftg_tui.club.storage.folder import DataFolder
from tests.club.clubs import HOME, decide, key, refusal

MANUAL = Path(__file__).parents[3] / "docs" / "hosting.md"


@pytest.fixture
def as_documented(club, host, tmp_path):
    """Runs the manual's command, with its folders moved under the test's."""

    async def run(action):
        line = re.search(rf"^rftg host ({action} .*) --data \S+$", MANUAL.read_text("utf-8"), re.M)
        _, folder = shlex.split(line[1].replace("$(date +%F)", "2027-01-31"))
        await host(action, tmp_path / folder.lstrip("/"))
        return tmp_path / folder.lstrip("/")

    return run


async def test_the_documented_restore_brings_back_a_lost_folder(club, as_documented):
    club.declare(club.seat("Ann", "Bo", rated=True).listing.id, "Bo", "Ann")
    room = club.seat("Ann", "Bo")
    decide(room, 0)
    club.chat.say(club.person("Ann"), "hello", room)
    for name in ("host_key", "club.toml"):
        (club.folder.path / name).write_text(name)
    copy = await as_documented("backup")
    club.stop()
    shutil.rmtree(club.folder.path)
    await as_documented("restore")
    club.start()
    assert club.lobby.room(2).live.table.record.moves == room.live.table.record.moves
    assert len(club.chat.heard_by(club.person("Bo"), club.lobby.room(2))) == 1
    assert [one.name for one in club.ratings.leaderboard()] == ["Bo", "Ann"]
    assert (club.folder.path / "host_key").read_text() == "host_key"
    assert club.folder.config.exists()
    if os.name == "posix":
        private = [copy, *copy.rglob("*"), club.folder.path, club.folder.save(2)]
        assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in private)


async def test_a_restore_over_a_corrupt_database_loses_no_later_move(club, host, as_documented):
    club.seat("Ann", "Bo")
    club.seat("Ann", "Cy")
    copy = await as_documented("backup")
    moved, later = club.lobby.room(1), club.seat("Di", "Ed")
    decide(moved, 0)
    assert "Stop it first" in await host("restore", copy, status=1)
    club.stop()
    (club.folder.path / "server.db").write_text("rubbish" * 999)
    club.folder.save(2).write_text("{")
    assert "rftg host restore" in await host("list", status=1)
    await as_documented("restore")
    club.start()
    assert club.lobby.room(1).live.table.record.moves == moved.live.table.record.moves
    assert club.lobby.room(2).live
    assert club.lobby.room(3).live.table.seed == later.live.table.seed
    assert {path.name for path in club.folder.path.glob("set-aside/*")} == {"2.json", "server.db"}


async def test_a_backup_is_consistent_although_tables_come_and_go(club, monkeypatch, tmp_path):
    club.seat("Ann", "Bo")
    copy_database = backup._copy_database

    def with_changes_meanwhile(source, target):
        copy_database(source, target)
        club.lobby.rooms.remove(1)
        club.seat("Cy", "Di")

    monkeypatch.setattr(backup, "_copy_database", with_changes_meanwhile)
    backup.back_up(club.folder, tmp_path / "copy")
    club.stop()
    shutil.rmtree(club.folder.path)
    (tmp_path / "copy").rename(club.folder.path)
    club.start()
    assert [(one.id, one.fault) for one in club.tables.everything()] == [(2, None)]


async def test_a_backup_replaces_nothing(club, host, tmp_path):
    await host("backup", tmp_path / "copy")
    assert "not empty" in await host("backup", tmp_path / "copy", status=1)
    assert "not empty" in await host("backup", club.folder.path, status=1)
    assert "no backup was made" in await host("backup", tmp_path / "copy" / "server.db", status=1)
    assert "not a backup" in await host("restore", tmp_path / "nothing", status=1)
    assert (tmp_path / "copy" / "server.db").exists()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
async def test_what_root_copies_belongs_to_the_servers_user(club, host, tmp_path):
    club.seat("Ann", "Bo")
    os.chown(club.folder.path, 1234, 1234)
    await host("backup", tmp_path / "copy")
    await host("restore", tmp_path / "copy", data=tmp_path / "new")
    assert {path.stat().st_uid for path in (tmp_path / "new").rglob("*")} == {1234}


async def test_a_used_link_code_does_not_come_back_with_a_restore(club, as_documented):
    code = club.keys.new_code(club.person("Ann"))
    await as_documented("backup")
    club.keys.redeem(code, key("laptop"), HOME)
    club.stop()
    await as_documented("restore")
    club.start()
    assert refusal(club.keys.redeem, code, key("thief"), HOME) == "link_code"


@pytest.mark.parametrize("is_inside", [True, False])
async def test_a_private_clubs_keys_come_back_only_if_they_are_lost(
    club, host, tmp_path, is_inside
):
    keys = (club.folder.path if is_inside else tmp_path) / "friends.pub"
    keys.write_text("Ann and Bo")
    if is_inside:
        club.folder.config.write_text('authorized-keys = "friends.pub"')
    club.folder.remember_key_file(keys)
    await host("backup", tmp_path / "copy")
    club.stop()
    keys.write_text("Ann")
    await host("restore", tmp_path / "copy")
    assert club.folder.last_key_file().read_text() == "Ann"
    keys.unlink()
    await host("restore", tmp_path / "copy", data=tmp_path / "new")
    restored = DataFolder(tmp_path / "new").last_key_file()
    assert restored == tmp_path / "new" / ("friends.pub" if is_inside else "authorized_keys")
    assert restored.read_text() == "Ann and Bo"
