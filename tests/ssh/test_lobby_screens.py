"""The lobby, and the screens that it leads to."""

import re

from textual import events
from textual.pilot import Pilot

from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.messages.channels import Channel
from rftg_tui.ui.render.rows import Span
from rftg_tui.ui.screens.club import ratings
from rftg_tui.ui.screens.club.rows import aligned
from tests.ssh.clients import (
    DOWN,
    ENTER,
    ESCAPE,
    RIGHT,
    UP,
    arrive,
    in_lobby,
    key_of,
    run,
    until,
    visit,
)
from tests.ssh.scenery import furnish
from tests.ssh.tables import person, play_until, seat
from tests.ui.driving import burst, place_of

LINK_CODE = r"link (\w{4}-\w{4}-\w{4})"


def text_of(items):
    return ["".join(span.text for span in item.row) for item in items]


def test_a_line_drops_its_spare_cells_before_its_main_one_is_clipped():
    texts = ("a Ann 1 x", "bb Bartholomew 2 y")
    lines = {text: [[Span(cell)] for cell in text.split()] for text in texts}
    assert text_of(aligned(lines, 19, 1, spare=[2])) == [
        "a   Ann        1  x",
        "bb  Bartholomew   y",
    ]


async def test_the_lobby_shows_who_is_here_my_move_and_the_public_tables(server):
    lobby = server.lobby
    seat(lobby, "Ann", "Bo")
    seat(lobby, "Bo", "Cy")
    lobby.create(person(lobby, "Di"), TableOptions(clock=0))
    lobby.create(person(lobby, "Ed"), TableOptions(clock=0, private=True))
    lobby.challenge(person(lobby, "Fay"), ["Bo"], TableOptions())
    ann = await in_lobby(server, "Ann")
    await ann.sees(r"(?s)1 waits for you.*your move +#1 +Bo.*join +●○ +Di.*watch +●● +Bo \d+, Cy")
    assert "Ed" not in ann.screen and "Fay" not in ann.screen
    await in_lobby(server, "Bo")
    await ann.sees(r"(?s)Here now ─+ 2.*Ann +you.*● Bo")
    ann.click("watch")
    await ann.sees("watching")
    await ann.does("q", "Here now")
    ann.click("Di")
    await ann.sees("Active pool")
    assert lobby.tables.get(3).status == "playing"


async def test_the_lobby_has_the_hosts_words_and_a_chat_that_can_be_copied(serve):
    server = await serve(config=ClubConfig("Orion", "Be [b]kind[/b].\nSecond line."))
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    await ann.sees(r"(?s)O R I O N.*Be \[b\]kind\[/b\]\. Second line")
    await ann.does("spq anyone?\r", "Ann: pq anyone")
    await bo.sees(r"\d\d:\d\d Ann: pq anyone\?")
    assert await bo.copy("anyone") == "anyone"


async def test_play_now_opens_a_table_offers_bots_and_seats_the_next_to_ask(server):
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    await ann.does("p", "(?s)Table 1 · waiting.*Fill with bots")
    await ann.does("m", "Active pool")
    await bo.does("p", "Waiting for Ann to come")
    await ann.sees(r"Table 1 \(Bo\) is full")
    ann.press("g")
    await bo.sees("Active pool")


async def test_two_clicks_that_arrive_together_ask_once_who_takes_a_seat(server):
    ann = await in_lobby(server, "Ann")
    await ann.does("p", "Fill with bots")
    (app,) = (session.app for session in server.sessions)
    with app._context():
        below = len(app.screen_stack)
        x, y = place_of(app, " open")
        for kind in (events.MouseDown, events.MouseUp) * 2:
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await burst(Pilot(app))
        assert len(app.screen_stack) == below + 1
    await ann.sees("Who is to sit here")


async def test_the_smallest_window_shows_all_of_the_line_that_invites(server):
    person(server.lobby, "Bo")
    env = {"LANG": "ru_RU.UTF-8"}
    ann = await arrive(server, "Ann", "challenge Bo 15s rated", "Места", size=(40, 15), env=env)
    await ann.sees(server.lobby.tables.get(1).invitation)


