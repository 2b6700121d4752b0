"""The ways in which a post is refused."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

_QUOTED = 120


def shortened(text: str) -> str:
    return shown(text, _QUOTED)


class NotAnOrder(Problem):
    """Text that does not even look like an order."""


class AtLine(Problem):
    """A post is refused because of one of its lines, or of the few that make up a layout."""

    def __init__(
        self, lines: Sequence[int], text: str, cause: Problem, seat: int | None = None
    ) -> None:
        key = "orders.at_line" if lines[0] == lines[-1] else "orders.at_lines"
        super().__init__(key, line=lines[0], last=lines[-1], text=shortened(text), cause=cause)
        self.lines, self.text, self.cause, self.seat = lines, text, cause, seat


@contextmanager
def at_line(number: int, text: str, seat: int | None = None) -> Iterator[None]:
    """Blame this line for any problem that does not name its own."""
    try:
        yield
    except AtLine:
        raise
    except Problem as problem:
        raise AtLine((number,), text, problem, seat) from None
