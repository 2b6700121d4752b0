"""The ways in which a post is refused."""

from collections.abc import Sequence

from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import shown

_QUOTED = 120


def shortened(text: str) -> str:
    return shown(text, _QUOTED)


class NotAnOrder(Problem):
    """Text that does not even look like an order."""


class AtLine(Problem):
    """What is wrong with one of a post's lines, or with the few that make up a layout."""

    def __init__(self, lines: Sequence[int], text: str, cause: Problem) -> None:
        key = "orders.at_line" if lines[0] == lines[-1] else "orders.at_lines"
        super().__init__(key, line=lines[0], last=lines[-1], text=shortened(text), cause=cause)
        self.lines = lines
        self.text = text
        self.cause = cause


class Unreadable(Problem):
    """Every line that cannot be read, so that one answer can mend them all."""

    def __init__(self, faults: Sequence[AtLine]) -> None:
        super().__init__("orders.at_line")
        self.faults = faults

    def describe(self, t: Translator) -> str:
        return "\n".join(fault.describe(t) for fault in self.faults)
