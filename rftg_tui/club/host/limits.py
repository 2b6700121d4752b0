"""What one visitor may ask of the server."""

import re
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Final


@dataclass(frozen=True)
class Limits:
    sessions: int = 200
    per_address: int = 20
    tables: int = 10
    """Unfinished tables at which one player sits."""
    holiday_days: int = 30
    """In a calendar year."""
    login_time: float = 120
    idle_time: float = 1800
    size: tuple[int, int] = (300, 100)
    input_rate: int = 40
    """Keys, clicks and lines a second."""
    chat_rate: int = 20
    """Messages a minute."""
    backlog: int = 2048
    """Kilobytes of output that a client may leave unread."""


LIMIT_NAMES: Final = {
    "sessions": "max-sessions",
    "per_address": "max-per-address",
    "tables": "max-tables",
    "holiday_days": "holiday-days",
    "login_time": "login-time",
    "idle_time": "idle-time",
    "size": "max-size",
    "input_rate": "input-rate",
    "chat_rate": "chat-rate",
    "backlog": "max-backlog",
}
"""What the host calls each limit, as a flag and in the club's file."""
MAX_LIMIT = 10**9


def read_size(text: str) -> tuple[int, int] | None:
    """Columns and rows from `120x40`, unless the table would not fit in them."""
    found = re.fullmatch(r"([0-9]{2,4}) *[x×х] *([0-9]{2,4})", text.strip().lower())
    if not found or int(found[1]) < 80 or int(found[2]) < 24:
        return None
    return int(found[1]), int(found[2])


class Allowance:
    """A token bucket: `rate` a second, of which at most `burst` can be saved up."""

    def __init__(
        self, rate: float, burst: float, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._monotonic = monotonic
        self._at = monotonic()

    def _available(self) -> float:
        now = self._monotonic()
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


class Allowances:
    """An allowance for each person or address, to which more sessions add nothing."""

    def __init__(self, rate: float, burst: float, monotonic: Callable[[], float]) -> None:
        self._new = partial(Allowance, rate, burst, monotonic)
        self._used: dict[Hashable, Allowance] = {}
        self._tidy_at = 0

    def take(self, who: Hashable) -> bool:
        if len(self._used) >= self._tidy_at:
            self._used = {key: kept for key, kept in self._used.items() if not kept.full}
            self._tidy_at = 2 * len(self._used)
        return self._used.setdefault(who, self._new()).take()
