"""When the server collects garbage in full, which stops every session while it lasts.

Left to itself Python does so every few seconds, misled by the rows that each repaint replaces.
What really needs it is the app of a session that has ended, so that is what is counted here.
"""

import asyncio
import gc
import time
from typing import Final

from rftg_tui.ssh.server import Server

_YOUNG_ONLY: Final = (5000, 10, 1 << 30)
_LEAST_ENDED: Final = 20
_LONGEST_SECONDS: Final = 300


async def sweep(server: Server) -> None:
    # What is loaded by now stays for good, and need not be walked again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_YOUNG_ONLY)
    ended, swept = server.ended, time.monotonic()
    while True:
        await asyncio.sleep(0.5)
        crowded = server.ended - ended >= max(_LEAST_ENDED, len(server.sessions))
        if crowded or time.monotonic() - swept > _LONGEST_SECONDS:
            gc.collect()
            ended, swept = server.ended, time.monotonic()
