"""A table on screen: waiting for players, the clock, chat, and the ways in which a game ends."""

from concurrent.futures import Executor

import pytest

from rftg_core.engine import forced_move
from rftg_tui.club.games.options import TableOptions
from rftg_tui.settings.preferences import Settings
from rftg_tui.ssh.transport.paste import END, START
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.screens.club import table as table_screen
from rftg_tui.ui.screens.club import table_timing
from tests.ssh.clients import DOWN, ENTER, ESCAPE, arrive, in_lobby, until, visit
from tests.ssh.tables import at_assign, chat_at, decide, person, play_until, seat

HOME = "\x1b[H"


def said_at(server, table):
    return [message.text for message in chat_at(server, table)]


async def test_seats_are_filled_with_bots_in_the_waiting_room(server):
    server.lobby.create(person(server.lobby, "Ann"), TableOptions([None, None], clock=0))
    ann = await arrive(server, "Ann", "join 1", "waiting for players")
    await ann.does(ENTER, "Who is to sit here")
    await ann.does(HOME + ENTER, "bot: level 1")
    await ann.does("b", "Active pool")
    assert server.lobby.room(1).live.table.seats == ["human", "level1", "normal"]


async def test_play_goes_straight_to_a_table_that_follows_the_window(server):
    ann = await arrive(server, "Ann", "play")
    assert server.lobby.room(1).live.table.seats == ["human", "normal", "normal"]
    ann.terminal.resize(40, 140)
    ann.channel.change_terminal_size(140, 40)
    await until(lambda: "enter" in "".join(ann.screen.splitlines()[39:]), lambda: ann.screen)
    ann.press("\x11")
    assert await ann.last_words() == "\x1b[?25h"
    assert ann.status == 0
    await in_lobby(server, "Ann")


async def test_a_bell_rings_when_it_becomes_my_move_and_a_key_leads_there(server):
    at_assign(server, "Ann", "Bo")
    ann, bo = await arrive(server, "Ann", "join 1"), await arrive(server, "Bo", "join 1")
    await ann.does(ENTER, "Waiting for Bo")
    await ann.does("q", "their move")
    await ann.does("b\r", "Active pool")
    assert "\a" not in ann.raw
    room = server.lobby.room(1)
    play_until(room, lambda table: 0 in table.state.awaiting)
    await ann.sees("(?s)Your move at table 1.*g table 1")
    assert "\a" in ann.raw
    assert "Your move at" not in bo.raw
    ann.press("g")
    await until(lambda: len(room.present) == 2)


async def test_the_key_that_takes_a_seat_back_is_no_move_and_tells_what_the_bot_played(server):
    at_assign(server, "Ann", "Bo", clock=600)
    ann = await arrive(server, "Ann", "join 1", r"9:5\d")
    room = server.lobby.room(1)
    table = room.live.table
    room.clock._left[0] = 0
    room.take_seat_back(person(server.lobby, "Bo").id)
    await ann.sees("a bot stands in")
    await until(lambda: table.state.awaiting == [1])
    play_until(room, lambda table: 0 in table.state.awaiting)
    moves = len(table.record)
    await ann.does(ENTER, r"(?s)a bot made \d moves? for you.*Round 1: \w")
    assert (len(table.record), room.clock.away) == (moves, set())


async def test_a_slow_table_shows_how_long_it_has_waited_and_will_wait(server):
    at_assign(server, "Ann", "Bo", clock=86400)
    room = server.lobby.room(1)
    room.enter(person(server.lobby, "Bo").id)
    for one in room.listing.seats:
        one.since, one.due = one.since - 5 * 3600, one.due - 5 * 3600
    await arrive(server, "Ann", "join 1", "waited 5 hr · 19 hr left")


