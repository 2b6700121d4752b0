import pytest

from rftg_tui.cli import main
from rftg_tui.cli.admin import fingerprint_of
from tests.club.clubs import HOME, key, refusal

PUBLIC = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPXPK5VC4TETiD38TVL2XVNHN/ZgAtjb8hxQuC+ORYRG"
FINGERPRINT = "SHA256:9k92TdwMmo+ybH8hn29el/NCpNLaPClI6tuFGmW6zmU"
"""As `ssh-keygen -l` gives it."""


def test_a_key_is_given_as_a_file_a_line_or_a_fingerprint(tmp_path):
    (tmp_path / "key.pub").write_text(f"{PUBLIC}\r\n", "utf-16")
    for given in (str(tmp_path / "key.pub"), PUBLIC, FINGERPRINT):
        assert fingerprint_of(given) == FINGERPRINT
    for wrong in ("", "\0", str(tmp_path), PUBLIC[:25], f"{PUBLIC}\n{PUBLIC}", "SHA256:short"):
        assert refusal(fingerprint_of, wrong) == "not_a_key"


async def test_the_host_replaces_a_lost_key(club, host):
    room, thief = club.seat("vega", "Bo", rated=True), club.connect("vega")
    assert club.identify("vega", FINGERPRINT, HOME).person.nickname == "vega2"
    await host("attach", "vega", PUBLIC)
    await host("detach", "vega", key("vega"))
    assert room.listing.plays(club.identify("vega", FINGERPRINT, HOME).person.id)
    assert thief.ended
    assert "vega2" not in await host("list")
    code = (await host("link", "vega")).split()[0]
    club.time.epoch = 0
    assert club.link(club.person("x"), key("x"), code, HOME).nickname == "vega"


async def test_the_host_announces_mutes_and_renames(club, host):
    ann = club.connect("Ann")
    club.declare(club.seat("Ann", "Bo", rated=True).listing.id, "Ann", "Bo")
    assert club.view(ann.person).lobby().leaders[0].name == "Ann"
    await host("announce", "Back", "at\x1b 7")
    assert club.announcement == club.chat.heard_by(ann.person)[0].text == "Back at? 7"
    await host("announce")
    assert club.announcement == ""
    await host("mute", "ann")
    assert refusal(club.chat.say, ann.person, "hello") == "silenced"
    assert "muted" in await host("list", "players")
    await host("unmute", "ann")
    club.chat.say(ann.person, "hello")
    assert "taken" in await host("rename", "Ann", "bo", status=1)
    await host("rename", "Ann", "Анна")
    assert ann.told == ["From the host: Back at? 7", "You are now called Анна."]
    overview = club.view(ann.person).lobby()
    assert {overview.leaders[0].name, overview.finished[0].seats[0].name} == {"Анна"}
    assert club.identify("Ann", key("another"), HOME).person.nickname == "Ann"


async def test_the_host_runs_a_league(club, host):
    assert "No league" in await host("league")
    await host("league", "open", "Winter", "--rounds", 2, "--pace", "12h", "--seats", 4)
    for name in ("Ann", "Bo", "Cy", "Di"):
        club.leagues.join(club.person(name))
    assert "Signed up (4)" in await host("league", "show")
    await host("league", "start")
    assert (len(club.tables.get(1).seats), club.tables.get(1).clock) == (4, 12 * 3600)
    assert "round 1 of 2" in await host("league")
    await host("remove", "Ann")
    assert "Ann (withdrawn)" in await host("league")
    await host("league", "end")
    assert "No league" in await host("league", "start", status=1)


async def test_a_player_is_removed_even_from_a_table_that_is_set_aside(club, host, errors):
    club.seat("Ann", "Bo")
    club.stop()
    club.folder.save(1).write_text("{")
    assert "next starts" in await host("remove", "Ann")
    club.start()
    errors.clear()
    assert club.tables.unfinished_of(club.person("Ann").id) == []


def test_a_usage_error_is_in_the_hosts_language(capsys, monkeypatch):
    monkeypatch.setattr("argparse._", lambda message: message)
    with pytest.raises(SystemExit):
        main(["host", "remove", "--lang", "ru"])
    assert "нужен один из аргументов" in capsys.readouterr().err
