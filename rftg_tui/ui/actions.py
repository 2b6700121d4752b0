"""Actions. One translated list of them gives a screen's keys, its footer and its palette."""

from collections.abc import Callable
from typing import NamedTuple


class Action(NamedTuple):
    """Something that a key, a click on the footer or a button, or the command palette does."""

    name: str
    label: str
    run: Callable[[], object]
    key: str = ""
    """Keys separated by spaces. An action named in `keys.DEFAULTS` has the user's key as well."""
    rank: int | None = 1
    """A crowded footer drops the highest ranks first. None is never shown there."""
    shown_as: str = ""
    title: str = ""
    """A longer label for the palette."""