@pytest.mark.parametrize("size", [(80, 24), (200, 40)])
async def test_chat_stands_beside_the_table_and_its_clock_with_times(server, size):
    at_assign(server, "Ann", "Bo", clock=600)
    ann = await arrive(server, "Ann", "join 1", size=size)
    moves = len(server.lobby.room(1).live.table.record)
    await ann.does(f"cello 12{HOME}h\r", r"\d\d:\d\d Ann: hello 12")
    for zone in ("Active pool", "Rivals", "Population", "Influence zone", " 9:"):
        assert zone in ann.screen
    await ann.does("draft", "draft")
    await ann.does(ESCAPE, "c chat")
    await ann.sees("Ann: hello 12")
    await ann.does("c!\r", "Ann: draft!")
    assert len(server.lobby.room(1).live.table.record) == moves


async def test_a_draft_goes_on_when_the_game_starts(server):
    server.lobby.create(person(server.lobby, "Ann"), TableOptions(clock=0))
    ann = await arrive(server, "Ann", "join 1", "waiting for players")
    room = server.lobby.room(1)
    await ann.does("cgood lu", "good lu")
    server.lobby.join(person(server.lobby, "Bo"), room)
    moves = len(room.live.table.record)
    await ann.does("ck, 1 x q\r", "(?s)Active pool.*Ann: good luck, 1 x q")
    assert len(room.live.table.record) == moves


