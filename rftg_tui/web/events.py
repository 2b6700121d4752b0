"""Server-sent events. They carry nothing: each only tells a page to fetch itself again."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Final

from aiohttp import web

from rftg_tui.web.browsers import Stay
from rftg_tui.web.pages.call import Call

_KEEP_ALIVE_SECONDS: Final = 20
_BLINK_SECONDS: Final = 0.15
_LOBBY_REFRESHES: Final = 10
"""In a second, for all the lobbies of a server together."""
_CROWD: Final = 100
_CROWDED_DELAY: Final = 5
_MOST_STREAMS: Final = 4


async def _let_changes_gather(stay: Stay, changed: asyncio.Event) -> None:
    """They come in bursts. In a crowd, someone who is deciding can wait to see a rival's."""
    visit = stay.visit
    lobbies = 0 if visit.table else visit.lobbies
    await asyncio.sleep(_BLINK_SECONDS + random.uniform(0.5, 1.5) * lobbies / _LOBBY_REFRESHES)
    with suppress(TimeoutError):
        async with asyncio.timeout(_CROWDED_DELAY):
            while visit.crowd > _CROWD and stay.is_deciding:
                changed.clear()
                await changed.wait()


async def stream(call: Call, idle_seconds: float) -> web.StreamResponse:
    stay = call.browser.stay(call.number("table"))
    if len(stay.streams) >= _MOST_STREAMS:
        raise web.HTTPTooManyRequests
    headers = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
    response = web.StreamResponse(headers=headers)
    with stay.streaming(bool(call.field("lobby"))) as changed, suppress(ConnectionError):
        await response.prepare(call.request)
        await response.write(f"retry: 2000\ndata: {stay.version}\n\n".encode())
        while not stay.is_closed and time.monotonic() - stay.used < idle_seconds:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _KEEP_ALIVE_SECONDS)
                if not stay.is_closed:
                    await _let_changes_gather(stay, changed)
            changed.clear()
            await response.write(f"data: {stay.version}\n\n".encode())
        if not stay.is_closed:
            # A page that is left open must not count as being here, and so stop the notices.
            await response.write(b"event: idle\ndata:\n\n")
    return response
