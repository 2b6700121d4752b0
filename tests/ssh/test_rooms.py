import asyncio
import errno
import json

import pytest

from rftg_core import bots
from rftg_core.errors import IllegalMove
from rftg_tui.club import stored
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem
from tests.ssh.clients import until
from tests.ssh.tables import decide, person, play_until, seat

MOMENT = 0.05


def refusal(action, *arguments):
    with pytest.raises(Problem) as caught:
        action(*arguments)
    return caught.value.key.removeprefix("club.refused.")


def assigning(table):
    return table.state.step == "assign" and len(table.state.awaiting) == len(table.seats)


def timed(lobby, *names, present):
    """A table at the assign step, whose clock allows only a moment."""
    room = seat(lobby, *names)
    play_until(room, assigning)
    room.clock._seconds = MOMENT
    for name in present:
        room.enter(person(lobby, name).id)
    return room


async def test_every_move_is_on_disk_before_a_listener_hears_of_it(lobby):
    room = seat(lobby, "Ann", "Bo")
    table, stored_in_time = room.live.table, []
    path = lobby.save_path(room.listing.id)
    table.listeners.append(
        lambda: stored_in_time.append(
            len(json.loads(path.read_bytes())["moves"]) == len(table.record)
        )
    )
    play_until(room, lambda table: table.state.round == 3)
    assert len(stored_in_time) > 5
    assert all(stored_in_time)


async def test_a_move_that_cannot_be_stored_is_never_shown(lobby, monkeypatch, errors):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    room = seat(lobby, "Ann", "Bo")
    table, shown = room.live.table, []
    before = table.record.moves
    table.listeners.append(lambda: shown.append(table.record.moves))
    with monkeypatch.context() as patch:
        patch.setattr(stored, "write_atomically", full)
        decide(room, 0)
        assert refusal(lobby.quick_game, person(lobby, "Cy"), []) == "storage"
    assert shown == [before]
    assert room.unwritable
    assert lobby.tables.unfinished_of(person(lobby, "Cy").id) == []
    assert "No space left" in errors[0]
    errors.clear()
    decide(room, 0)
    assert not room.unwritable
    assert open_game(table.path).table.record.moves == table.record.moves != before


async def test_a_failing_listener_keeps_the_news_from_nobody(lobby, errors):
    room, heard = seat(lobby, "Ann", "Bo"), []
    room.live.table.listeners += [lambda: 1 / 0, lambda: heard.append(True)]
    decide(room, 0)
    assert heard
    assert "ZeroDivisionError" in errors.pop()


async def test_a_move_meant_for_a_past_step_is_not_applied_to_the_next(lobby):
    room = seat(lobby, "Ann", "Bo")
    table = room.live.table
    play_until(room, assigning)
    turn = table.turn(0)
    play_until(room, lambda table: table.state.round == 2 and assigning(table))
    with pytest.raises(IllegalMove, match="too_late"):
        await room.live.submit(0, turn, [bots.decide("normal", table.view(0), 0)])
    assert assigning(table)


async def test_a_move_can_be_undone_only_until_another_person_has_seen_it(lobby):
    room = seat(lobby, "Ann", "Bo")
    play_until(room, assigning)
    room.enter(person(lobby, "Ann").id)
    decide(room, 0)
    assert room.live.table.can_undo(0)
    room.enter(person(lobby, "Bo").id)
    assert not room.live.table.can_undo(0)


async def test_a_bot_stands_in_when_time_runs_out_and_until_the_player_is_back(lobby):
    room = timed(lobby, "Ann", "Bo", present=["Ann"])
    table = room.live.table
    decide(room, 0)
    room.clock._seconds = 600
    await until(lambda: table.state.step != "assign" or table.state.round > 1)
    assert table.stand_ins == {1: "normal"}
    room.enter(person(lobby, "Bo").id)
    assert table.stand_ins == {}
    assert room.clock.away == set()


async def test_with_nobody_waiting_a_bot_makes_only_the_overdue_decision(lobby):
    room = timed(lobby, "Ann", "Bo", present=["Ann", "Bo"])
    table = room.live.table
    room.clock._seconds = 600
    await until(lambda: not assigning(table))
    await room.live.settled()
    assert room.clock.away == {0, 1}
    assert table.stand_ins == {}
    assert table.state.round <= 2


async def test_the_clock_stands_still_at_an_empty_table_and_a_slow_one_has_none(lobby):
    live, slow = seat(lobby, "Ann", "Bo", clock=30), seat(lobby, "Ann", "Bo")
    ann = person(lobby, "Ann").id
    assert live.clock.left(1) is None
    live.enter(ann)
    slow.enter(ann)
    assert 0 < live.clock.left(1) <= 30
    assert slow.clock.left(1) is None
    live.leave(ann)
    assert live.clock.left(1) is None


