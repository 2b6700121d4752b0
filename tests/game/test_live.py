import asyncio
from concurrent.futures import Executor, Future

import pytest

from rftg_core import IllegalMove
from rftg_core.record import Record
from rftg_tui.game.defaults import default_move
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Table


class HeldExecutor(Executor):
    """Its work is finished by the test."""

    def __init__(self):
        self.asked = asyncio.Queue()

    def submit(self, work, *arguments):
        self.asked.put_nowait(future := Future())
        return future


def started(*seats, executor=None):
    live = LiveTable(Table(Record(["a", "b"]), seats, "1"), executor)
    live.start()
    return live, live.table


async def test_nobody_answers_for_another_seat():
    live, table = started("human", "human")
    with pytest.raises(IllegalMove, match="not_your_seat"):
        await live.submit(0, table.turn(0), [default_move(table.view(1))])


async def test_an_answer_from_before_an_undo_is_too_late():
    live, table = started("human", "human")
    turn, move = table.turn(0), default_move(table.view(0))
    await live.submit(0, turn, [move])
    assert table.undo(0) == move
    with pytest.raises(IllegalMove, match="too_late"):
        await live.submit(0, turn, [move])


async def test_a_stand_ins_move_is_dropped_if_its_person_came_back_meanwhile():
    executor = HeldExecutor()
    live, table = started("human", "human", executor=executor)
    table.stand_ins[1] = "easy"
    table.advance()
    thinking = await executor.asked.get()
    table.stand_ins.clear()
    table.advance()
    thinking.set_result(default_move(table.view(1)))
    await live.settled()
    assert table.is_asked(1)


async def test_the_game_goes_on_when_a_bots_worker_dies():
    executor = HeldExecutor()
    live, table = started("human", "easy", executor=executor)
    (await executor.asked.get()).set_exception(RuntimeError("killed"))
    await live.settled()
    assert table.state.deciding == [0]
