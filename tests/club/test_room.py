import asyncio
import json
import threading

import pytest

from rftg_core import bots, engine
from rftg_core.errors import IllegalMove
from rftg_tui.saves.opening import open_game
from rftg_tui.session.wording import seated
from tests.club.clubs import assigning, decide, en, play_until
from tests.session.club.visits import Member


def timed(club, *names, present, **options):
    """A table at the assign step, with 15 seconds for it."""
    room = club.seat(*names, clock=15, **options)
    play_until(room, assigning)
    for name in present:
        room.enter(club.person(name).id)
    return room


async def test_every_move_is_on_disk_before_a_listener_hears_of_it(club):
    room = club.seat("Ann", "Bo")
    table, in_time = room.live.table, []
    table.listeners.append(
        lambda: in_time.append(
            len(json.loads(table.path.read_bytes())["moves"]) == len(table.record)
        )
    )
    play_until(room, lambda table: table.state.round == 3)
    assert len(in_time) > 5
    assert all(in_time)


async def test_a_failing_listener_keeps_the_news_from_nobody(club, errors):
    room, heard = club.seat("Ann", "Bo"), []
    room.live.table.listeners += [lambda: 1 / 0, lambda: heard.append(True)]
    decide(room, 0)
    assert heard
    assert "ZeroDivisionError" in errors.pop()


async def test_a_move_meant_for_a_past_step_is_not_applied_to_the_next(club):
    room = timed(club, "Ann", "Bo", present=["Ann"])
    table = room.live.table
    turn = table.turn(0)
    play_until(room, lambda table: table.state.round == 2 and assigning(table))
    with pytest.raises(IllegalMove, match="too_late"):
        await room.live.submit(0, turn, [bots.decide("normal", table.view(0), 0)])
    assert assigning(table)


async def test_a_move_can_be_undone_only_until_another_person_has_seen_it(club):
    room = timed(club, "Ann", "Bo", present=["Ann"])
    decide(room, 0)
    assert room.live.table.can_undo(0)
    room.enter(club.person("Bo").id)
    assert not room.live.table.can_undo(0)


async def test_a_bot_stands_in_until_the_player_is_back_who_is_told_once_what_it_played(club):
    room = timed(club, "Ann", "Bo", present=["Ann"])
    table, bo = room.live.table, club.person("Bo").id
    decide(room, 0)
    await club.pass_time(14)
    assert (table.state.awaiting, room.seconds_left(1)) == ([1], 1)
    await club.pass_time(1)
    assert table.stand_ins == {1: "normal"}
    assert set(room.stand_in_moves.values()) == {1}
    room.enter(bo)
    assert (table.stand_ins, room.clock.away) == ({}, set())
    heading, first, *_ = Member(club, "Bo").sits_at(1).take_missed(en)
    assert "a bot made" in heading
    assert first.startswith("Round 1: ")
    assert room.take_missed(club.person("Ann").id) == []
    club.restart()
    assert club.lobby.room(1).stand_in_moves == room.stand_in_moves
    assert club.lobby.room(1).take_missed(bo) == []


async def test_with_nobody_waiting_a_bot_makes_only_the_overdue_decision(club):
    room = timed(club, "Ann", "Bo", present=["Ann", "Bo"])
    await club.pass_time(15)
    assert room.clock.away == {0, 1}
    assert room.live.table.stand_ins == {}
    assert sorted(room.stand_in_moves.values()) == [0, 1]


async def test_the_clock_does_not_run_while_a_bot_keeps_the_table_waiting(club):
    room = timed(club, "Ann", bots=["easy"], present=[])
    worker_is_free = threading.Event()
    club.workers.moves.submit(worker_is_free.wait)
    room.enter(club.person("Ann").id)
    await asyncio.sleep(0)
    club.time.advance(100)
    left, running = room.seconds_left(0), room.clock.running
    worker_is_free.set()
    assert (left, running) == (15, False)
    await club.pass_time(0)
    await club.pass_time(10)
    assert (room.seconds_left(0), room.stand_in_moves) == (5, {})


async def test_the_clock_stands_still_at_an_empty_table_and_a_slow_one_has_none(club):
    live, slow = club.seat("Ann", "Bo", clock=30), club.seat("Ann", "Bo")
    ann = club.person("Ann").id
    assert live.seconds_left(1) is None
    live.enter(ann)
    slow.enter(ann)
    assert (live.seconds_left(1), slow.seconds_left(1)) == (30, None)
    live.leave(ann)
    await club.pass_time(100 * 86400)
    assert club.lobby.room(1).stand_in_moves == club.lobby.room(2).stand_in_moves == {}
    assert slow.waited() == 100 * 86400


async def test_a_stand_in_cannot_play_a_whole_rated_game_for_someone(club):
    room = timed(club, "Ann", "Bo", present=["Ann", "Bo"], rated=True)
    table = room.live.table
    room.leave(club.person("Bo").id)
    decide(room, 0)
    await club.pass_time(15)
    while not room.listing.seats[1].forfeited:
        decide(room, 0)
        await club.settle()
    assert table.over
    last_own = max(at for at, entry in enumerate(table.record.entries) if entry.round == 3)
    assert all(seat == 1 for at, seat in room.stand_in_moves.items() if at <= last_own)
    assert [seat.rank for seat in room.listing.seats] == [1, 2]