async def test_a_challenge_is_sent_declined_and_accepted(server):
    ann, bo = await in_lobby(server, "Ann"), await in_lobby(server, "Bo")
    await ann.does("c", "(?s)Bo · here now.*Send the challenge")
    await ann.does(DOWN * 4 + ENTER, r"Bo \(invited\)")
    await bo.sees(r"challenge +#1 +Ann")
    await bo.does(ENTER, "Decide later")
    bo.press(DOWN + ENTER)
    await ann.sees("(?s)Bo has declined.*Say something")
    await ann.does("c", "Send the challenge")
    await ann.does(DOWN + RIGHT * 6, "12 h")
    await ann.does(DOWN + RIGHT * 2, "changes the players' ratings")
    await ann.does(DOWN * 2 + ENTER, "12 h, rated")
    await bo.sees(r"(?s)challenge +#2.*table 2 \(12 h, rated")
    await bo.does(ENTER, "Decide later")
    await bo.does(ENTER, "Active pool")
    listing = server.lobby.tables.get(2)
    assert (listing.status, listing.rated, listing.clock) == ("playing", True, 12 * 3600)


async def test_the_leaderboard_leads_to_a_profile_and_on_to_a_game(server):
    play_until(seat(server.lobby, "Ann", "Bo", rated=True))
    first, second = server.club.ratings.leaderboard()
    cy = await in_lobby(server, "Cy")
    await cy.does("r", rf"(?s)Provisional.*{first.name} +{first.rating}\? +\+\d+ +1.*{second.name}")
    await cy.does("\t", rf"{first.name} +1 +1 +0")
    await cy.does(ENTER, rf"\d{{4}}-\d\d-\d\d +1/2 +\d+ +{second.name}.*{second.name} +1–0")
    await cy.does(ENTER, "Game over after")


async def test_people_sign_up_for_the_league_and_see_its_tables(server):
    leagues = server.club.leagues
    league = leagues.open("Winter", 2, 86400, 0, 0)
    leagues.join(person(server.lobby, "Bo"))
    ann = await in_lobby(server, "Ann")
    await ann.sees("Winter: open for sign-up")
    await ann.does("l", "j sign up")
    await ann.does("j", "you are signed up")
    leagues.start()
    await ann.sees(r"(?s)round 1 of 2.*round 1 +#1.*your move")
    await ann.does("x", "You will not be seated")
    await ann.does(DOWN + ENTER, "Ann · withdrawn")
    assert not leagues.has(league, person(server.lobby, "Ann"))


async def test_a_numbered_name_is_explained_and_mended_by_a_link_code(server):
    ann = await in_lobby(server, "Ann")
    await run(server.port, "Ann", "games", key_of("laptop"))
    laptop = await visit(server.port, "Ann", key=key_of("laptop"))
    await laptop.sees("You are Ann2, because Ann came with another key")
    await ann.does("k", "this key")
    code = (await ann.does("l", LINK_CODE))[1]
    assert await ann.copy(code) == code
    await laptop.does("k", "e enter a code")
    await laptop.does("e", "The link code")
    await laptop.does("aaaa\r", "That code is wrong")
    laptop.press("\x15" + code + ENTER)
    await laptop.last_words()
    await ann.sees(re.escape(key_of("laptop").get_fingerprint()))
    await ann.does(DOWN + "x", "will no longer be you")
    ann.press(DOWN + ENTER)
    await until(lambda: len(server.club.keys.of(person(server.lobby, "Ann"))) == 1)
    assert person(server.lobby, "Ann").nickname == "Ann"


async def test_an_address_for_notices_is_given_confirmed_and_withdrawn(serve, monkeypatch):
    sent = []
    monkeypatch.setattr(Channel, "send", lambda _, *message: sent.append(message) or "sent")
    mail = Channel("mail", "mailto://127.0.0.1?from=club@example.org&to={address}", "email")
    server = await serve(config=ClubConfig(channels={"mail": mail}))
    ann = await in_lobby(server, "Ann")
    await ann.does("k", "Notices are off")
    await ann.does("n", "Your address for mail")
    await ann.does("not an address\r", "will not do")
    await ann.does("\x15ann@example.org\r", "A code was sent to ann@example.org")
    ((address, _, body),) = sent
    await ann.does("c", "The code that was sent")
    await ann.does(re.search(r"code is (\S+)", body)[1] + ENTER, f"Notices go to {address}")
    await ann.does("f", "Notices are off")


