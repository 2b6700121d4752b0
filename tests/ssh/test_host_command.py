import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from rftg_tui.cli import main
from rftg_tui.club.storage.folder import DataFolder
from tests.ssh.clients import key_of, run, visit
from tests.ssh.tables import seat

VERSION_1 = Path(__file__).parent / "data-v1"


@pytest.fixture
def host(folder, capsys):
    """Runs `rftg host` beside the server's loop, and gives its status and output."""

    async def command(*words):
        status = await asyncio.to_thread(main, ["host", *words, "--data", str(folder)])
        return status, "".join(capsys.readouterr())

    with DataFolder(folder).lock():
        yield command


async def at_table(server, name):
    visitor = await visit(server.port, name, "plain 1")
    await visitor.reads("Table 1")
    return visitor


async def test_the_host_lists_sessions_tables_and_players(server, host):
    seat(server.lobby, "Ann", "Bo")
    await at_table(server, "Ann")
    status, listed = await host("list")
    assert status == 0
    for expected in ("Sessions: 1", "127.0.0.1", "Ann, Bo", key_of("Bo").get_fingerprint()):
        assert expected in listed
    assert (await host("list", "bans"))[1] == "Bans: 0\n"


@pytest.mark.parametrize("who", ["ann", "127.0.0.0/8", key_of("Ann").get_fingerprint()], ids=len)
async def test_a_ban_disconnects_and_keeps_out_until_it_is_lifted(server, host, who):
    seat(server.lobby, "Ann", "Bo")
    ann = await at_table(server, "Ann")
    assert (await host("ban", who))[0] == 0
    assert "You are banned" in await ann.last_words()
    assert "You are banned" in (await run(server.port, "other", "games", key_of("Ann"))).stderr
    assert (await host("unban", who))[0] == 0
    assert "your move" in (await run(server.port, "Ann", "games")).stdout


async def test_the_host_removes_a_player_and_then_a_table(server, host):
    seat(server.lobby, "Ann", "Bo")
    ann, bo = await at_table(server, "Ann"), await at_table(server, "Bo")
    assert (await host("remove", "Ann"))[0] == 0
    assert "The host has removed you" in await ann.last_words()
    assert server.lobby.tables.get(1).seats[0].resigned
    assert await host("remove", "--table", "1") == (0, "Table 1 is deleted.\n")
    assert "Table 1 has been closed" in await bo.last_words()
    assert not server.club.folder.save(1).exists()


async def test_the_host_is_told_what_is_wrong(host, serve):
    assert "no server's data" in (await host("list"))[1]
    await serve()
    for words, why in [
        (["ban", "Nobody"], "no player “Nobody”"),
        (["unban", "192.0.2.1"], "not banned"),
        (["remove", "--table", "9" * 30], "no table"),
    ]:
        status, said = await host(*words)
        assert status == 1
        assert why in said


async def test_a_data_folder_of_version_1_is_served(folder, serve):
    shutil.copytree(VERSION_1 / "games", folder / "games")
    with closing(sqlite3.connect(folder / "server.db")) as database:
        database.executescript((VERSION_1 / "server.sql").read_text(encoding="utf-8"))
    server = await serve()
    code = "guest-2222-3333-4444-5555"
    assert "ваш ход" in (await run(server.port, code, "games", key=None)).stdout
    resumed = await run(server.port, code, "plain 1", key=None, stdin=asyncssh.DEVNULL)
    assert "Ann: good luck" in resumed.stdout
    assert server.club.bans.keep_out("192.0.2.7", None, None)
