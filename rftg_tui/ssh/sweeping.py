"""Freeing memory without keeping the players waiting.

A full garbage collection stops every session, for about 3 ms a session, and left to itself Python
makes one every few seconds. What needs it is the app of a session that has ended. So a busy server
takes those apart by hand, and runs a full collection when few sessions are open.
"""

import asyncio
import gc
import time
from typing import Final

from rftg_tui.ssh.bridge.channel_app import take_apart
from rftg_tui.ssh.server import Server

_YOUNG_ONLY: Final = (5000, 3, 1 << 30)
_TICK_SECONDS: Final = 0.25
_SETTLING_SECONDS: Final = 3
"""By then, nothing that an ended app had asked to be called for is still to come."""
_FEW_SESSIONS: Final = 20
_WHEN_QUIET: Final = (20, 300)
_WHEN_BUSY: Final = (2000, 6 * 3600)
"""The ended sessions, or else the seconds, after which there is a full collection."""


class Sweeper:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._ended = 0
        self._collected_at = time.monotonic()

    def tick(self, now: float) -> None:
        server = self._server
        while server.departed and now - server.departed[0][0] >= _SETTLING_SECONDS:
            take_apart(server.departed.popleft()[1])
        ended, seconds = _WHEN_BUSY if len(server.sessions) > _FEW_SESSIONS else _WHEN_QUIET
        if server.ended - self._ended >= ended or now - self._collected_at >= seconds:
            gc.collect()
            self._ended = server.ended
            self._collected_at = now


async def sweep(server: Server) -> None:
    # What is loaded by now stays for good, and need not be walked again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_YOUNG_ONLY)
    sweeper = Sweeper(server)
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        sweeper.tick(time.monotonic())
