"""No path replaces a save with another game, and a fault costs only its own table."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.timekeeper import DAY
from rftg_tui.saves.opening import open_game
from tests.club.clubs import decide, key, play_until, refusal


def seeds(club):
    """Of every save that the folder holds."""
    return {open_game(path).table.seed for path in club.folder.path.rglob("*.json")}


def games_of(club, person):
    return [club.lobby.room(one.id).live.table.seed for one in club.tables.unfinished_of(person.id)]


def copy_database(club):
    club.stop()
    copy = (club.folder.path / "server.db").read_bytes()
    club.start()

    def put_back():
        club.stop()
        (club.folder.path / "server.db").write_bytes(copy)
        club.start()

    return put_back


def change(club, statement):
    with closing(sqlite3.connect(club.folder.path / "server.db")) as database:
        database.executescript(statement)


async def test_an_older_database_catches_up_with_all_that_happened_since(club):
    club.lobby.create(club.person("Ann"), TableOptions(clock=DAY))
    club.seat("Ann", "Bo", "Cy")
    club.seat("Cy", "Bo")
    put_back = copy_database(club)
    started = club.lobby.approach(club.person("Newcomer"), "1")
    decide(started, 0)
    club.lobby.give_up(club.person("Cy"), club.lobby.room(2))
    for name in ("Cy", "Bo"):
        club.lobby.call_off(club.person(name), club.lobby.room(3))
    newer, before = club.seat("Di", "Bo", rated=True, private=True), seeds(club)
    put_back()
    assert club.seat("Ed", bots=["easy"]).listing.id == 5
    assert before < seeds(club)
    assert club.lobby.room(1).live.table.record.moves == started.live.table.record.moves
    assert games_of(club, club.person("Newcomer")) == [started.live.table.seed]
    assert club.lobby.room(1).seconds_left(1) == DAY
    assert club.tables.get(2).seats[2].resigned
    assert club.tables.get(3).status == "called_off"
    assert games_of(club, club.person("Di")) == [newer.live.table.seed]
    assert (club.tables.get(4).rated, club.tables.get(4).invitation) == (
        True,
        newer.listing.invitation,
    )


async def test_with_the_database_deleted_people_games_and_ratings_come_back(club):
    play_until(club.seat("Ann", "Bo", rated=True))
    guest = club.guest("kim")
    seed = club.lobby.quick_game(guest.person, ["easy"]).live.table.seed
    ratings = {one.name: one.rating for one in club.ratings.leaderboard()}
    club.stop()
    (club.folder.path / "server.db").unlink()
    club.start()
    assert club.seat("Stranger", bots=["easy"]).listing.id == 3
    assert games_of(club, club.guest(guest.guest_code).person) == [seed]
    assert {one.name: one.rating for one in club.ratings.leaderboard()} == ratings
    assert [one.id for one in club.tables.finished_of(club.person("Ann").id)] == [1]


async def test_a_league_goes_on_from_the_round_that_the_saves_have_reached(club):
    club.leagues.open("Winter", 2, DAY)
    for name in ("Ann", "Bo"):
        club.leagues.join(club.person(name))
    put_back = copy_database(club)
    club.leagues.start()
    await club.pass_time(1)
    play_until(club.lobby.room(1))
    await club.pass_time(1)
    put_back()
    league = club.leagues.current()
    assert (league.status, league.round) == ("running", 2)
    assert [one.status for one in club.leagues.tables(league)] == ["over", "playing"]
    assert [row.games for row in club.leagues.standings(league)] == [1, 1]


async def test_a_save_with_no_roster_goes_back_by_nickname_or_is_set_aside(club, caplog):
    ann = club.person("Ann")
    put_back = copy_database(club)
    hers = club.seat("Ann", bots=["easy"]).live.table.seed
    club.seat("Ann", "Unknown")
    before = seeds(club)
    for table in (1, 2):
        club.folder.roster(table).unlink()
    put_back()
    club.seat("Cy", bots=["easy"])
    assert games_of(club, ann) == [hers]
    assert before < seeds(club)
    assert "2.json is set aside" in caplog.text


async def test_a_save_whose_number_is_other_peoples_open_table_gets_a_new_one(club, tmp_path):
    seed = club.seat("Ann", "Bo").live.table.seed
    club.stop()
    club.folder.games.rename(tmp_path / "games")
    (club.folder.path / "server.db").unlink()
    club.start()
    club.lobby.create(club.person("Cy"), TableOptions())
    (tmp_path / "games").rename(club.folder.games)
    club.restart()
    assert games_of(club, club.person("Ann")) == [seed]
    assert club.tables.get(1).people == [club.person("Cy").id]


async def test_a_file_put_in_a_games_place_while_the_server_runs_is_kept(club, tmp_path):
    club.seat("Cy", "Di")
    foreign = club.folder.save(1).read_bytes()
    playing = club.seat("Ann", "Bo")
    waiting = club.lobby.create(club.person("Ann"), TableOptions(clock=0))
    for table in (2, 3, 4):
        club.folder.save(table).write_bytes(foreign)
    decide(playing, 0)
    club.lobby.join(club.person("Bo"), waiting)
    assert club.seat("Ann", "Bo").listing.id == 5
    assert [path.read_bytes() for path in club.folder.path.glob("set-aside/*")] == [foreign] * 2


FAULTS = {
    "level": "UPDATE seats SET bot = 'Normal', person = NULL WHERE table_id = 1 AND seat = 1",
    "status": "UPDATE tables SET status = 'Playing' WHERE id = 1",
    "clock": "UPDATE tables SET clock = 'soon' WHERE id = 1",
    "time": "UPDATE tables SET changed = 1e300 WHERE id = 1",
    "score": "UPDATE seats SET score = x'ff' WHERE table_id = 1",
    "one seat": "DELETE FROM seats WHERE table_id = 1 AND seat = 1",
    "twice": "UPDATE seats SET person = 1 WHERE table_id = 1",
    "cut": lambda folder: folder.save(1).write_bytes(folder.save(1).read_bytes()[:300]),
    "missing": lambda folder: folder.save(1).unlink(),
    "three seats": lambda folder: shutil.copy(folder.save(2), folder.save(1)),
    "other game": lambda folder: shutil.copy(folder.save(3), folder.save(1)),
}


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_bad_row_or_file_sets_aside_only_its_table(club, host, errors, fault):
    club.seat("Ann", "Bo", clock=DAY)
    club.seat("Cy", "Di", "Ed")
    club.seat("Cy", "Di")
    ann = club.person("Ann")
    club.people.set_last_table(ann, 1)
    club.stop()
    FAULTS[fault](club.folder) if callable(FAULTS[fault]) else change(club, FAULTS[fault])
    files = {path: path.read_bytes() for path in club.folder.games.glob("1.*")}
    club.start()
    await club.pass_time(5 * DAY)
    assert [line[:20] for line in errors] == ["table 1 is set aside"]
    assert [one.id for one in club.view(club.person("Stranger")).lobby().playing] == [3, 2]
    assert (await host("list", "tables")).partition("Tables set aside: 1\n")[2].split("\n")[1][
        0
    ] == "1"
    assert refusal(club.lobby.approach, ann, "1") == "damaged"
    assert (club.lobby.resumable(ann), club.lobby.calling(ann)) == (None, [])
    club.lobby.leave(ann, 1)
    assert club.view(ann).lobby().mine == []
    assert {path: path.read_bytes() for path in files} == files
    errors.clear()


async def test_a_mended_table_comes_back_with_fresh_deadlines(club, errors):
    club.seat("Ann", "Bo", clock=DAY)
    whole = club.folder.save(1).read_bytes()
    await club.settle()
    club.folder.save(1).write_text("{")
    await club.pass_time(5 * DAY)
    errors.clear()
    club.folder.save(1).write_bytes(whole)
    club.restart()
    assert (club.tables.get(1).fault, club.lobby.room(1).seconds_left(0)) == (None, DAY)


async def test_a_quick_game_does_not_return_to_a_save_that_is_cut_short(club, errors):
    ann = club.person("Ann")
    club.lobby.quick_game(ann, [])
    await club.settle()
    club.folder.save(1).write_text("{")
    assert club.lobby.quick_game(ann, []).listing.id == 2
    errors.clear()


async def test_nonsense_in_other_rows_stops_nobody(club, host):
    club.declare(club.seat("Ann", "Bo", rated=True).listing.id, "Ann", "Bo")
    club.chat.say(club.person("Ann"), "hello")
    club.leagues.open("Winter", 2, DAY)
    club.stop()
    change(
        club,
        """UPDATE people SET nickname = x'ff1b', settings = 7 WHERE id = 1;
        UPDATE people SET seen = 'then', at_table = 'x';
        UPDATE chat SET text = x'ff1b', at = 'then'; UPDATE ratings SET mu = 1e999, sigma = 'x';
        UPDATE leagues SET rounds = 'many'; UPDATE facts SET value = 'x';
        INSERT INTO bans VALUES (NULL), (7), ('10.0.0.1/8');
        INSERT INTO requests VALUES (9, 'x', 'y')""",
    )
    club.start()
    for name in ("Ann", "Bo"):
        person = club.person(name)
        shown = [
            club.view(person).lobby(),
            club.profiles.of(person, person),
            club.chat.heard_by(person),
        ]
        assert "\\x1b" not in repr([*shown, club.people.settings(person)])
        assert club.lobby.resumable(person) is None
    assert "Players: 2" in await host("list")


async def test_a_start_clears_the_drafts_of_a_killed_server(club):
    club.seat("Ann", "Bo")
    drafts = [club.folder.games / ".1.json.77.tmp", club.folder.path / ".host_key.1.tmp"]
    for draft in drafts:
        draft.write_text("{")
    club.restart()
    assert not any(draft.exists() for draft in drafts)


async def test_a_key_replaced_after_the_backup_stays_replaced_and_is_the_same_person(club):
    vega = club.person("vega")
    put_back = copy_database(club)
    await club.pass_time(1)
    club.keys.attach(vega, key("new"))
    club.remove_key(vega, key("vega"))
    seed = club.seat("new", "Bo", rated=True).live.table.seed
    put_back()
    assert (club.person("new").id, games_of(club, vega)) == (vega.id, [seed])
    assert club.person("vega").id != vega.id


async def test_removing_a_table_deletes_no_other_games_save_and_it_stays_removed(club, errors):
    over, seed = club.seat("Ann", "Bo"), club.seat("Cy", "Di").live.table.seed
    play_until(over)
    club.lobby.rooms.remove(1)
    assert refusal(club.lobby.rematch, club.person("Ann"), over) == "no_rematch"
    club.seat("Ann", "Bo")
    club.stop()
    club.folder.save(2).replace(club.folder.save(3))
    club.start()
    club.lobby.rooms.remove(3)
    errors.clear()
    assert (seeds(club), club.tables.ids()) == ({seed}, {2})
