from rftg_tui.club.messages.chat import CHAT_KEPT, MAX_CHAT
from rftg_tui.session.wording import chat_line
from rftg_tui.text.catalogue import LANGUAGES, words
from tests.club.clubs import HOME, key, refusal


def heard(club, name, room=None):
    return [message.text for message in club.chat.heard_by(club.person(name), room)]


async def test_the_lobbys_chat_has_times_is_plain_text_and_outlasts_a_restart(club):
    club.chat.say(club.person("Ann"), "two\nlines \x1b[2J'); DROP TABLE chat; --")
    said_at = club.now()
    club.restart(after=100)
    (message,) = club.chat.heard_by(club.person("Bo"))
    assert message.text == "two lines ?[2J'); DROP TABLE chat; --"
    assert (message.name, message.at) == ("Ann", said_at)


async def test_the_players_chat_is_theirs_alone_and_they_read_the_watchers_after_the_game(club):
    room = club.seat("Ann", "Bo", "Ed")
    club.chat.say(club.person("Ann"), "good luck", room)
    club.lobby.give_up(club.person("Bo"), room)
    for number in range(CHAT_KEPT + 1):
        club.time.advance(10)
        club.chat.say(club.person("Cy"), f"settle {number}", room)
    assert heard(club, "Ann", room) == heard(club, "Bo", room) == ["good luck"]
    assert heard(club, "Di", room)[:2] == ["settle 1", "settle 2"]
    assert heard(club, "Di") == []
    assert club.chat.heard_by(club.person("Ann"), room)[0].moves == len(room.live.table.record) > 0
    room.listing.status = "over"
    assert len(heard(club, "Ann", room)) == 1 + CHAT_KEPT
    assert "good luck" not in heard(club, "Di", room)


async def test_muting_and_the_rate_limit_hold_in_the_lobby(club):
    ann = club.person("Ann")
    club.people.set_muted(club.person("Bo"), ann.id, True)
    for _ in range(5):
        club.chat.say(ann, "hello")
    assert refusal(club.chat.say, ann, "again") == "chat_rate"
    assert (len(heard(club, "Cy")), heard(club, "Bo")) == (5, [])


async def test_a_message_that_is_too_long_is_refused_and_not_cut(club):
    ann = club.person("Ann")
    assert refusal(club.chat.say, ann, "x" * (MAX_CHAT + 1)) == "chat_length"
    club.chat.say(ann, "y" * MAX_CHAT)
    assert heard(club, "Bo") == ["y" * MAX_CHAT]


async def test_nobody_takes_the_hosts_name(club):
    ann = club.person("Ann")
    for name in ("Host", "HOST", "H0st", "Ноst", "host_", "Клуб"):
        assert refusal(club.rename, ann, name) == "nickname_taken"
    assert club.person("Host").nickname == "Host2"


async def test_a_member_who_was_already_called_host_does_not_read_as_an_announcement(club, host):
    member = club.person("Ann")
    club.people.give_name(member, "Host")
    club.chat.say(member, "Back at 7")
    await host("announce", "Back at 7")
    for t in map(words, LANGUAGES):
        said, announced = (chat_line(t, one, club.now()) for one in club.chat.heard_by(member))
        assert said.endswith(t("club.said.lobby", name="Host", text="Back at 7"))
        assert announced.endswith(t("club.news.announcement", text="Back at 7"))


async def test_a_muted_player_stays_unheard_after_linking_their_key(club):
    ann, bo, phone = map(club.person, ("Ann", "Bo", "phone"))
    club.chat.say(phone, "rude")
    club.set_muted(ann, phone, True)
    assert club.chat.heard_by(ann) == []
    club.link(phone, key("phone"), club.keys.new_code(bo), HOME)
    assert club.chat.heard_by(ann) == []
    assert [(said.person, said.text) for said in club.chat.heard_by(bo)] == [(bo.id, "rude")]
