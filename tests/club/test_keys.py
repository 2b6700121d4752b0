import pytest

from rftg_tui.club.members.keys import MAX_KEYS
from rftg_tui.club.timekeeper import DAY, MINUTE
from tests.club.clubs import HOME, key, refusal


def link(club, code, laptop="laptop", login="vega"):
    """As over SSH, where the new key has become a person before its command is read."""
    stranger = club.identify(login, key(laptop), HOME).person
    return club.link(stranger, key(laptop), code, HOME)


def nicknames(club):
    return [person.nickname for person, _ in club.people.everyone()]


async def test_a_code_joins_a_second_key_once_and_leaves_no_stranger_behind(club):
    vega = club.person("vega")
    second = club.identify("vega", key("laptop"), HOME)
    assert second.person.nickname == "vega2"
    code = club.keys.new_code(vega)
    assert refusal(link, club, code, "vega") == "own_key"
    club.restart()
    assert link(club, code.upper().replace("-", " ")) == vega
    assert club.identify("anything", key("laptop"), HOME).person == vega
    assert nicknames(club) == ["vega"]
    assert refusal(link, club, code, "third") == "link_code"
    assert not any(code.encode() in file.read_bytes() for file in club.folder.path.glob("*.db*"))


async def test_a_code_expires_and_guessing_is_slow(club):
    code = club.keys.new_code(club.person("vega"))
    club.time.advance(10 * MINUTE)
    tries = [refusal(link, club, code, f"key {n}") for n in range(11)]
    assert tries == ["link_code"] * 10 + ["link_tries"]
    code = club.keys.new_code(club.person("vega"))
    assert refusal(link, club, code) == "link_tries"
    club.time.advance(MINUTE)
    assert link(club, code).nickname == "vega"


async def test_the_games_of_an_accidental_second_person_come_along(club):
    vega, session = club.person("vega"), club.connect("vega2")
    room = club.seat("vega2", "Bo")
    room.enter(club.person("Bo").id)
    link(club, club.keys.new_code(vega), "vega2")
    assert room.seat_played_by(vega.id) == 0
    assert [one.id for one in club.lobby.calling(vega)] == [1]
    assert session.ended


@pytest.mark.parametrize(
    ("rival", "rated", "why"), [("vega", False, "link_same_table"), ("Bo", True, "link_rated")]
)
async def test_two_people_are_not_joined_if_that_would_spoil_a_game(club, rival, rated, why):
    code = club.keys.new_code(club.person("vega"))
    club.seat("vega", "Cy", rated=True)
    club.seat("other", rival, rated=rated)
    assert refusal(link, club, code, "other") == why
    assert link(club, code).nickname == "vega"


@pytest.mark.parametrize("with_own_code", [False, True])
async def test_a_guest_takes_a_key_and_keeps_their_games(club, with_own_code):
    guest = club.guest("kim")
    club.lobby.quick_game(guest.person, ["easy"])
    code = guest.guest_code if with_own_code else club.keys.new_code(guest.person)
    assert refusal(club.link, guest.person, None, code, HOME) == "link_no_key"
    kim = link(club, code, login="kim")
    assert (kim.nickname, kim.is_guest, nicknames(club)) == ("kim", False, ["kim"])
    assert len(club.tables.unfinished_of(kim.id)) == 1
    assert refusal(club.guest, guest.guest_code) == "guest_code"
    assert club.identify(guest.guest_code, key("laptop"), HOME).person == kim


async def test_a_known_player_who_came_as_a_guest_keeps_their_name(club):
    club.seat("vega", "Bo", rated=True)
    guest = club.guest("kim").person
    club.lobby.quick_game(guest, ["easy"])
    vega = link(club, club.keys.new_code(guest), "vega")
    assert (vega.nickname, len(club.tables.unfinished_of(vega.id))) == ("vega", 2)


