"""What has happened since a backup either stays, or is named."""

import shutil
from pathlib import Path

import pytest

from rftg_tui.club.storage.roster import read_roster
from rftg_tui.club.timekeeper import DAY

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def backed_up(club, host, tmp_path):
    """Makes a backup, and gives the function that restores it and returns what was said."""

    async def restore(corrupt=False):
        club.stop()
        if corrupt:
            (club.folder.path / "server.db").write_text("rubbish" * 999)
        said = await host("restore", tmp_path / "copy")
        club.start()
        return said

    async def back_up():
        await host("backup", tmp_path / "copy")
        return restore

    return back_up


def resign(club, table, name):
    club.time.advance(60)
    club.lobby.give_up(club.person(name), club.lobby.room(table))


async def test_results_count_in_the_order_of_their_ends(club, backed_up):
    for _ in range(2):
        club.seat("Ann", "Bo", rated=True)
    restore = await backed_up()
    club.seat("Ann", "Bo", rated=True)
    for table, loser in ((3, "Ann"), (2, "Ann"), (1, "Bo")):
        resign(club, table, loser)
    ratings = club.ratings.leaderboard()
    ends = [one.ended for one in club.tables.everything()]
    # Copying the folder by hand does this.
    for table in (1, 2, 3):
        club.folder.save(table).touch()
    await restore()
    assert club.ratings.leaderboard() == ratings
    assert [one.ended for one in club.tables.everything()] == ends


@pytest.mark.parametrize("corrupt", [False, True])
@pytest.mark.parametrize("started", [False, True])
async def test_a_league_opened_since_the_backup_stays(club, backed_up, corrupt, started):
    restore = await backed_up()
    club.leagues.open("Winter", 2, DAY)
    for name in ("Ann", "Bo"):
        club.leagues.join(club.person(name))
    if started:
        club.leagues.start()
        await club.pass_time(1)
        resign(club, 1, "Ann")
    await club.pass_time(1)

    def league():
        current = club.leagues.current()
        return current, [(row.name, row.points) for row in club.leagues.standings(current)]

    before = league()
    await restore(corrupt)
    assert league() == before
    assert club.tables.ids() == ({1, 2} if started else set())


async def test_a_sign_up_just_before_a_kill_is_not_undone_by_the_older_file(club):
    league = club.leagues.open("Winter", 2, DAY)
    await club.pass_time(1)
    club.leagues.join(club.person("Ann"))
    club.kill()
    club.start()
    assert club.leagues.has(league, club.person("Ann"))


@pytest.mark.parametrize("corrupt", [False, True])
async def test_a_removed_table_stays_removed_and_keeps_its_number(club, backed_up, corrupt):
    club.seat("Ann", "Bo")
    club.seat("Ann", "Cy")
    restore = await backed_up()
    club.seat("Bo", "Cy")
    for table in (1, 3):
        club.lobby.rooms.remove(table)
    assert "stay removed: 1." in await restore(corrupt)
    assert (club.tables.ids(), club.folder.saved_tables()) == ({2}, [2])
    assert club.seat("Ann", "Bo").listing.id == 4


async def test_a_restore_names_what_it_takes_back_and_nothing_else(club, backed_up):
    club.folder.config.write_text("# old")
    club.seat("Ann", "Bo")
    restore = await backed_up()
    assert len((await restore()).splitlines()) == 1
    club.folder.config.write_text("# new")
    club.chat.say(club.person("Ann"), "hello")
    assert (await restore()).splitlines()[2:] == ["  the file club.toml", "  chat"]
    assert "  bans" in (await restore(corrupt=True)).splitlines()


async def test_a_database_is_never_set_aside_beside_anothers_log(club, host, tmp_path):
    await host("backup", tmp_path / "copy")
    club.stop()
    rounds = [("server.db",), ("server.db", "server.db-wal"), ("server.db-wal",), ("server.db",)]
    for number, names in enumerate(rounds, 1):
        (club.folder.path / "server.db").unlink()
        for name in names:
            (club.folder.path / name).write_text(f"from {number}")
        await host("restore", tmp_path / "copy")
    assert {path.name: path.read_text() for path in club.folder.path.glob("set-aside/*")} == {
        "server.db": "from 1",
        "server-2.db": "from 2",
        "server-2.db-wal": "from 2",
        "server-3.db-wal": "from 3",
        "server-4.db": "from 4",
    }


async def test_the_fixtures_of_the_rosters_open_whole(stopped):
    assert read_roster(FIXTURES / "roster-2.json").ended == 1_800_000_060
    shutil.copy(FIXTURES / "league-roster-1.json", stopped.folder.leagues)
    stopped.start()
    league = stopped.leagues.current()
    assert (league.name, league.rounds, league.status) == ("Winter", 2, "signup")
    assert all(stopped.leagues.has(league, stopped.person(name)) for name in ("Ann", "Bo"))
