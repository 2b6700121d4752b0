import errno
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rftg_tui.club.games import stored
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.members.presence import read_sessions
from rftg_tui.club.storage import folder as data_folder
from rftg_tui.club.storage.database import SCHEMA_VERSION, Database
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem
from tests.club.clubs import HOME, decide, en, gather, play_until, refusal

RELEASE = Path(__file__).parent / "data-1.0.0"
VEGA = "SHA256:9k92TdwMmo+ybH8hn29el/NCpNLaPClI6tuFGmW6zmU"
TROLL = "SHA256:Sx8zkQlDD1Mdj6lYyIQhycBC+zhQu0faEVG0FfkCEUU"
KIM = "guest-d4x5-bajz-q3zf-yjcv"


def dump(folder):
    with closing(sqlite3.connect(folder / "server.db")) as database:
        return list(database.iterdump())


async def test_the_folder_that_release_1_0_0_wrote_opens_whole(stopped, tmp_path):
    club = stopped
    shutil.copytree(RELEASE, club.folder.path, dirs_exist_ok=True)
    club.start()
    states = {one.id: (one.status, one.fault) for one in club.tables.everything()}
    statuses = ["over", "playing", "open", "playing", "over", "open"]
    assert states == {id: (status, None) for id, status in enumerate(statuses, 1)}
    vega, rigel = club.identify("x", VEGA, HOME).person, club.people.named("rigel")
    assert (vega.nickname, club.people.muted_by(vega)) == ("vega", {rigel.id})
    assert [one.id for one in club.lobby.calling(club.guest(KIM).person)] == [4]
    assert refusal(club.identify, "x", TROLL, HOME) == "banned"
    assert club.bans.keep_out("192.0.2.9", None, None)
    room = club.lobby.room(2)
    assert [said.text for said in club.chat.heard_by(rigel, room)] == ["good luck", "и тебе"]
    assert [(one.name, one.wins, one.resigned) for one in club.profiles.records()] == [
        ("vega", 1, 0),
        ("rigel", 1, 0),
        ("mira", 0, 1),
    ]
    assert club.lobby.room(5).listing.ended
    for save in RELEASE.glob("games/*"):
        # Mira's resignation is written into the save of table 5.
        place = club.folder.path / ("set-aside" if save.stem == "5" else "games")
        assert (place / save.name).read_bytes() == save.read_bytes()
    resigned = open_game(club.folder.save(5)).table.record
    assert resigned.moves == open_game(RELEASE / "games/5.json").table.record.moves
    assert [one.move for one in resigned.resignations] == [0]
    assert [seat.score for seat in club.tables.get(5).seats if seat.resigned] == [0]
    play_until(room)
    assert club.tables.get(2).status == "over"
    waiting = club.lobby.approach(vega, club.tables.get(3).invitation)
    gather(waiting)
    assert waiting.listing.status == "playing"
    assert club.lobby.create(vega, TableOptions()).listing.id == 8
    (tmp_path / "new").mkdir()
    Database(tmp_path / "new").close()
    schemas = [
        [s for s in dump(f) if s.startswith("CREATE")] for f in (club.folder.path, tmp_path / "new")
    ]
    assert schemas[0] == schemas[1]


def test_a_migration_that_fails_changes_nothing(tmp_path):
    shutil.copy(RELEASE / "server.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "server.db")) as database:
        database.execute("DROP TABLE orders")
    before = dump(tmp_path)
    with pytest.raises(Problem):
        Database(tmp_path)
    assert dump(tmp_path) == before


def spoil_pages(path):
    data = bytearray((RELEASE / "server.db").read_bytes())
    data[8192:40960] = b"\xff" * 32768
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("how", "why"),
    [
        (f"PRAGMA user_version = {SCHEMA_VERSION + 1}", "newer rftg"),
        ("CREATE TABLE recipes (name)", "other program"),
        (lambda path: path.write_text("not a database\n" * 20), "rftg host restore"),
        (lambda path: path.write_bytes((RELEASE / "server.db").read_bytes()[:9000]), "backup"),
        (spoil_pages, "backup"),
    ],
)
def test_a_database_that_is_not_understood_is_left_alone(tmp_path, how, why):
    path = tmp_path / "server.db"
    if callable(how):
        how(path)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(how)
    before = path.read_bytes()
    with pytest.raises(Problem) as caught:
        Database(tmp_path)
    assert why in caught.value.describe(en)
    assert path.read_bytes() == before


@pytest.fixture
def full_disk(club, monkeypatch, errors):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def filled():
        with monkeypatch.context() as patch:
            patch.setattr(stored, "write_atomically", full)
            patch.setattr(data_folder, "write_atomically", full)
            club.db.rows("PRAGMA query_only = ON")
            yield
            club.db.rows("PRAGMA query_only = OFF")
        assert 0 < len(errors) < 5
        errors.clear()

    return filled


async def test_on_a_full_disk_people_come_look_and_go_and_are_told_why_nothing_changes(
    club, full_disk
):
    room, lobby = club.seat("Ann", "Bo"), club.lobby
    club.chat.say(club.person("Bo"), "hello", room)
    with full_disk():
        session, newcomer = club.connect("Ann"), club.guest("kim")
        ann = session.person
        assert newcomer.unsaved
        for person in (ann, newcomer.person):
            assert lobby.approach(person, "1") is room
            club.people.set_last_table(person, 1)
            assert len(club.chat.heard_by(person, room)) == (person is ann)
            assert club.people.settings(person).name == person.nickname
            assert refusal(club.chat.say, person, "hello") == "storage"
            assert refusal(lobby.quick_game, person, []) == "storage"
            assert refusal(lobby.create, person, TableOptions(rated=True)) == "storage"
        assert refusal(lobby.give_up, ann, room) == "storage"
        assert room.listing.plays(ann.id)
        assert len(read_sessions(club.folder.sessions)) == 1
        club.presence.depart(session)
        assert read_sessions(club.folder.sessions) == []


