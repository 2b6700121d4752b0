import asyncio
import gc
import os
from concurrent.futures import BrokenExecutor

import pytest

from rftg_tui.ssh.app import VisitorApp
from rftg_tui.ssh.pool import BotPool
from tests.ssh.clients import DOWN, PATIENCE, until, visit


def test_bots_think_in_another_process_which_is_replaced_if_it_dies():
    with BotPool(1) as pool:
        with pytest.raises(BrokenExecutor):
            pool.submit(os._exit, 1).result(PATIENCE)
        assert pool.submit(os.getpid).result(PATIENCE) != os.getpid()


async def test_ended_sessions_leave_nothing_behind(server):
    def apps():
        # A cancelled timer would keep its app until it is due.
        timers = asyncio.get_running_loop()._scheduled
        timers[:] = sorted(timer for timer in timers if not timer.cancelled())
        gc.collect()
        return sum(
            type(kept) is VisitorApp and kept.hall is server.hall for kept in gc.get_objects()
        )

    for name in ("Ann", "Bo", "Cy"):
        visitor = await visit(server.port, name)
        await visitor.sees("Here now")
        await visitor.does(DOWN + "p", "Active pool")
        visitor.drop()
    await until(lambda: not (server.sessions or server.gates or server.hall.rooms))
    assert (server.hall.listeners, server.hall.bells) == ([], [])
    await until(lambda: apps() == 0)
