import asyncio
import errno
import json

import pytest

from rftg_core import bots
from rftg_core.errors import IllegalMove
from rftg_tui.saves.opening import open_game
from rftg_tui.ssh import stored
from rftg_tui.text.catalogue import Problem
from tests.ssh.clients import until
from tests.ssh.tables import decide, person, play_until, seat

MOMENT = 0.05


def refusal(action, *arguments):
    with pytest.raises(Problem) as caught:
        action(*arguments)
    return caught.value.key.removeprefix("ssh.refused.")


def assigning(table):
    return table.state.step == "assign" and len(table.state.awaiting) == len(table.seats)


def timed(hall, *names, present):
    """A table at the assign step, whose clock allows only a moment."""
    room = seat(hall, *names)
    play_until(room, assigning)
    room.clock._seconds = MOMENT
    for name in present:
        room.enter(person(hall, name).id)
    return room


async def test_every_move_is_on_disk_before_a_listener_hears_of_it(hall):
    room = seat(hall, "Ann", "Bo")
    table, stored_in_time = room.live.table, []
    path = hall.save_path(room.listing.id)
    table.listeners.append(
        lambda: stored_in_time.append(
            len(json.loads(path.read_bytes())["moves"]) == len(table.record)
        )
    )
    play_until(room, lambda table: table.state.round == 3)
    assert len(stored_in_time) > 5
    assert all(stored_in_time)


async def test_a_move_that_cannot_be_stored_is_never_shown(hall, monkeypatch, errors):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    room = seat(hall, "Ann", "Bo")
    table, shown = room.live.table, []
    before = table.record.moves
    table.listeners.append(lambda: shown.append(table.record.moves))
    with monkeypatch.context() as patch:
        patch.setattr(stored, "write_atomically", full)
        decide(room, 0)
        assert refusal(hall.quick_game, person(hall, "Cy"), []) == "storage"
    assert shown == [before]
    assert room.unwritable
    assert hall.tables.unfinished_of(person(hall, "Cy").id) == []
    assert "No space left" in errors[0]
    errors.clear()
    decide(room, 0)
    assert not room.unwritable
    assert open_game(table.path).table.record.moves == table.record.moves != before


async def test_a_failing_listener_keeps_the_news_from_nobody(hall, errors):
    room, heard = seat(hall, "Ann", "Bo"), []
    room.live.table.listeners += [lambda: 1 / 0, lambda: heard.append(True)]
    decide(room, 0)
    assert heard
    assert "ZeroDivisionError" in errors.pop()


async def test_a_move_meant_for_a_past_step_is_not_applied_to_the_next(hall):
    room = seat(hall, "Ann", "Bo")
    table = room.live.table
    play_until(room, assigning)
    turn = table.turn(0)
    play_until(room, lambda table: table.state.round == 2 and assigning(table))
    with pytest.raises(IllegalMove, match="too_late"):
        await room.live.submit(0, turn, [bots.decide("normal", table.view(0), 0)])
    assert assigning(table)


async def test_a_move_can_be_undone_only_until_another_person_has_seen_it(hall):
    room = seat(hall, "Ann", "Bo")
    play_until(room, assigning)
    room.enter(person(hall, "Ann").id)
    decide(room, 0)
    assert room.live.table.can_undo(0)
    room.enter(person(hall, "Bo").id)
    assert not room.live.table.can_undo(0)


async def test_a_bot_stands_in_when_time_runs_out_and_until_the_player_is_back(hall):
    room = timed(hall, "Ann", "Bo", present=["Ann"])
    table = room.live.table
    decide(room, 0)
    room.clock._seconds = 600
    await until(lambda: table.state.step != "assign" or table.state.round > 1)
    assert table.stand_ins == {1: "normal"}
    room.enter(person(hall, "Bo").id)
    assert table.stand_ins == {}
    assert room.clock.away == set()


async def test_with_nobody_waiting_a_bot_makes_only_the_overdue_decision(hall):
    room = timed(hall, "Ann", "Bo", present=["Ann", "Bo"])
    table = room.live.table
    room.clock._seconds = 600
    await until(lambda: not assigning(table))
    await room.live.settled()
    assert room.clock.away == {0, 1}
    assert table.stand_ins == {}
    assert table.state.round <= 2


async def test_the_clock_stands_still_at_an_empty_table_and_a_slow_one_has_none(hall):
    live, slow = seat(hall, "Ann", "Bo", clock=30), seat(hall, "Ann", "Bo")
    ann = person(hall, "Ann").id
    assert live.clock.left(1) is None
    live.enter(ann)
    slow.enter(ann)
    assert 0 < live.clock.left(1) <= 30
    assert slow.clock.left(1) is None
    live.leave(ann)
    assert live.clock.left(1) is None


