"""Through Apprise, to a real mail server and a real web server on 127.0.0.1."""

import asyncio
import email
import email.policy
import json
import logging
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.smtp import SMTP

from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.host.config import parse_config
from rftg_tui.club.timekeeper import DAY, HOUR, MINUTE
from rftg_tui.text.catalogue import Problem
from tests.club.clubs import decide, refusal


class Mailbox(list):
    refusal = None
    tries = 0

    async def handle_DATA(self, server, session, envelope):
        self.tries += 1
        if self.refusal:
            return self.refusal
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append(
            (envelope.rcpt_tos, message["subject"], message.get_body(("plain",)).get_content())
        )
        return "250 OK"


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.answering.wait()
        if self.server.status == 200:
            self.server.posts.append((body.get("topic", self.path), body["message"]))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def web(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.posts, server.status, server.answering = [], 200, threading.Event()
        server.answering.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.answering.set()
        server.shutdown()


@pytest.fixture
async def mail():
    box, loop = Mailbox(), asyncio.get_running_loop()
    async with await loop.create_server(lambda: SMTP(box, hostname="test"), "127.0.0.1", 0) as smtp:
        box.port = smtp.sockets[0].getsockname()[1]
        yield box


@pytest.fixture
async def club(stopped, web, mail):
    stopped.config = parse_config(f"""
        name = "Orion Arm"
        [channels.mail]
        url = "mailto://127.0.0.1:{mail.port}?from=club@example.org&to={{address}}"
        [channels.hook]
        url = "json://127.0.0.1:{web.server_port}/to/{{address}}"
        [channels.ntfy]
        url = "ntfy://127.0.0.1:{web.server_port}/{{address}}?mode=private"
    """)
    stopped.start()
    return stopped


def code_in(text):
    return re.search(r"\w{4}-\w{4}", text)[0]


async def subscribed(club, web, channel="hook"):
    bo = club.person("Bo")
    await club.notices.subscribe(bo, channel, "bo_1", "en")
    club.notices.confirm(bo, code_in(web.posts.pop()[1]))
    return bo


async def test_mail_comes_only_once_confirmed_in_one_batch_and_with_no_secret(club, mail):
    bo = club.person("Bo")
    await club.notices.subscribe(bo, "mail", "bo+rftg@example.org", "ru")
    game = club.seat("Ann", "Bo", private=True)
    await club.pass_time(HOUR / 4)
    ((recipients, subject, body),) = mail
    assert (recipients, subject) == (["bo+rftg@example.org"], "Orion Arm")
    club.notices.confirm(bo, code_in(body))
    invited = club.lobby.challenge(club.person("Cy"), ["Bo"], TableOptions(private=True))
    club.lobby.quick_game(bo, ["easy"])
    await club.pass_time(MINUTE)
    move, to_move, challenge, to_challenge, *rest = mail[1][2].splitlines()
    assert move == "Ваш ход за столом 1 (Ann)."
    assert challenge.startswith("Cy бросает вам вызов: стол 2")
    assert [to_move, to_challenge] == ["  ssh -t … join 1", "  ssh -t … join 2"]
    assert (len(mail), len(rest)) == (2, 2)
    for secret in (game.listing.invitation, invited.listing.invitation, game.live.table.seed):
        assert secret not in mail[1][2]


async def test_a_notice_links_to_its_table_in_a_browser_by_number_alone(club, web):
    await subscribed(club, web)
    club.running.web_address = "https://club.example.org"
    game = club.seat("Ann", "Bo", private=True)
    await club.pass_time(MINUTE)
    ((_, text),) = web.posts
    assert "https://club.example.org/table/1\n" in text and game.listing.invitation not in text


@pytest.mark.parametrize(("channel", "target"), [("hook", "/to/bo_1"), ("ntfy", "bo_1")])
async def test_notices_are_spaced_out_and_survive_a_kill(club, web, channel, target):
    await subscribed(club, web, channel)
    club.seat("Ann", "Bo")
    await club.pass_time(MINUTE)
    club.seat("Cy", "Bo")
    club.kill()
    club.start()
    await club.pass_time(5 * MINUTE)
    assert len(web.posts) == 1
    await club.pass_time(5 * MINUTE)
    await club.pass_time(DAY)
    firsts = [(where, text.splitlines()[0]) for where, text in web.posts]
    assert firsts == [
        (target, "Your move at table 1 (Ann)."),
        (target, "Your move at table 2 (Cy)."),
    ]


async def test_nothing_is_sent_to_someone_who_is_here_has_moved_or_has_said_no(club, web):
    bo, session = await subscribed(club, web), club.connect("Bo")
    club.seat("Ann", "Bo")
    await club.pass_time(HOUR)
    decide(club.lobby.room(1), 1)
    club.presence.depart(session)
    await club.pass_time(HOUR)
    club.seat("Ann", "Bo")
    club.notices.turn_off(bo)
    await club.pass_time(HOUR)
    assert web.posts == []


async def test_a_reminder_and_a_missed_deadline_are_sent(club, web):
    await subscribed(club, web)
    club.seat("Ann", "Bo", clock=DAY)
    for seconds in (MINUTE, 18 * HOUR, MINUTE, 6 * HOUR, MINUTE):
        await club.pass_time(seconds)
    assert [text[:10] for _, text in web.posts] == ["Your move ", "Reminder: ", "You missed"]


async def test_a_channel_that_hangs_or_fails_holds_up_no_table_and_is_tried_again(club, web):
    await subscribed(club, web)
    room = club.seat("Ann", "Bo")
    room.enter(club.person("Ann").id)
    web.status = 500
    web.answering.clear()
    club.time.advance(MINUTE)
    club.do_chores()
    await asyncio.sleep(0)
    decide(room, 0)
    assert club.notices.sending
    web.answering.set()
    await club.settle()
    web.status = 200
    await club.pass_time(1)
    assert web.posts == []
    await club.pass_time(MINUTE)
    assert len(web.posts) == 1


async def test_an_address_can_be_nothing_but_an_address(club, web, mail):
    own = f"127.0.0.1:{web.server_port}"
    wrong = [f"json://{own}/", own, "../up", "..", "a/b", "a?b", "a#b", "a%2Fb", "a b", "a\n", ""]
    mails = ["a@example.org,b@example.org", f"a@example.org&smtp={own}", "a@example.org\n", "a@b"]
    for channel, addresses in {"hook": [*wrong, "a@example.org"], "mail": [*wrong, *mails]}.items():
        for address in addresses:
            with pytest.raises(Problem, match="bad_address"):
                await club.notices.subscribe(club.person("Bo"), channel, address, "en")
    assert web.posts == mail == []


async def test_a_stranger_gets_few_codes_and_a_code_cannot_be_guessed(club, web):
    for name in ("Ann", "Bo", "Cy"):
        await club.notices.subscribe(club.person(name), "hook", "stranger", "en")
    with pytest.raises(Problem, match="too_many"):
        await club.notices.subscribe(club.person("Di"), "hook", "STRANGER", "en")
    codes = [code_in(text) for _, text in web.posts]
    guesses = [refusal(club.notices.confirm, club.person("Ann"), codes[1]) for _ in range(5)]
    assert guesses == ["wrong_code"] * 5
    assert refusal(club.notices.confirm, club.person("Ann"), codes[0]) == "no_code"
    club.time.advance(HOUR)
    assert refusal(club.notices.confirm, club.person("Bo"), codes[1]) == "no_code"


async def test_what_someone_saw_at_the_table_is_not_sent_after_they_leave(club, web):
    bo, room = await subscribed(club, web), club.seat("Ann", "Bo")
    room.enter(bo.id)
    club.lobby.call_off(bo, room)
    club.lobby.call_off(club.person("Ann"), room)
    await club.pass_time(HOUR)
    assert web.posts == []


async def test_other_spellings_of_a_strangers_address_bring_no_more_codes(club, mail):
    for name, address in [("Ann", "a.b@x.org"), ("Bo", "AB+1@x.org"), ("Cy", "ab+2@X.org")]:
        await club.notices.subscribe(club.person(name), "mail", address, "en")
    with pytest.raises(Problem) as refused:
        await club.notices.subscribe(club.person("Di"), "mail", "ab+3@x.org", "en")
    assert (refused.value.key, len(mail)) == ("club.notify.too_many", 3)


@pytest.mark.parametrize(("status", "is_retried"), [(403, False), (404, False), (429, True)])
async def test_a_web_services_final_refusal_is_not_tried_again(club, web, status, is_retried):
    await subscribed(club, web)
    club.seat("Ann", "Bo")
    web.status = status
    await club.pass_time(MINUTE)
    web.status = 200
    await club.pass_time(HOUR)
    assert len(web.posts) == is_retried


@pytest.mark.parametrize(("answer", "tries"), [("550 No such user", 2), ("451 Later", 3)])
async def test_a_mail_servers_final_refusal_is_not_tried_again(club, mail, caplog, answer, tries):
    bo = club.person("Bo")
    await club.notices.subscribe(bo, "mail", "bo@example.org", "en")
    club.notices.confirm(bo, code_in(mail[0][2]))
    club.seat("Ann", "Bo")
    mail.refusal = answer
    await club.pass_time(MINUTE)
    await club.pass_time(HOUR)
    assert mail.tries == tries
    # Apprise's debugging lines hold passwords.
    assert not logging.getLogger("apprise").propagate
    assert "the channel mail says: Sending email" in caplog.text


async def test_someone_who_is_away_hears_that_their_live_table_is_full(club, web):
    room = club.lobby.create(await subscribed(club, web), TableOptions(clock=60))
    club.lobby.join(club.person("Ann"), room)
    room.enter(club.person("Ann").id)
    await club.pass_time(MINUTE)
    assert web.posts[0][1].startswith("Table 1 (Ann) is full.")


async def test_names_announcements_and_leagues_go_to_those_who_want_them(club, mail, host):
    club.set_address("-p 2222 club.example.org")
    for name in ("Bo", "Cy"):
        await club.notices.subscribe(club.person(name), "mail", f"{name}@example.org", "en")
        club.notices.confirm(club.person(name), code_in(mail[-1][2]))
    for kind in ("chat", "league"):
        club.notices.choose(club.person("Cy"), kind, wanted=False)
    club.notices.choose(club.person("Bo"), "games", wanted=False)
    ann = club.person("Ann")
    club.chat.say(ann, "well, bo. Your secret code?", club.seat("Ann", "Bo"))
    club.chat.say(ann, "@Cy and Bo, hello")
    await host("announce", "Back at 7")
    await host("league", "open", "Winter")
    await club.pass_time(HOUR)
    bodies = {recipients[0]: body.splitlines()[:-2] for recipients, _, body in mail[2:]}
    announcement = ["From the host: Back at 7", "  ssh -p 2222 club.example.org"]
    assert bodies["Cy@example.org"] == announcement
    assert bodies["Bo@example.org"] == [
        "Ann has named you in the chat at table 1.",
        "  ssh -t -p 2222 club.example.org join 1",
        *announcement,
        "Winter is open for sign-up.",
        announcement[1],
    ]