async def test_the_end_of_the_game_waits_for_whoever_is_typing(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    await ann.does("cwell", "well")
    play_until(server.lobby.room(1))
    await ann.does(" played\r", "Ann: well played")
    await ann.does(ESCAPE, "Game over after")


async def test_a_paste_of_two_lines_keeps_both(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    await ann.does(f"c{START}one\r\ntwo{END}!\r", "Ann: one")
    assert said_at(server, 1) == ["one two!"]


async def test_watchers_have_a_chat_of_their_own(server):
    at_assign(server, "Ann", "Bo")
    ann, cy = await arrive(server, "Ann", "join 1"), await arrive(server, "Cy", "join 1")
    await cy.does("cselect Ship\r", r"(?s)Watchers' chat.*\(watching\) Cy: select Ship")
    await ann.does("chello\r", "Ann: hello")
    await cy.does("again\r", "Cy: again")
    assert "select Ship" not in ann.raw
    assert "hello" not in cy.raw


async def test_a_table_shows_who_is_watching(server):
    at_assign(server, "Ann", "Bo")
    ann, bo = await arrive(server, "Ann", "join 1"), await visit(server.port, "Bo", "plain 1")
    await bo.reads("Table 1")
    cy = await arrive(server, "Cy", "join 1")
    await ann.sees("watchers: Cy")
    await bo.reads("Cy is watching.")
    bo.press("clock\r")
    await bo.reads("Watching: Cy.")
    cy.drop()
    await ann.sees(r"(?s)\A(?!.*watchers: Cy)")


async def test_chat_is_text_and_can_be_muted(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    room, bo = server.lobby.room(1), person(server.lobby, "Bo")
    server.club.chat.say(bo, "[red]x[/] \x1b]0;title\x07\x9b2J\u202e\n!", room)
    await ann.sees(r"Bo: \[red\]x\[/\] \?\]0;title\?\?2J\? !")
    await ann.does("c\x0f", "Mute Bo")
    await ann.does(ENTER, "Nothing has been said")
    server.club.chat.say(bo, "unheard", room)
    await ann.does("bye\r", "Ann: bye")
    assert not any(bad in ann.raw for bad in ("unheard", "\x1b]0", "\x9b", "\u202e"))


async def test_a_resignation_shows_at_the_table_and_in_the_result(server):
    at_assign(server, "Ann", "Bo", "Cy")
    ann, bo = await arrive(server, "Ann", "join 1"), await arrive(server, "Bo", "join 1")
    await ann.does("x", "If you resign")
    await ann.does(DOWN + ENTER, "watching")
    await bo.sees("(?s)Ann: resigned.*Ann has resigned")
    server.lobby.give_up(person(server.lobby, "Cy"), server.lobby.room(1))
    await bo.sees(r"(?s)by resignation.*Bo wins.*2\. Cy +resigned.*3\. Ann +resigned")


async def test_a_game_is_called_off_when_all_agree(server):
    at_assign(server, "Ann", "Bo")
    ann, bo = await arrive(server, "Ann", "join 1"), await arrive(server, "Bo", "join 1")
    for answer in (ENTER, DOWN * 2 + ENTER):
        await ann.does("x", "Offer to call it off")
        await ann.does(DOWN * 2 + ENTER, "x offer made")
        await bo.sees(r"x call off\?")
        await bo.does("x", "For calling the game off: Ann")
        assert server.lobby.tables.get(1).status == "playing"
        bo.press(answer)
        await ann.sees("Bo wants to play on" if answer == ENTER else "called off")
    await bo.sees("(?s)called off.*Say something")


async def test_a_finished_game_has_its_rating_a_replay_and_a_rematch(server):
    play_until(seat(server.lobby, "Ann", "Bo", rated=True))
    ann = await arrive(server, "Ann", "join 1", r"Your rating: 1\d\d\d\? [+−]\d")
    await ann.does("p", "Active pool")
    assert "play on" not in ann.screen
    bo = await arrive(server, "Bo", "join 1", "Game over after")
    await bo.does("r", r"Ann \(invited\)")
    await ann.sees("A rematch is waiting at table 2")
    await arrive(server, "Ann", "join 2")
    await bo.sees("Active pool")


async def test_a_hint_that_the_workers_refuse_is_a_message_and_not_the_end(server, monkeypatch):
    class Broken(Executor):
        def submit(self, *args):
            raise Problem("club.refused.worker")

    monkeypatch.setattr(server.club.workers, "hints", lambda person: Broken())
    at_assign(server, "Ann", bots=["easy"])
    ann = await arrive(server, "Ann", "join 1")
    await ann.does("h", "has stopped")
    await ann.does("q", "Here now")


async def test_a_busy_server_counts_in_tens_and_still_shows_every_move(server, monkeypatch):
    monkeypatch.setattr(table_timing, "_FEW_VISITS", 0)
    monkeypatch.setattr(table_screen, "_CROWDED_DELAY", 0.2)
    at_assign(server, "Ann", "Bo", "Cy", clock=600)
    ann = await arrive(server, "Ann", "join 1", r"(?s) 9:\d0 .*⋯Bo")
    decide(server.lobby.room(1), 1)
    await until(lambda: "⋯Bo" not in ann.screen and "⋯Cy" in ann.screen, lambda: ann.screen)
    await ann.does(ENTER, "Waiting for Cy")


async def test_the_bell_warns_ten_seconds_before_the_time_runs_out(server):
    at_assign(server, "Ann", "Bo", clock=600)
    ann = await arrive(server, "Ann", "join 1")
    assert "\a" not in ann.raw
    room = server.lobby.room(1)
    room.clock._left[0] = 10
    room.take_seat_back(person(server.lobby, "Bo").id)
    await ann.reads("\a")


async def test_a_draft_goes_on_in_the_lobby_when_its_table_is_closed(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    await ann.does("cno", "│ no")
    server.lobby.rooms.remove(1)
    await ann.sees("has been closed")
    await ann.does("pe, quit\r", "Ann: nope, quit")


async def test_a_forced_move_does_not_wait_for_someone_who_has_left(server):
    seat(server.lobby, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1", settings=Settings(confirm_forced=True))
    room = server.lobby.room(1)
    room.enter(person(server.lobby, "Bo").id)
    table = room.live.table
    play_until(room, lambda table: 0 in table.state.awaiting and forced_move(table.state, 0))
    moves = len(table.record)
    ann.drop()
    await until(lambda: len(table.record) > moves)