async def test_whoever_resigns_ranks_last_whatever_the_bot_scores(club):
    room = club.seat("Ann", "Bo", "Cy")
    table, ann = room.live.table, club.person("Ann")
    club.lobby.give_up(ann, room)
    assert table.stand_ins == {0: "normal"}
    assert room.seat_played_by(ann.id) is None
    while not table.over:
        mover = table.state.awaiting[0]
        level = "random" if mover else "normal"
        table.play(bots.decide(level, table.view(mover), len(table.record)))
    listing = club.tables.get(1)
    assert listing.seats[0].rank == 3
    assert min(listing.seats[1].rank, listing.seats[2].rank) == 1
    assert seated(en, listing) == "Ann (resigned), Bo, Cy"
    record = club.profiles.of(ann, ann).record
    assert (record.games, record.wins, record.resigned) == (1, 0, 1)


async def test_a_table_that_nobody_is_at_leaves_memory_and_comes_back_the_same(club):
    room = club.seat("Ann", bots=["level1"])
    await club.settle()
    assert not club.lobby.rooms.loaded
    assert club.tables.get(1).awaits(club.person("Ann").id)
    assert club.lobby.room(1).live.table.record.moves == room.live.table.record.moves


async def test_hints_are_off_where_several_people_play_unless_allowed(club):
    assert club.seat("Ann", bots=["easy"]).hints_allowed
    assert not club.seat("Ann", "Bo").hints_allowed
    assert club.seat("Ann", "Bo", hints=True).hints_allowed


async def test_moves_made_at_once_are_each_on_disk_before_they_are_seen(club):
    room = club.seat("Ann", "Bo", bots=["easy"])
    room.enter(club.person("Ann").id)
    table, in_time = room.live.table, []
    table.listeners.append(
        lambda: in_time.append(open_game(table.path).table.record.moves == table.record.moves)
    )
    while table.state.round < 3:
        await room.live.settled()
        answers = [
            room.live.submit(n, table.turn(n), [bots.decide("normal", table.view(n), 0)])
            for n in table.state.awaiting
        ]
        await asyncio.gather(*answers)
    assert len(in_time) > 8
    assert all(in_time)


async def test_a_move_overtaken_while_it_is_being_written_leaves_no_trace(club):
    room = timed(club, "Ann", "Bo", present=["Ann"])
    table = room.live.table
    late = bots.decide("random", table.view(0), 1)
    submitted = asyncio.create_task(room.live.submit(0, table.turn(0), [late]))
    await asyncio.sleep(0)
    decide(room, 0)
    with pytest.raises(IllegalMove, match="too_late"):
        await submitted
    assert open_game(table.path).table.record.moves == table.record.moves


async def test_nobody_is_called_for_a_forced_move_or_for_one_that_follows_their_own(club):
    room, rung = club.seat("Ann", bots=["easy"]), []
    table, ann = room.live.table, club.person("Ann")
    club.lobby.bells.append((ann.id, rung.append))
    forced = []

    def check():
        if table.is_asked(0) and engine.forced_move(table.state, 0):
            forced.append(room.listing.awaits(ann.id))

    table.listeners.append(check)
    room.enter(ann.id)
    while not table.over:
        await club.settle()
        if table.is_asked(0):
            decide(room, 0)
    assert forced
    assert not any(forced)
    assert rung == []


async def test_a_rated_clock_starts_when_its_player_comes_and_leaving_does_not_stop_it(club):
    room, bo = timed(club, "Ann", "Bo", present=["Ann"], rated=True), club.person("Bo").id
    decide(room, 0)
    await club.pass_time(3600)
    assert (room.stand_in_moves, room.seconds_left(1)) == ({}, None)
    room.enter(bo)
    room.leave(bo)
    assert room.seconds_left(1) == 15
    await club.pass_time(15)
    assert room.live.table.stand_ins == {1: "normal"}


@pytest.mark.parametrize("watched", [False, True])
async def test_nobody_can_play_out_a_rated_game_that_both_had_left(club, watched):
    room = timed(club, "Ann", "Bo", present=["Ann", "Bo"], rated=True)
    ann, bo = room.listing.people
    if watched:
        room.enter(club.person("Cy").id)
    await club.pass_time(15)
    room.leave(bo)
    room.leave(ann)
    await club.settle()
    room = club.lobby.room(1)
    room.enter(ann)
    before = room.stand_in_moves
    while room.listing.awaits(ann):
        decide(room, 0)
    await club.pass_time(3600)
    assert (room.stand_in_moves, room.listing.awaits(bo)) == (before, True)


async def test_a_live_rated_game_that_nobody_comes_to_still_ends(club):
    club.seat("Ann", "Bo", clock=15, rated=True)
    for _ in range(6):
        await club.pass_time(86400)
    assert club.tables.get(1).status == "over"
