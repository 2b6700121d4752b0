import asyncio

import asyncssh
import pytest

from rftg_tui.club.members.bans import origin_of
from rftg_tui.ssh.transport.connection import Connection
from rftg_tui.ui.screens.club import lobby_actions
from tests.ssh.clients import DOWN, PATIENCE, connect, in_lobby, run, until, visit
from tests.ssh.tables import chat_at, seat


async def carries_on(visitor):
    await visitor.does("n", "Create the table")


@pytest.mark.parametrize(
    ("limit", "message"), [("sessions", "server is full"), ("per_address", "from your address")]
)
async def test_sessions_are_limited(serve, limit, message):
    server = await serve(**{limit: 1})
    ann = await in_lobby(server, "Ann")
    refused = await run(server.port, "Bo", "games")
    assert refused.exit_status == 1
    assert message in refused.stderr
    ann.drop()
    await until(lambda: not server.sessions)
    assert (await run(server.port, "Bo", "games")).exit_status == 0


def test_one_ipv6_subscriber_is_one_address():
    assert origin_of("2001:db8::1") == origin_of("2001:db8::2") != origin_of("2001:db8:1::1")


async def test_connections_that_start_no_session_are_limited_too(serve):
    server = await serve(per_address=1)
    silent = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(11)]
    await until(lambda: len(server.connections) == 11)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    assert b"Too many sessions from your address" in await reader.read()
    for _, each in [*silent, (reader, writer)]:
        each.close()


async def test_tables_are_limited(serve):
    server = await serve(tables=1)
    seat(server.lobby, "Ann", "Bo")
    refused = await run(server.port, "Ann", "play")
    assert refused.exit_status == 1
    assert "already at 1 unfinished table," in refused.stderr


async def test_login_time_is_limited(serve):
    server = await serve(login_time=0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    assert b"Login took too long" in await asyncio.wait_for(reader.read(), PATIENCE)
    writer.close()


async def test_idle_time_is_limited(serve):
    server = await serve(idle_time=0.3)
    ann = await visit(server.port, "Ann")
    assert "Disconnected after 0.3 s idle" in await ann.last_words()


async def test_terminal_size_is_limited(serve):
    server = await serve(size=(90, 30))
    ann = await in_lobby(server, "Ann", size=(120, 40))
    await ann.sees("over the size limit")
    ann.channel.change_terminal_size(1 << 30, 1 << 30)
    ann.press("\x1b[48;9999;9999;1;1t")
    await carries_on(ann)
    assert max(len(row.rstrip()) for row in ann.screen.splitlines()) <= 90
    assert len(ann.screen.rstrip().splitlines()) == 30


async def test_input_rate_is_limited(serve):
    server = await serve(input_rate=5)
    ann = await in_lobby(server, "Ann")
    await ann.does(DOWN * 100, "Too fast: the limit is 5 keys")


async def test_chat_rate_is_limited(serve):
    server = await serve(chat_rate=1)
    seat(server.lobby, "Ann", "Bo")
    said = await run(server.port, "Ann", "plain 1", input="say one\nsay two\n")
    assert "chat takes 1 message a minute" in said.stdout
    assert [line.text for line in chat_at(server, 1)] == ["one"]


async def test_a_client_that_floods_is_dropped_and_hurts_nobody(server):
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    bo.press("z" * 2_000_000)
    assert "too much input" in await bo.last_words()
    bo.drop()
    await carries_on(ann)


async def test_a_client_that_stops_reading_is_dropped_and_hurts_nobody(serve):
    server = await serve(backlog=64)
    ann = await in_lobby(server, "Ann")
    connection = await connect(server.port, "Bo")
    process = await connection.create_process("plain", window=4096)
    process.channel.pause_reading()
    process.stdin.write("help\n" * 200)
    await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    await until(lambda: len(server.sessions) == 1)
    await carries_on(ann)


async def test_a_session_that_crashes_hurts_nobody_and_shows_no_traceback(
    server, monkeypatch, errors
):
    monkeypatch.setattr(lobby_actions, "_ask_code", lambda app: 1 / 0)
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    bo.press("j")
    assert "Something went wrong" in await bo.last_words()
    assert "ZeroDivisionError" not in bo.raw
    assert "ZeroDivisionError" in errors.pop()
    await carries_on(ann)


async def test_one_connection_cannot_open_channels_without_end(server):
    async with await connect(server.port, "Ann") as connection:
        for _ in range(10):
            await connection.create_process("plain easy")
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many sessions"):
            await connection.create_process("plain easy")


async def test_a_burst_of_keys_takes_turns_with_other_sessions(server, monkeypatch):
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    order = []
    monkeypatch.setattr(
        lobby_actions, "_ask_code", lambda app: order.append(app.visit.view.me().name)
    )
    bo.press("j" * 150)
    while not order:
        await asyncio.sleep(0)
    ann.press("j")
    await until(lambda: len(order) == 151)
    assert order[-1] == "Bo"


async def test_many_may_be_logging_in_at_once(serve):
    server = await serve(per_address=100)
    waiting = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(105)]
    greetings = [await reader.readline() for reader, _ in waiting]
    assert all(greeting.startswith(b"SSH-2.0-rftg") for greeting in greetings)
    assert (await run(server.port, "Ann", "help")).exit_status == 0
    for _, writer in waiting:
        writer.close()


async def test_an_error_in_a_connection_is_logged(server, monkeypatch, errors):
    monkeypatch.setattr(Connection, "validate_public_key", lambda *_: 1 / 0)
    with pytest.raises((asyncssh.Error, OSError)):
        await connect(server.port, "Ann")
    await until(lambda: errors)
    assert "the connection from 127.0.0.1 failed" in errors[0]
    assert "ZeroDivisionError" in errors.pop()