async def test_whoever_resigns_ranks_last_whatever_the_bot_scores(lobby):
    room = seat(lobby, "Ann", "Bo", "Cy")
    play_until(room, lambda table: table.state.step != "setup")
    table, ann = room.live.table, person(lobby, "Ann")
    lobby.give_up(ann, room)
    assert table.stand_ins == {0: "normal"}
    assert room.seat_played_by(ann.id) is None
    while not table.over:
        mover = table.state.awaiting[0]
        table.play(
            bots.decide("random" if mover else "normal", table.view(mover), len(table.record))
        )
    seats = lobby.tables.get(room.listing.id).seats
    assert seats[0].rank == 3
    assert min(seats[1].rank, seats[2].rank) == 1
    record = next(one for one in lobby.tables.standings() if one.nickname == "Ann")
    assert (record.games, record.wins, record.resigned) == (1, 0, 1)


async def test_a_table_that_nobody_is_at_leaves_memory_and_comes_back_the_same(lobby):
    room = seat(lobby, "Ann", bots=["easy"])
    table = room.listing.id
    await until(lambda: not lobby.rooms)
    assert lobby.tables.get(table).awaits(person(lobby, "Ann").id)
    assert lobby.room(table).live.table.record.moves == room.live.table.record.moves


async def test_seats_belong_to_their_people(lobby):
    ann, bo, cy = (person(lobby, name) for name in ("Ann", "Bo", "Cy"))
    room = lobby.create(ann, [None, None], private=True)
    assert refusal(lobby.approach, bo, str(room.listing.id)) == "no_table"
    assert lobby.approach(bo, room.listing.invitation.upper().replace("-", " ")) is room
    assert refusal(lobby.set_bots, bo, room, [2], "easy") == "not_owner"
    assert refusal(lobby.set_bots, ann, room, [1], "easy") == "seat_taken"
    lobby.give_up(ann, room)
    assert room.listing.owner == bo.id
    lobby.set_bots(bo, room, [0, 2], "easy")
    assert room.live.table.seats == ["easy", "human", "easy"]
    assert refusal(lobby.join, cy, room) == "full"


async def test_a_rematch_keeps_the_seats_for_those_who_played(lobby):
    room = seat(lobby, "Ann", "Bo", bots=["easy"], clock=60)
    ann, bo, cy = (person(lobby, name) for name in ("Ann", "Bo", "Cy"))
    assert refusal(lobby.rematch, ann, room) == "no_rematch"
    play_until(room)
    again = lobby.rematch(bo, room)
    assert again.listing.status == "open"
    assert refusal(lobby.join, cy, again) == "full"
    assert lobby.rematch(ann, room) is again
    assert (again.live.table.seats, again.listing.clock) == (room.live.table.seats, 60)
    assert again.live.table.seed != room.live.table.seed


async def test_hints_are_off_where_several_people_play_unless_allowed(lobby):
    assert seat(lobby, "Ann", bots=["easy"]).hints_allowed
    assert not seat(lobby, "Ann", "Bo").hints_allowed
    assert seat(lobby, "Ann", "Bo", hints=True).hints_allowed


async def test_a_damaged_save_closes_only_its_own_table(lobby, errors):
    broken, sound = seat(lobby, "Ann", "Bo").listing.id, seat(lobby, "Ann", "Bo").listing.id
    await asyncio.sleep(0)
    lobby.save_path(broken).write_text("{")
    lobby.reopen()
    assert refusal(lobby.room, broken) == "damaged"
    assert lobby.room(sound).live
    assert lobby.save_path(broken).read_text() == "{"
    errors.clear()


async def test_moves_made_at_once_are_each_on_disk_before_they_are_seen(lobby):
    room = seat(lobby, "Ann", "Bo", bots=["easy"])
    room.enter(person(lobby, "Ann").id)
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


async def test_a_move_overtaken_while_it_is_being_written_leaves_no_trace(lobby):
    room = seat(lobby, "Ann", "Bo")
    room.enter(person(lobby, "Ann").id)
    table = room.live.table
    play_until(room, assigning)
    late = bots.decide("random", table.view(0), 1)
    submitted = asyncio.create_task(room.live.submit(0, table.turn(0), [late]))
    await asyncio.sleep(0)
    decide(room, 0)
    with pytest.raises(IllegalMove, match="too_late"):
        await submitted
    assert open_game(table.path).table.record.moves == table.record.moves
