"""The keys that a prompt takes, and a cursor over things on the table."""

from collections.abc import Hashable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple, TypeAlias


class Key(StrEnum):
    """Those that can be rebound have the names that they have in the settings."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    NEXT = "next"
    PREVIOUS = "previous"
    PUSH_LEFT = "push_left"
    PUSH_RIGHT = "push_right"
    TOGGLE = "toggle"
    CONFIRM = "confirm"
    DICTATE = "dictate"
    RESET = "reset"


Press: TypeAlias = Key | int
"""A key, or the digit of a numbered answer or column."""
MOST_DIGITS: Final = 6
FIXED_KEYS: Final[dict[str, Press]] = {
    **{key.value: key for key in (Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN)},
    **{str(digit): digit for digit in range(1, MOST_DIGITS + 1)},
    "tab": Key.NEXT,
    "shift+tab": Key.PREVIOUS,
    "shift+left": Key.PUSH_LEFT,
    "shift+right": Key.PUSH_RIGHT,
}
STEPS: Final[dict[Press, int]] = {
    **dict.fromkeys((Key.LEFT, Key.UP, Key.PUSH_LEFT, Key.PREVIOUS), -1),
    **dict.fromkeys((Key.RIGHT, Key.DOWN, Key.PUSH_RIGHT, Key.NEXT), 1),
}


class Control(NamedTuple):
    """A key for the footer and the palette. `name` is that of its label under `table.keys`."""

    key: Key
    name: str
    rank: int = 0


CONFIRM: Final = Control(Key.CONFIRM, "confirm")


class Track:
    """A cursor over things that can be clicked."""

    def __init__(self, items: Sequence[Hashable] = (), index: int | None = 0) -> None:
        self.items = list(items)
        self.index = index if self.items else None

    @property
    def current(self) -> Hashable:
        return None if self.index is None else self.items[self.index]

    def step(self, by: int) -> None:
        if self.items:
            start = (-1 if by > 0 else 0) if self.index is None else self.index
            self.index = (start + by) % len(self.items)

    def point(self, item: Hashable) -> bool:
        if item in self.items:
            self.index = self.items.index(item)
        return item in self.items