async def test_a_move_that_cannot_be_stored_is_never_shown_and_costs_no_time(club, full_disk):
    room = club.seat("Ann", "Bo", clock=DAY)
    room.enter(club.person("Ann").id)
    table, shown = room.live.table, []
    before = table.record.moves
    table.listeners.append(lambda: shown.append(table.record.moves))
    await club.pass_time(HOUR)
    with full_disk():
        decide(room, 0)
        assert (shown, room.unwritable) == ([before], True)
        await club.pass_time(5 * DAY)
    await club.pass_time(10)
    assert room.seconds_left(0) == 23 * HOUR
    decide(room, 0)
    assert not room.unwritable
    assert open_game(table.path).table.record.moves == table.record.moves != before


async def test_a_folder_of_schema_2_opens_whole_and_its_rosters_can_stand_in_for_it(stopped):
    club = stopped
    shutil.copytree(RELEASE.with_name("data-schema-2"), club.folder.path, dirs_exist_ok=True)
    club.start()
    ann = club.people.named("ann")
    assert [one.status for one in club.lobby.calling(ann)] == ["open", "playing"]
    assert (club.leagues.current().round, club.announcement) == (1, "Welcome")
    assert club.people.silenced() == {club.people.named("cy").id}
    for _ in ("as it is", "without its database"):
        assert [one.name for one in club.ratings.leaderboard()] == ["ann", "bo"]
        assert len(club.keys.of(club.people.named("ann"))) == 2
        assert club.lobby.room(2).seconds_left(0) > 23 * HOUR
        club.stop()
        (club.folder.path / "server.db").unlink()
        club.start()


async def test_a_folder_of_schema_3_opens_whole(stopped):
    club = stopped
    shutil.copytree(RELEASE.with_name("data-schema-3"), club.folder.path, dirs_exist_ok=True)
    club.start()
    ann, bo = club.people.named("Ann"), club.people.named("Bo")
    rooms = club.lobby.rooms
    assert [(one.id, one.status, one.corrected) for one in club.tables.ended_of(ann.id)] == [
        (2, "over", True),
        (1, "annulled", False),
    ]
    assert club.folder.removed_tables() == [3]
    assert club.lobby.room(4).plan_of(0) and club.notebooks.note(4, ann.id) == "берегись Доставки"
    assert club.holidays.seconds_left(bo.id) == 7 * DAY
    assert club.lobby.room(5).live.table.seed == rooms.seed_of_day(club.dailies.today())
    assert club.people.with_key("BROWSER:" + "ab" * 20) == ann
    assert [one.name for one in club.invitations.all()] == ["Cy"]


async def test_a_league_that_release_1_1_0_began_is_played_to_its_end(stopped):
    club = stopped
    shutil.copytree(RELEASE.with_name("data-league"), club.folder.path, dirs_exist_ok=True)
    club.start()
    league = club.leagues.current()
    assert (league.name, league.round) == ("Зимняя лига", 2)
    points = {row.name: row.points for row in club.leagues.standings(league)}
    assert points == {"Bo": 12, "Cy": 12, "Ann": 0, "Di": 0}
    ratings = {one.name: one.rating for one in club.ratings.leaderboard()}
    assert ratings == {"Bo": 1569, "Cy": 1569, "Ann": 1431, "Di": 1431}
    assert [said.text for said in club.chat.heard_by(club.person("Di"), club.lobby.room(4))] == [
        "удачи"
    ]
    for _ in ("the round under way", "the last one"):
        for listing in club.leagues.tables(league):
            if listing.unfinished:
                play_until(club.lobby.room(listing.id))
        await club.pass_time(60)
    assert club.leagues.current().status == "over"
    assert [one.games for one in club.ratings.leaderboard()] == [3] * 4


async def test_a_live_clock_stands_still_while_the_disk_is_full(club, full_disk):
    room = club.seat("Ann", "Bo", clock=15)
    room.enter(club.person("Ann").id)
    with full_disk():
        decide(room, 0)
        await club.pass_time(20)
        assert (room.seconds_left(0), room.clock.away) == (15, set())


async def test_a_start_that_cannot_be_stored_leaves_no_game_behind(club, errors):
    room, bo = club.lobby.create(club.person("Ann"), TableOptions()), club.person("Bo")
    club.db.rows("PRAGMA query_only = ON")
    assert refusal(club.lobby.join, bo, room) == "storage"
    errors.clear()
    club.restart()
    assert club.tables.get(1).free_seats == [1]


async def test_a_lock_that_another_program_holds_is_waited_for_briefly_and_once(club, errors):
    ann = club.person("Ann")
    assert club.running.db.value("PRAGMA busy_timeout") == 50
    with closing(sqlite3.connect(club.folder.path / "server.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert refusal(club.chat.say, ann, "hello") == "locked"
        assert club.running.db.value("PRAGMA busy_timeout") == 0
        assert club.person("Ann") == ann
    club.chat.say(ann, "hello")
    assert club.running.db.value("PRAGMA busy_timeout") == 50
    assert errors.pop() == "the database has failed: database is locked"
