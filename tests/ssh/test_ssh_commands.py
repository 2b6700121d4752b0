import asyncio

import asyncssh
import pytest

from rftg_tui.saves.opening import decode
from tests.ssh.clients import connect, run, until, visit
from tests.ssh.tables import play_until, seat


async def test_export_prints_only_the_save(server):
    play_until(finished := seat(server.lobby, "Ann", "Bo"))
    exported = await run(server.port, "Ann", "export 1")
    assert exported.stdout == server.club.folder.save(1).read_text()
    assert decode(exported.stdout).table.record.moves == finished.live.table.record.moves


@pytest.mark.parametrize("command", ["sh", "scp -t .", "games; id", "\x1b[2Jls"])
async def test_no_other_command_runs(server, command):
    refused = await run(server.port, "Ann", command)
    assert (refused.exit_status, refused.stdout) == (1, "")
    assert "only plays Roll for the Galaxy" in refused.stderr
    assert "\x1b" not in refused.stderr


async def test_there_is_no_sftp_and_no_forwarding(server, tmp_path):
    reached = []
    bystander = await asyncio.start_server(lambda *streams: reached.append(streams), "127.0.0.1", 0)
    async with bystander, await connect(server.port, "Ann") as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(*bystander.sockets[0].getsockname())
        with pytest.raises(asyncssh.ChannelOpenError, match="refused"):
            await connection.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_server(lambda *_: None, "127.0.0.1", 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda: None, str(tmp_path / "socket"))
    assert not reached
    assert not (tmp_path / "socket").exists()


async def test_enter_alone_plays_a_plain_game_through_a_pipe(serve):
    server = await serve(input_rate=5000)
    played = await run(server.port, "Ann", "plain easy", input="\n" * 50_000)
    assert played.exit_status == 0
    assert server.lobby.tables.get(1).status == "over"
    assert "export 1" in played.stdout
    assert played.stdout.isascii()
    assert "\x1b" not in played.stdout


async def test_without_a_terminal_the_game_is_plain_and_end_of_input_leaves_it_saved(server):
    for _ in range(2):
        left = await run(server.port, "Ann", None, stdin=asyncssh.DEVNULL)
        assert left.exit_status == 0
        assert "plain 1" in left.stdout


async def test_plain_on_a_terminal_edits_lines_chats_and_resigns(server):
    seat(server.lobby, "Ann", "Bo")
    ann = await visit(server.port, "Ann", "plain 1")
    bo = await visit(server.port, "Bo", "join 1", term="dumb")
    await bo.reads("Table 1, slow: Ann, Bo.")
    ann.press("ay helx\x7fo\x1b[Dl\x1b[Hs\r")
    await bo.reads("Chat, Ann: hello\r\n")
    bo.press("mute ann\r")
    await bo.reads("Ann is muted")
    ann.press("say unheard\rresign\r")
    await ann.reads("resign yes")
    ann.press("resign yes\r")
    await ann.reads("You have resigned")
    await until(lambda: ann.closed)
    bo.press("\x04")
    assert "unheard" not in await bo.last_words()
    assert server.lobby.tables.get(1).seats[0].resigned