async def test_a_table_that_is_set_aside_can_be_left(server, errors):
    seat(server.lobby, "Ann", "Bo")
    server.lobby.rooms.unload(1)
    server.club.folder.save(1).write_text("{")
    ann = await in_lobby(server, "Ann")
    await ann.does(ENTER, "Leave the table")
    await ann.does(ENTER, "● set aside")
    await ann.does(ENTER, "Leave the table")
    await ann.does(DOWN + ENTER, "None yet")
    errors.clear()


async def test_settings_belong_to_the_key_and_touch_no_file(server, home):
    person(server.lobby, "Bo")
    ann = await in_lobby(server, "Ann")
    await ann.does("o", "Settings")
    for name, result in [("bo", "is taken"), ("Anna", r"Name +Anna")]:
        await ann.does(ENTER, "enter OK")
        await ann.does(f"{name}\r", result)
    await ann.does(ESCAPE, "Anna +you")
    await ann.does("\x1bOQ", "Сейчас здесь")
    assert "У игрока Anna" in (await run(server.port, "Ann", "games")).stdout
    await ann.does("\x10выйти", "Выйти из программы")
    assert "creenshot" not in ann.raw
    assert not home.exists()


async def test_on_a_full_disk_people_are_told_so_and_can_still_read_and_watch(server, errors):
    seat(server.lobby, "Ann", "Bo")
    server.club.chat.say(person(server.lobby, "Bo"), "hello")
    ann = await in_lobby(server, "Ann")
    server.club.db.rows("PRAGMA query_only = ON")
    await ann.does("skept\r", "(?s)cannot save just now.*Bo: hello.*kept")
    newcomer = await visit(server.port, "Cy")
    await newcomer.sees("(?s)you are not registered.*Bo: hello")
    await newcomer.does("\t\r", "watching")
    await newcomer.does("q", "Here now")
    await newcomer.does("p", "its disk may be full")
    server.club.db.rows("PRAGMA query_only = OFF")
    await ann.does(ENTER, "Ann: kept")
    assert not any("Traceback" in error and "the app of" in error for error in errors)
    errors.clear()


async def test_a_new_name_from_the_host_is_told_and_outlasts_a_change_of_settings(server):
    ann = await in_lobby(server, "Ann")
    server.club.rename(person(server.lobby, "Ann"), "Annette")
    await ann.sees("You are now called Annette")
    await ann.does("\x1bOQ", "Ваши партии")
    assert person(server.lobby, "Ann").nickname == "Annette"


async def test_the_leaderboard_turns_pages_and_finds_a_player(server, monkeypatch):
    monkeypatch.setattr(ratings, "_PAGE", 3)
    furnish(server.club)
    vega = await in_lobby(server, "vega")
    await vega.does("r", "(?s)you are 1 of 1.*1–3 / 4")
    await vega.does(RIGHT * 2, "(?s)4–4 / 4.*mira")
    await vega.does("f", "nickname")
    await vega.does("DENEB\r", r"(?s)Head to head.*vega +1–2")


async def test_choosing_a_rated_game_opens_the_bots_seats_again(server):
    ann = await in_lobby(server, "Ann")
    await ann.does("n", "Create the table")
    await ann.does(DOWN * 5 + RIGHT, "bot: level 1")
    await ann.does(UP * 3 + RIGHT * 2, "changes the players' ratings")
    await ann.does(UP * 2 + ENTER, "(?s)rated.*open for a person")


async def test_a_bots_style_is_chosen_beside_its_level_and_shown_at_the_table(server):
    ann = await in_lobby(server, "Ann")
    await ann.does("n", "Create the table")
    await ann.does(DOWN * 5 + RIGHT, "bot: level 1 .*any style")
    await ann.does("\t" + RIGHT * 2, "settler goes for worlds")
    await ann.does(DOWN + ENTER, "Rivals.*level 1, settler")
    assert server.lobby.tables.get(1).seats[1].bot == "level1-settler"
