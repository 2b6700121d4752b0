"""The club in line mode."""

import asyncio
import re

from rftg_tui.cli import main
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.ssh.transport.paste import END, START
from tests.ssh.clients import UP, connect, in_lobby, key_of, run, until, visit
from tests.ssh.tables import at_assign, person, play_until, seat


async def in_lines(server, name, command="plain lobby", shows="lobby> ", **options):
    visitor = await visit(server.port, name, command, **options)
    await visitor.reads(shows)
    return visitor


async def test_the_lobby_greets_and_runs_the_commands(serve):
    server = await serve(config=ClubConfig("Orion", "Be kind."))
    play_until(seat(server.lobby, "Ann", "Bo", rated=True))
    seat(server.lobby, "Ann", "Bo")
    typed = "help\nratings\nprofile bo\nleague\nkeys\nlink\nnotify\nnonsense\nrematch\n"
    said = (await run(server.port, "Ann", "plain lobby", input=typed)).stdout
    expected = [
        *("Orion. You are Ann.", "Be kind.", "Your move at table 2", "challenge NAME"),
        *("Provisional", "Bo: rating", "No league", "SHA256:", r"\w{4}-\w{4}-\w{4}", "no channel"),
        *("no command", r"Table 3.*Bo \(invited\)"),
    ]
    assert re.search(".*".join(expected), said, re.S), said
    assert "\x1b" not in said


async def test_chat_and_a_challenge_arrive_at_the_prompt_and_lead_to_a_game(server):
    ann, bo = await in_lines(server, "Ann"), await in_lines(server, "Bo")
    bo.press("jo")
    await bo.reads("lobby> jo")
    ann.press("say hello\r", "challenge Bo 1d\r")
    await bo.reads("Chat, Ann: hello\r\nlobby> jo")
    await bo.reads("A challenge from Ann at table 1")
    bo.press("in 1\r")
    await bo.reads("24 hr left")
    await ann.reads("1. ")
    ann.press("calloff\r")
    await bo.reads("type calloff")
    bo.press("calloff\r")
    await ann.reads("is called off")
    ann.press("games\r")
    await ann.sees(r"1 +called off")
    assert re.search(r"\d\d:\d\d UTC\S* Chat, Ann", bo.raw)


async def test_lines_are_edited_and_recalled_with_output_that_only_appends(server):
    ann = await in_lines(server, "Ann")
    ann.press("say oe\x1b[Dn\r", UP, " two\r")
    await ann.reads("Chat, Ann: one two")
    ann.press("quit\r")
    await until(lambda: ann.closed)
    assert re.findall(r"\x1b.[?\d]*.", ann.raw) == ["\x1b[?2004h", "\x1b[?2004l"]


async def test_a_numbered_name_is_explained(server):
    person(server.lobby, "Ann")
    said = await run(server.port, "Ann", "plain lobby", key_of("laptop"), input="quit\n")
    assert "Ann came here with another key, so you are Ann2" in said.stdout


async def test_a_returning_player_reads_what_a_bot_played_and_who_resigned(server):
    at_assign(server, "Ann", "Bo", clock=600)
    ann = await in_lines(server, "Ann", "plain 1", "Time: ")
    room, bo = server.lobby.room(1), person(server.lobby, "Bo")
    room.clock._left[0] = 0
    room.take_seat_back(bo.id)
    await until(lambda: room.live.table.state.awaiting == [1])
    ann.press("\r")
    await ann.reads("a bot made 1 move for you:\r\nRound 1: ")
    server.lobby.give_up(bo, room)
    await ann.reads("Bo: resigns\r\nToo few players are left to go on. Ann wins.")
    await ann.reads("Place 2: Bo (resigned)")


async def test_the_lobby_speaks_russian(server):
    ann = await in_lines(server, "Ann", shows="зал> ", env={"LANG": "ru_RU.UTF-8"})
    ann.press("now\r")
    await ann.reads("Партия начнётся")
    ann.press("leave\r")
    await ann.reads("Стол 1 закрыт")


async def test_a_pipe_may_end_its_lines_in_any_way_and_a_paste_in_it_is_one_line(server):
    typed = f"\ufeffsay a\r\nsay b\rsay {START}c\nd{END}\n" + f"say {'e' * 63}\r\nsay f"
    said = (await run(server.port, "Ann", "plain lobby", input=typed)).stdout
    assert re.findall("Chat, Ann: (.*)", said) == ["a", "b", "c d", "e" * 63, "f"]
    assert said.count("lobby> ") == 6


async def test_a_line_end_that_is_split_between_packets_is_one(server):
    async with await connect(server.port, "Ann") as connection:
        process = await connection.create_process("plain lobby")
        process.stdin.write("say a\r")
        await process.stdout.readuntil("Ann: a")
        process.stdin.write("\nquit\n")
        assert (await process.stdout.read()).count("lobby> ") == 1


async def test_an_announcement_is_told_once_in_lines_and_stays_on_the_screen(server, folder):
    ann, bo = await in_lines(server, "Ann"), await in_lobby(server, "Bo")
    assert await asyncio.to_thread(main, ["host", "announce", "Tea", "--data", str(folder)]) == 0
    await bo.sees("From the host: Tea")
    ann.press("say thanks\r")
    await ann.reads("Ann: thanks")
    assert ann.raw.count("Tea") == 1
    await in_lines(server, "Cy", shows="From the host: Tea")
