"""The club's commands, through a real SSH client. Each is tested in tests/session."""

import asyncio
import re
import signal

import asyncssh
import pytest

from tests.ssh.clients import PATIENCE, ServerProcess, connect, key_of, run, until, visit
from tests.ssh.tables import decide, person, seat


@pytest.fixture
def says(server):
    """What a command prints, if it ends as expected."""

    async def command(login, words, status=0, key="own"):
        done = await run(server.port, login, words, key, stdin=asyncssh.DEVNULL)
        assert done.exit_status == status, done.stderr
        return done.stderr if status else done.stdout

    return command


async def test_link_prints_only_a_code_which_joins_a_second_key(server, says):
    laptop = key_of("laptop")
    code = await says("vega", "link")
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}\n", code)
    assert (
        "another key, so you are vega2" in (await run(server.port, "vega", "games", laptop)).stderr
    )
    assert "belongs to vega" in await says("vega", f"link {code}", key=laptop)
    assert "used or expired" in await says("third", f"link {code}", status=1)
    listed = await says("vega", "keys", key=laptop)
    assert re.search(rf"2 +{re.escape(laptop.get_fingerprint())} +this key", listed)
    await says("vega", f"keys remove {key_of('vega').get_fingerprint()}")
    assert (await says("vega", "games")).startswith("vega2")


async def test_wait_blocks_until_a_challenge_or_a_move_and_says_which(serve):
    server = await serve(idle_time=0.01)
    ann, bo = (person(server.lobby, name) for name in ("Ann", "Bo"))
    async with await connect(server.port, "Bo") as connection:
        waiting = await connection.create_process("wait", stdin=asyncssh.DEVNULL)
        await until(lambda: server.lobby.bells)
        assert server.club.presence.here() == []
        await run(server.port, "Ann", "challenge bo rated 1d", stdin=asyncssh.DEVNULL)
        done = await waiting.wait(timeout=PATIENCE)
        assert (done.exit_status, done.stdout) == (
            0,
            "A challenge from Ann at table 1 (1 day, rated, private).\n",
        )
        room = server.lobby.approach(bo, "1")
        room.enter(ann.id)
        decide(room, 1)
        waiting = await connection.create_process("wait")
        await until(lambda: server.lobby.bells)
        decide(room, 0)
        done = await waiting.wait(timeout=PATIENCE)
    assert (done.exit_status, done.stdout) == (0, "Your move at table 1 (Ann): 24 hr left.\n")


async def test_a_wait_that_is_cut_short_does_not_claim_a_move(server, says):
    assert "new guest" in await says("kim", "wait", status=1, key=None)
    at_terminal = await visit(server.port, "Ann", "wait")
    at_terminal.press("\x03")
    await until(lambda: at_terminal.closed)
    assert (at_terminal.status, server.lobby.bells) == (1, [])


async def test_a_question_is_a_refusal_that_says_how_to_answer(server, says):
    seat(server.lobby, "Ann", "Bo")
    assert "leave 1 yes" in await says("Ann", "leave 1", status=1)
    assert "resigned" in await says("Ann", "leave 1 yes")


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="no such signal")
async def test_serve_reads_the_clubs_file_and_stops_cleanly_on_a_hangup(folder):
    (folder / "club.toml").write_text("limits = {max-tables = 1, max-sessions = 1}")
    process = ServerProcess(folder, "--max-sessions", "9", "--bot-workers", "1")
    await process.start()
    try:
        ann = await visit(process.port, "Ann", "new")
        await ann.reads("\x1b[?1049h")
        assert "1 unfinished table" in (await run(process.port, "Ann", "new")).stderr
        process.process.send_signal(signal.SIGHUP)
        assert "shutting down" in await ann.last_words()
        assert await asyncio.wait_for(process.process.wait(), PATIENCE) == 0
    finally:
        await process.kill()
