import errno
import shutil
from pathlib import Path

import pytest

from rftg_core.scoring import ranks
from rftg_tui.club.games import stored
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.timekeeper import DAY
from rftg_tui.saves.opening import open_game
from tests.club.clubs import refusal

OLDER = Path(__file__).parent / "data-resigned"


def result(club, table):
    """The places and scores, which the database and the save must agree on."""
    listing, game = club.tables.get(table), open_game(club.folder.save(table)).table
    assert (listing.status, game.over) == ("over", True)
    assert [seat.rank for seat in listing.seats] == ranks(game.state)
    return [(seat.rank, seat.score) for seat in listing.seats]


def places(club, table):
    return [place for place, _ in result(club, table)]


@pytest.mark.parametrize("rated", [True, False])
async def test_the_order_of_resignations_outlives_a_restart_and_the_database(club, rated):
    club.lobby.give_up(club.person("Ann"), club.seat("Ann", "Bo", "Cy", rated=rated))
    club.restart()
    room = club.lobby.room(1)
    moves = room.live.table.record.moves
    club.lobby.give_up(club.person("Cy"), room)
    assert room.live.table.record.moves == moves
    assert places(club, 1) == [3, 1, 2]
    club.stop()
    (club.folder.path / "server.db").unlink()
    club.start()
    assert places(club, 1) == [3, 1, 2]
    assert [one.name for one in club.ratings.leaderboard()] == ["Bo", "Cy", "Ann"] * rated


async def test_a_kill_between_the_save_and_the_database_loses_no_resignation(club, monkeypatch):
    def fail(*arguments, **keywords):
        raise StorageError(OSError())

    room = club.seat("Ann", "Bo", rated=True)
    monkeypatch.setattr(club.lobby.rooms, "store", fail)
    monkeypatch.setattr("rftg_tui.club.games.room.write_roster", fail)
    club.lobby.give_up(club.person("Ann"), room)
    assert club.tables.get(1).status == "playing"
    club.kill()
    club.start()
    assert (places(club, 1), club.tables.get(1).seats[0].resigned) == ([2, 1], True)
    assert [one.name for one in club.ratings.leaderboard()] == ["Bo", "Ann"]


async def test_a_forfeit_that_only_the_database_has_reaches_the_save(club):
    listing = club.seat("Ann", "Bo", clock=DAY).listing
    listing.seats[1].resigned = listing.seats[1].forfeited = True
    club.tables.store(listing)
    club.kill()
    club.start()
    assert places(club, 1) == [1, 2]
    assert open_game(club.folder.save(1)).table.record.resignations[0].forfeited


async def test_a_resignation_that_cannot_be_saved_is_refused(club, monkeypatch, errors):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    room = club.seat("Ann", "Bo")
    before = room.live.table.state.copy()
    with monkeypatch.context() as patch:
        patch.setattr(stored, "write_atomically", full)
        assert refusal(club.lobby.give_up, club.person("Ann"), room) == "storage"
    errors.clear()
    assert (room.live.table.state, len(room.listing.players)) == (before, 2)
    club.lobby.give_up(club.person("Bo"), room)
    assert places(club, 1) == [1, 2]


@pytest.mark.parametrize("database", ["kept", "lost"])
async def test_games_whose_saves_knew_of_no_resignation_get_their_results(stopped, database):
    club = stopped
    shutil.copytree(OLDER, club.folder.path, dirs_exist_ok=True)
    if database == "lost":
        (club.folder.path / "server.db").unlink()
    for _ in range(2):
        club.restart()
        # Rated: Cy resigned, then Ann, and bots played it out. They scored 33, 32 and 48.
        assert result(club, 1) == [(2, 5), (1, 9), (3, 8)]
        # Ann resigned, and Bo played on against a bot, which scored 46.
        assert result(club, 2) == [(2, 4), (1, 6)]
        # The same, but unfinished.
        assert result(club, 3) == [(1, 5), (2, 5)]
        assert club.tables.get(4).status == "playing"
        assert club.lobby.room(4).live.table.has_resigned(1)
    assert len(open_game(club.folder.save(2)).table.record) == 303
    kept = {path.name: path.read_bytes() for path in club.folder.path.glob("set-aside/*")}
    assert kept == {path.name: path.read_bytes() for path in OLDER.glob("games/*.json")}
