from rftg_tui.club.options import TableOptions
from rftg_tui.settings.preferences import Settings
from tests.ssh.clients import DOWN, ENTER, ESCAPE, run, until, visit
from tests.ssh.tables import person, play_until, seat


async def arrive(server, name, command=None, shows="Active pool", **options):
    people = server.lobby.people
    people.store_settings(person(server.lobby, name), Settings(pace="instant"))
    visitor = await visit(server.port, name, command, **options)
    await visitor.sees(shows)
    return visitor


def at_assign(server, *names, **options):
    play_until(seat(server.lobby, *names, **options), lambda table: table.state.step == "assign")


async def test_the_lobby_shows_who_is_here_my_move_and_the_public_tables(server):
    lobby = server.lobby
    seat(lobby, "Ann", "Bo")
    seat(lobby, "Bo", "Cy")
    lobby.create(person(lobby, "Di"), TableOptions(clock=0))
    lobby.create(person(lobby, "Ed"), TableOptions(clock=0, private=True))
    ann = await arrive(server, "Ann", shows=r"#1 +Ann, Bo +round 1 +★ your move")
    await ann.sees(r"(?s)Open tables.*#3 +Di.*Running.*#2 +Bo, Cy")
    assert "Ed" not in ann.screen
    await arrive(server, "Bo", shows="Here now")
    await ann.sees(r"Here now \(2\): Ann, Bo")
    ann.click("Bo, Cy")
    await ann.sees("watching")
    await ann.does("q", "Here now")
    ann.click("Di")
    await ann.sees("Active pool")
    assert lobby.tables.get(3).status == "playing"


async def test_seats_are_filled_with_bots_in_the_waiting_room(server):
    server.lobby.create(person(server.lobby, "Ann"), TableOptions([None, None], 0))
    ann = await arrive(server, "Ann", "join 1", "waiting for players")
    await ann.does(ENTER, "Who is to sit here")
    await ann.does(ENTER, "Seat 2 +bot: normal")
    await ann.does(ENTER, "Who is to sit here")
    await ann.does(DOWN + ENTER, "Seat 2 +bot: hard")
    await ann.does("b", "Active pool")
    assert server.lobby.room(1).live.table.seats == ["human", "hard", "normal"]


async def test_play_goes_straight_to_a_table_that_follows_the_window(server):
    ann = await arrive(server, "Ann", "play")
    assert server.lobby.room(1).live.table.seats == ["human", "normal", "normal"]
    ann.terminal.resize(40, 140)
    ann.channel.change_terminal_size(140, 40)
    await until(lambda: "enter" in "".join(ann.screen.splitlines()[39:]), lambda: ann.screen)
    ann.press("\x11")
    assert await ann.last_words() == "\x1b[?25h"
    assert ann.status == 0
    await arrive(server, "Ann", shows="Here now")


async def test_a_bell_rings_when_it_becomes_my_move(server):
    at_assign(server, "Ann", "Bo")
    ann, bo = await arrive(server, "Ann", "join 1"), await arrive(server, "Bo", "join 1")
    await ann.does(ENTER, "Waiting for Bo")
    await ann.does("q", "waiting for others")
    assert "\a" not in ann.raw
    room = server.lobby.room(1)
    play_until(room, lambda table: 0 in table.state.awaiting)
    await ann.sees("Your move at table 1")
    assert "\a" in ann.raw
    assert "Your move at" not in bo.raw


async def test_the_key_that_takes_a_seat_back_is_not_a_move(server):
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
    ann.press(ENTER)
    await until(lambda: "a bot stands in" not in ann.screen)
    assert (len(table.record), room.clock.away) == (moves, set())


async def test_chat_is_text_and_can_be_muted(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    room, bo = server.lobby.room(1), person(server.lobby, "Bo")
    server.club.chat.say(bo, "[red]x[/] \x1b]0;title\x07\x9b2J\u202e\n!", room)
    await ann.sees(r"Bo: \[red\]x\[/\] \?\]0;title\?\?2J\? !")
    await ann.does("c", "Type a message")
    await ann.does("\t", "Mute Bo")
    await ann.does(ENTER, "Nothing has been said")
    server.club.chat.say(bo, "unheard", room)
    await ann.does("bye\r", "Ann: bye")
    assert not any(bad in ann.raw for bad in ("unheard", "\x1b]0", "\x9b", "\u202e"))


async def test_resigning_turns_a_player_into_a_watcher(server):
    at_assign(server, "Ann", "Bo")
    ann = await arrive(server, "Ann", "join 1")
    await ann.does("x", "you rank last")
    await ann.does(DOWN + ENTER, "watching")
    await ann.sees("Waiting for Bo")


async def test_a_finished_game_has_a_record_a_replay_and_a_rematch(server):
    play_until(seat(server.lobby, "Ann", "Bo"))
    ann = await arrive(server, "Ann", shows="Just finished")
    await ann.does("r", r"Ann +1 +[01] +0")
    await ann.does(ENTER, r"place \d/2")
    await ann.does(ENTER, "Game over after")
    await ann.does("p", "Active pool")
    assert "play on" not in ann.screen
    bo = await arrive(server, "Bo", "join 1", "Game over after")
    await bo.does("r", r"Ann \(invited\)")
    await ann.sees("A rematch is waiting at table 2")
    await arrive(server, "Ann", "join 2")
    await bo.sees("Active pool")


async def test_settings_belong_to_the_key_and_touch_no_file(server, home):
    person(server.lobby, "Bo")
    ann = await arrive(server, "Ann", shows="Here now")
    await ann.does("o", "Settings")
    for name, result in [("bo", "is taken"), ("Anna", r"Name +Anna")]:
        await ann.does(ENTER, "enter OK")
        await ann.does(f"{name}\r", result)
    await ann.does(ESCAPE, "Lobby +Anna")
    await ann.does("\x1bOQ", "Зал")
    assert "У игрока Anna" in (await run(server.port, "Ann", "games")).stdout
    await ann.does("\x10", "Выйти из программы")
    assert "creenshot" not in ann.raw
    assert not home.exists()
