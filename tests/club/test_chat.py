from rftg_tui.club.chat import CHAT_KEPT
from tests.club.clubs import refusal


def heard(club, name, room=None):
    return [message.text for message in club.chat.heard_by(club.person(name), room)]


async def test_the_lobbys_chat_has_times_is_plain_text_and_outlasts_a_restart(club):
    club.chat.say(club.person("Ann"), "two\nlines \x1b[2J'); DROP TABLE chat; --")
    said_at = club.now()
    club.restart(after=100)
    (message,) = club.chat.heard_by(club.person("Bo"))
    assert message.text == "two lines ?[2J'); DROP TABLE chat; --"
    assert (message.name, message.at) == ("Ann", said_at)


async def test_players_read_the_watchers_only_after_the_game(club):
    room = club.seat("Ann", "Bo")
    club.chat.say(club.person("Ann"), "good luck", room)
    club.lobby.give_up(club.person("Bo"), room)
    for number in range(CHAT_KEPT + 1):
        club.time.advance(10)
        club.chat.say(club.person("Cy"), f"settle {number}", room)
    assert heard(club, "Ann", room) == heard(club, "Bo", room) == ["good luck"]
    assert heard(club, "Di", room)[:2] == ["good luck", "settle 1"]
    assert heard(club, "Di") == []
    assert club.chat.heard_by(club.person("Ann"), room)[0].moves == len(room.live.table.record) > 0
    room.listing.status = "over"
    assert len(heard(club, "Ann", room)) == 1 + CHAT_KEPT


async def test_muting_and_the_rate_limit_hold_in_the_lobby(club):
    ann = club.person("Ann")
    club.people.set_muted(club.person("Bo"), ann.id, True)
    for _ in range(5):
        club.chat.say(ann, "hello")
    assert refusal(club.chat.say, ann, "again") == "chat_rate"
    assert (len(heard(club, "Cy")), heard(club, "Bo")) == (5, [])
