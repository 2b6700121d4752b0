import gc
import time

from rftg_tui.ssh.bridge.channel_app import ChannelApp
from rftg_tui.ssh.sweeping import Sweeper
from tests.ssh.clients import until, visit


async def test_ended_sessions_leave_nothing_behind(server):
    def apps():
        gc.collect()
        # Textual's caches may keep the empty shell of an app that has been taken apart.
        whole = (kept for kept in gc.get_objects() if type(kept) is ChannelApp)
        return sum("channel" in vars(app) and app.channel.limits is server.limits for app in whole)

    for name in ("Ann", "Bo", "Cy"):
        visitor = await visit(server.port, name)
        await visitor.sees("Here now")
        await visitor.does("b\r", "Active pool")
        visitor.drop()
    await until(lambda: not (server.sessions or server.connections or server.lobby.rooms.loaded))
    assert (server.lobby.listeners, server.lobby.bells) == ([], [])
    await until(lambda: not any(n.is_running for _, nodes in server.departed for n in nodes))
    Sweeper(server).tick(time.monotonic() + 10)
    assert apps() == 0


async def test_sweeping_takes_an_ended_app_apart_once_it_settles_and_spares_the_others(server):
    ann, bo = await visit(server.port, "Ann"), await visit(server.port, "Bo")
    for visitor in (ann, bo):
        await visitor.sees("Here now")
    await ann.does("b\r", "Active pool")
    (nodes,) = (one.app.nodes for one in server.sessions if one.visit.view.me().name == "Ann")
    kept = list(nodes)
    ann.drop()
    await until(lambda: server.departed and not any(node.is_running for node in kept))
    Sweeper(server).tick(time.monotonic())
    assert all(map(vars, kept))
    Sweeper(server).tick(time.monotonic() + 10)
    assert len(kept) > 5
    assert not any(map(vars, kept))
    await bo.does("b\r", "Active pool")