async def test_a_removed_key_is_thrown_out_with_any_code_that_it_made(club):
    vega = club.person("vega")
    assert refusal(club.remove_key, vega, "1") == "last_key"
    link(club, club.keys.new_code(vega))
    lost, kept, code = club.connect("vega"), club.connect("laptop"), club.keys.new_code(vega)
    assert refusal(club.remove_key, vega, key("Bo")) == "no_key"
    club.remove_key(vega, "1")
    assert (len(lost.ended), kept.ended) == (1, [])
    assert club.person("vega").id != vega.id
    assert refusal(link, club, code, "thief") == "link_code"


async def test_a_ban_on_one_key_keeps_out_the_others(club):
    link(club, club.keys.new_code(club.person("vega")))
    club.bans.add([key("vega")])
    assert refusal(club.person, "laptop") == "banned"


async def test_a_person_has_only_so_many_keys(club):
    vega = club.person("vega")
    for number in range(MAX_KEYS - 1):
        club.keys.attach(vega, key(str(number)))
    assert refusal(club.keys.attach, vega, key("one more")) == "keys"


async def test_only_guests_with_no_games_are_forgotten(club):
    club.person("vega")
    club.guest("idle")
    club.lobby.quick_game(club.guest("kim").person, ["easy"])
    club.time.advance(31 * DAY)
    club.guest("new")
    await club.pass_time(0)
    assert nicknames(club) == ["vega", "kim~3", "new~4"]


async def test_the_older_identity_stays_whichever_side_made_the_code(club):
    vega = club.person("vega")
    second = club.identify("vega", key("laptop"), HOME).person
    club.link(vega, key("vega"), club.keys.new_code(second), HOME)
    assert nicknames(club) == ["vega"]
    assert club.person("laptop").id == vega.id
    assert club.identify("vega", key("stranger"), HOME).person.nickname == "vega2"


async def test_the_newer_identity_brings_its_rating_and_no_stranger_gets_its_name(club):
    old = club.person("old")
    for _ in range(2):
        club.declare(club.seat("vega", "Bo", rated=True).listing.id, "vega", "Bo")
    history = club.ratings.of(club.person("vega").id).history
    assert link(club, club.keys.new_code(old), "vega").nickname == "old"
    assert club.ratings.of(old.id).history == history
    assert club.identify("vega", key("stranger"), HOME).person.nickname == "vega2"


async def test_the_host_merges_two_players_who_both_have_ratings(club, host):
    club.declare(club.seat("vega", "Bo", rated=True).listing.id, "vega", "Bo")
    club.declare(club.seat("vega2", "Bo", rated=True).listing.id, "Bo", "vega2")
    vega = club.person("vega")
    rating = club.ratings.of(vega.id)
    assert refusal(link, club, club.keys.new_code(vega), "vega2") == "link_rated"
    assert "two different" in await host("merge", "vega", "Vega", status=1)
    await host("merge", "vega2", "vega")
    assert club.person("vega2").id == vega.id
    assert club.ratings.of(vega.id) == rating
    assert len(club.tables.finished_of(vega.id)) == 2


@pytest.mark.parametrize("fingerprint", [key("laptop"), None])
async def test_no_code_becomes_a_nickname(club, fingerprint):
    code = club.keys.new_code(club.person("vega"))
    invitation = club.lobby.quick_game(club.person("vega"), ["easy"]).listing.invitation
    for login in (code, code.upper().replace("-", "")):
        assert refusal(club.identify, login, fingerprint, HOME) == "link_as_login"
    assert refusal(club.identify, invitation, fingerprint, HOME) == "invitation_as_login"
    assert nicknames(club) == ["vega"]


@pytest.mark.parametrize(
    ("login", "nickname"),
    [
        ("abcd-ef23-ghj", "player"),
        ("guest-abcd-efgh-jkmn-pqr", "player"),
        ("guestabcdefghjkmnpqrs", "player"),
        ("mary-jane-kerr", "mary-jane-kerr"),
        ("guestav", "guestav"),
    ],
)
async def test_nor_does_a_mistyped_one(club, login, nickname):
    assert club.identify(login, key("laptop"), HOME).person.nickname == nickname
