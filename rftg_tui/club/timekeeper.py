"""The club's one source of time, so that a test can let days pass."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Timekeeper:
    def now(self) -> float:
        """Seconds since 1970, for what is stored or shown."""
        return time.time()

    def monotonic(self) -> float:
        """Seconds that never jump, and do not pass while the machine sleeps."""
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, callback)