async def test_whoever_resigns_ranks_last_whatever_the_bot_scores(hall):
    room = seat(hall, "Ann", "Bo", "Cy")
    play_until(room, lambda table: table.state.step != "setup")
    table, ann = room.live.table, person(hall, "Ann")
    hall.give_up(ann, room)
    assert table.stand_ins == {0: "normal"}
    assert room.seat_played_by(ann.id) is None
    while not table.over:
        mover = table.state.awaiting[0]
        table.play(
            bots.decide("random" if mover else "normal", table.view(mover), len(table.record))
        )
    seats = hall.tables.get(room.listing.id).seats
    assert seats[0].rank == 3
    assert min(seats[1].rank, seats[2].rank) == 1
    record = next(one for one in hall.tables.standings() if one.nickname == "Ann")
    assert (record.games, record.wins, record.resigned) == (1, 0, 1)


async def test_a_table_that_nobody_is_at_leaves_memory_and_comes_back_the_same(hall):
    room = seat(hall, "Ann", bots=["easy"])
    table = room.listing.id
    await until(lambda: not hall.rooms)
    assert hall.tables.get(table).awaits(person(hall, "Ann").id)
    assert hall.room(table).live.table.record.moves == room.live.table.record.moves


async def test_seats_belong_to_their_people(hall):
    ann, bo, cy = (person(hall, name) for name in ("Ann", "Bo", "Cy"))
    room = hall.create(ann, [None, None], private=True)
    assert refusal(hall.approach, bo, str(room.listing.id)) == "no_table"
    assert hall.approach(bo, room.listing.invitation.upper().replace("-", " ")) is room
    assert refusal(hall.set_bots, bo, room, [2], "easy") == "not_owner"
    assert refusal(hall.set_bots, ann, room, [1], "easy") == "seat_taken"
    hall.give_up(ann, room)
    assert room.listing.owner == bo.id
    hall.set_bots(bo, room, [0, 2], "easy")
    assert room.live.table.seats == ["easy", "human", "easy"]
    assert refusal(hall.join, cy, room) == "full"


async def test_a_rematch_keeps_the_seats_for_those_who_played(hall):
    room = seat(hall, "Ann", "Bo", bots=["easy"], clock=60)
    ann, bo, cy = (person(hall, name) for name in ("Ann", "Bo", "Cy"))
    assert refusal(hall.rematch, ann, room) == "no_rematch"
    play_until(room)
    again = hall.rematch(bo, room)
    assert again.listing.status == "open"
    assert refusal(hall.join, cy, again) == "full"
    assert hall.rematch(ann, room) is again
    assert (again.live.table.seats, again.listing.clock) == (room.live.table.seats, 60)
    assert again.live.table.seed != room.live.table.seed


async def test_hints_are_off_where_several_people_play_unless_allowed(hall):
    assert seat(hall, "Ann", bots=["easy"]).hints_allowed
    assert not seat(hall, "Ann", "Bo").hints_allowed
    assert seat(hall, "Ann", "Bo", hints=True).hints_allowed


async def test_a_damaged_save_closes_only_its_own_table(hall, errors):
    broken, sound = seat(hall, "Ann", "Bo").listing.id, seat(hall, "Ann", "Bo").listing.id
    await asyncio.sleep(0)
    hall.save_path(broken).write_text("{")
    hall.reopen()
    assert refusal(hall.room, broken) == "damaged"
    assert hall.room(sound).live
    assert hall.save_path(broken).read_text() == "{"
    errors.clear()


async def test_moves_made_at_once_are_each_on_disk_before_they_are_seen(hall):
    room = seat(hall, "Ann", "Bo", bots=["easy"])
    room.enter(person(hall, "Ann").id)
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


async def test_a_move_overtaken_while_it_is_being_written_leaves_no_trace(hall):
    room = seat(hall, "Ann", "Bo")
    room.enter(person(hall, "Ann").id)
    table = room.live.table
    play_until(room, assigning)
    late = bots.decide("random", table.view(0), 1)
    submitted = asyncio.create_task(room.live.submit(0, table.turn(0), [late]))
    await asyncio.sleep(0)
    decide(room, 0)
    with pytest.raises(IllegalMove, match="too_late"):
        await submitted
    assert open_game(table.path).table.record.moves == table.record.moves
