"""What one visitor may ask of the server."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    sessions: int = 200
    per_address: int = 20
    tables: int = 10
    """Unfinished tables at which one player sits."""
    login_time: float = 120
    idle_time: float = 1800
    size: tuple[int, int] = (300, 100)
    input_rate: int = 40
    """Keys, clicks and lines a second."""
    chat_rate: int = 20
    """Messages a minute."""
    backlog: int = 2048
    """Kilobytes of output that a client may leave unread."""


class Allowance:
    """A token bucket: `rate` a second, of which at most `burst` can be saved up."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._at = time.monotonic()

    def _available(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left

    @property
    def full(self) -> bool:
        return self._available() == self._burst

    def take(self, amount: float = 1) -> bool:
        if self._available() < amount:
            return False
        self._left -= amount
        return True
