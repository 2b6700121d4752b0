"""The host annuls, corrects and deletes, and no restore takes that back."""

import shutil

import pytest

from rftg_tui.club.timekeeper import DAY
from tests.club.clubs import ClubUnderTest, play_until, refusal
from tests.session.club.visits import Member

GAMES = [("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Di", "Ann"), ("Ed", "Fay")]


def ratings_after(club, games):
    for order in games:
        club.declare(club.seat(*sorted(order), rated=True).listing.id, *order)
    return ratings(club)


def ratings(club):
    return {one.name: one.history for one in club.ratings.leaderboard()}


@pytest.fixture
async def other(tmp_path):
    club = ClubUnderTest(tmp_path / "other")
    club.start()
    yield club
    club.stop()


async def test_ratings_are_as_if_an_annulled_game_had_not_been(club, other, host):
    ratings_after(club, GAMES)
    ann = club.connect("Ann")
    await host("annul", 1, "--reason", "one player, two keys")
    assert ratings(club) == ratings_after(other, GAMES[1:])
    assert club.profiles.of(ann.person, ann.person).record.games == 1
    assert "annulled" in ann.told[0] and refusal(club.lobby.room, 1) == "annulled"
    assert "one player, two keys" in await host("log")


async def test_a_correction_rates_again_and_the_last_act_counts(club, other, host):
    ratings_after(club, GAMES)
    await host("annul", 1)
    await host("correct", 1, "bo", "Ann")
    assert ratings(club) == ratings_after(other, [("Bo", "Ann"), *GAMES[1:]])
    await host("correct", 3, "Ann=Di", "Cy")
    assert [seat.rank for seat in club.tables.get(3).seats] == [1, 3, 1]
    assert len((await host("log")).splitlines()) == 4


async def test_a_wrong_act_is_refused(club, host):
    ratings_after(club, GAMES[:1])
    club.seat("Ann", "Bo")
    for order in (["Ann"], ["Ann", "Ann"], ["Ann", "Bo", "Cy"]):
        assert "every player once" in await host("correct", 1, *order, status=1)
    assert "no result" in await host("annul", 2, status=1)
    assert "no table" in await host("annul", 3, status=1)
    assert "no message" in await host("delete", 3, status=1)
    assert "Nothing" in await host("log")


async def test_the_ratings_of_a_removed_table_can_be_annulled(club, host):
    ratings_after(club, GAMES[:1])
    await host("remove", "--table", 1)
    await host("annul", 1)
    assert not ratings(club)


async def finished_league(club, host, *options):
    await host("league", "open", "Winter", "--rounds", 1, "--pace", "slow", *options)
    for name in ("Ann", "Bo"):
        club.leagues.join(club.person(name))
    await host("league", "start")
    await club.pass_time(1)
    club.lobby.leave(club.person("Bo"), 1)
    await club.pass_time(1)


async def test_a_correction_moves_the_leagues_points_and_its_title(club, host):
    await finished_league(club, host)
    assert club.view(club.person("Cy")).profile("Ann").titles == ["Winter"]
    await host("correct", 1, "Bo", "Ann")
    standings = club.leagues.standings(club.leagues.current())
    assert [(row.name, row.points) for row in standings] == [("Bo", 12), ("Ann", 0)]
    assert not club.view(club.person("Cy")).profile("Ann").titles


async def test_a_league_repeats_and_every_season_is_kept(club, host):
    await finished_league(club, host, "--repeat", 7)
    second = club.leagues.current()
    assert (second.name, second.status) == ("Winter 2", "signup")
    await club.pass_time(7 * DAY)
    club.lobby.leave(club.person("Ann"), 2)
    await club.pass_time(1)
    await host("league", "end")
    await club.pass_time(30 * DAY)
    past = club.view(club.person("Cy")).leagues().leagues
    assert [(league.name, winners) for league, winners in past] == [
        ("Winter 3", []),
        ("Winter 2", ["Bo"]),
        ("Winter", ["Ann"]),
    ]
    assert "Winter is over" in await host("league", "show", 1)


@pytest.mark.parametrize("loses", ["nothing", "database", "folder"])
async def test_acts_survive_a_restore(club, host, tmp_path, loses):
    for _ in range(2):
        play_until(club.seat("Ann", "Bo", rated=True))
        await club.settle()
    club.chat.say(club.person("Bo"), "something rude")
    if loses != "folder":
        await host("backup", tmp_path / "backup")
    await host("annul", 1)
    await host("correct", 2, "Ann=Bo")
    assert "something rude" in await host("chat")
    await host("delete", 1)
    assert not club.chat.heard_by(club.person("Ann"))
    if loses == "folder":
        await host("backup", tmp_path / "backup")
    club.kill()
    if loses == "folder":
        shutil.rmtree(club.folder.path)
    if loses == "database":
        for path in club.folder.path.glob("server.db*"):
            path.unlink()
    else:
        await host("restore", tmp_path / "backup")
    club.start()
    assert ratings(club) == {"Ann": [1500], "Bo": [1500]}
    assert not club.chat.heard_by(club.person("Ann"))
    assert "rude" not in await host("log")


async def test_an_annulled_game_is_not_called_unfinished(club, host):
    ratings_after(club, GAMES[:1])
    await host("annul", 1)
    for command in ("export 1", "review 1"):
        assert "annulled" in await Member(club, "Ann").is_refused(command)
