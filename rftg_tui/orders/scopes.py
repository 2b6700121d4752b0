"""How far a condition reaches: to the end of its sentence, or over the lines under it."""

from dataclasses import dataclass

from rftg_tui.orders.collecting import Collector
from rftg_tui.orders.conditions import Branch
from rftg_tui.orders.order import Condition
from rftg_tui.orders.post_lines import PostLine
from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.statements import StatementReader
from rftg_tui.text.catalogue import Problem


@dataclass
class _Block:
    """The lines under a condition that ends with a colon."""

    number: int
    text: str
    first: int
    """How many orders there were before it."""
    head_indented: bool
    indented: bool | None = None
    """Whether its lines are set off from its head, once one has been seen."""


class ConditionScopes:
    def __init__(self, found: Collector, statements: StatementReader) -> None:
        self.found, self.statements = found, statements
        self._tried: list[Condition] = []
        """The conditions that an `otherwise` would answer."""
        self._block: _Block | None = None
        self._indented = False

    @property
    def is_open(self) -> bool:
        """Whether an `otherwise` could come next."""
        return bool(self._tried)

    def begin_line(self, line: PostLine) -> None:
        self._indented, block = line.is_indented, self._block
        if block is None:
            return
        if not line.text.strip():
            if block.indented is not None:
                self._close(clearly=block.indented)
        elif block.indented is None:
            block.indented = line.is_indented and not block.head_indented
        elif block.indented and not line.is_indented:
            self._close(clearly=True)

    def end(self) -> None:
        self._close(clearly=bool(self._block and self._block.indented))
        self._tried = []

    def _close(self, clearly: bool) -> None:
        """Unless its end is marked, a block may hold the orders of only one step."""
        if (block := self._block) is None:
            return
        self.statements.end()
        stages = {order.stage for order in self.found.orders[block.first :]}
        if not stages or (len(stages) > 1 and not clearly):
            raise AtLine((block.number,), block.text, Problem("orders.condition_reach"))
        self._block, self.found.when = None, ()

    def read(self, number: int, text: str, branches: list[Branch], corrects: bool) -> None:
        for at, branch in enumerate(branches):
            if branch.condition or branch.otherwise:
                self._branch(number, text, branch, first=at == 0)
            else:
                if corrects:
                    self._close(clearly=False)
                if self._block is None:
                    self._tried = []
                self._read(number, text, branch, corrects)

    def _branch(self, number: int, text: str, branch: Branch, first: bool) -> None:
        found = self.found
        self._close(clearly=branch.otherwise or bool(self._block and self._block.indented))
        self.statements.end()
        found.flush()
        if branch.otherwise and not self._tried:
            raise Problem("orders.bare_otherwise")
        if branch.affirms and self._tried[-1].active:
            raise Problem("orders.condition")
        failed = [condition.negated() for condition in self._tried] if branch.otherwise else []
        own = [branch.condition] if branch.condition else []
        goes_on = branch.otherwise or not first
        self._tried = (self._tried if goes_on else []) + own if own else []
        found.when = (*failed, *own)
        if not branch.tokens:
            self._block = _Block(number, text, len(found.orders), self._indented)
            return
        self._read(number, text, branch, goes_on)
        self.statements.end()
        found.when = ()

    def _read(self, number: int, text: str, branch: Branch, goes_on: bool) -> None:
        """`Trade from Gem World, otherwise consume` is about one good, and so is a correction."""
        found = self.found
        before, count = found.last, len(found.orders)
        self.statements.read(number, text, branch.tokens, goes_on)
        if not (goes_on and before and before.family == "trade" and branch.condition is None):
            return
        self.statements.end()
        order = found.orders[-1]
        unnamed = not (order.tiles or order.good or order.either or order.every or order.withdraws)
        turned = {before.verb, order.verb} == {"trade", "consume"}
        if len(found.orders) == count + 1 and unnamed and turned:
            found.restate_last(tiles=before.tiles, good=before.good)
