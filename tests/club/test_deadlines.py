import pytest

from rftg_tui.club.games.options import PACES
from rftg_tui.club.timekeeper import DAY, HOUR
from rftg_tui.session.wording import time_left
from tests.club.clubs import assigning, decide, en, play_until


async def waiting_for_bo(club, clock=DAY, **options):
    room = club.seat("Ann", "Bo", clock=clock, **options)
    play_until(room, assigning)
    decide(room, 0)
    await club.settle()


def left(club):
    return club.lobby.room(1).seconds_left(1)


async def ann_keeps_up(club):
    room, ann = club.lobby.room(1), club.person("Ann").id
    room.enter(ann)
    while room.listing.awaits(ann):
        decide(room, 0)
    room.leave(ann)
    await club.settle()


@pytest.mark.parametrize("pace", ["12h", "1d", "3d"])
async def test_a_reminder_comes_once_and_then_a_bot_makes_the_one_move(club, pace):
    seconds, bo = PACES[pace], club.connect("Bo")
    await waiting_for_bo(club, seconds)
    await club.pass_time(seconds * 0.7)
    assert bo.told == []
    await club.pass_time(seconds * 0.1)
    await club.pass_time(seconds * 0.1)
    assert [line[:9] for line in bo.told] == ["Reminder:"]
    assert club.lobby.room(1).stand_in_moves == {}
    await club.pass_time(seconds * 0.11)
    assert "a bot moved for you" in bo.told[1]
    room = club.lobby.room(1)
    assert list(room.stand_in_moves.values()) == [1]
    assert room.live.table.stand_ins == {}
    assert all(room.seconds_left(seat) == seconds for seat in room.live.table.state.deciding)


async def test_three_misses_in_a_row_forfeit_and_a_move_of_ones_own_starts_the_count_again(club):
    await waiting_for_bo(club, rated=True)

    async def miss():
        await club.pass_time(DAY)
        await ann_keeps_up(club)
        return club.tables.get(1).seats[1]

    await miss()
    assert (await miss()).misses == 2
    room, bo = club.lobby.room(1), club.person("Bo").id
    room.enter(bo)
    decide(room, 1)
    room.leave(bo)
    await ann_keeps_up(club)
    await miss()
    assert not (await miss()).forfeited
    assert (await miss()).forfeited
    listing = club.tables.get(1)
    assert (listing.status, [seat.rank for seat in listing.seats]) == ("over", [1, 2])
    assert [one.name for one in club.ratings.leaderboard()] == ["Ann", "Bo"]


async def test_a_game_that_everyone_has_left_still_ends(club):
    club.seat("Ann", "Bo", clock=DAY, rated=True)
    for _ in range(6):
        await club.pass_time(DAY)
    assert club.tables.get(1).status == "over"
    assert [(seat.rank, seat.forfeited) for seat in club.tables.get(1).seats] == [(2, True)] * 2


@pytest.mark.parametrize("how", ["stop", "kill"])
async def test_downtime_is_charged_to_nobody_and_earns_nobody_more(club, how):
    await waiting_for_bo(club)
    await club.pass_time(10 * HOUR)
    for _ in range(2):
        getattr(club, how)()
        club.time.advance(5 * DAY)
        club.start()
        assert left(club) == 14 * HOUR
    assert time_left(en, club.tables.get(1), club.person("Bo").id, club.now()) == "14 hr left"
    await club.pass_time(14 * HOUR)
    assert club.tables.get(1).seats[1].misses == 1


async def test_a_machine_that_sleeps_is_downtime_too(club):
    await waiting_for_bo(club)
    club.lobby.room(1).enter(club.person("Ann").id)
    club.time.epoch += 2 * DAY
    await club.pass_time(HOUR)
    assert left(club) == club.tables.get(1).seats[1].due - club.now() == 23 * HOUR


async def test_a_miss_counts_once_if_the_server_dies_before_the_bot_has_moved(club):
    await waiting_for_bo(club)
    club.time.advance(DAY)
    club.do_chores()
    club.kill()
    club.start()
    await club.pass_time(10)
    assert club.tables.get(1).seats[1].misses == 1
    assert list(club.lobby.room(1).stand_in_moves.values()) == [1]


async def test_an_undo_buys_no_time(club):
    room = club.seat("Ann", "Bo", clock=DAY)
    play_until(room, assigning)
    room.enter(club.person("Bo").id)
    await club.pass_time(20 * HOUR)
    decide(room, 1)
    assert room.live.table.undo(1)
    assert left(club) == 4 * HOUR
