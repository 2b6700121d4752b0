"""What became of a post's orders."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_tui.game.ledger import Pending
from rftg_tui.game.table import Table
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Problem


class Notice(NamedTuple):
    """What became of an order that was not simply played. `what` is a key under `forum.notice`."""

    what: str
    order: Order
    cause: Problem | None = None


class Receipt(NamedTuple):
    first: int
    """How many moves there were before the post."""
    seats: set[int]
    """Whose orders it held."""
    notices: list[Notice]
    skipped: Sequence[tuple[int, str]] = ()
    """The text that was left out, with its line numbers."""


class NothingOrdered(Problem):
    """A post's orders all came to nothing, as its notices tell."""

    def __init__(self, notices: list[Notice]) -> None:
        super().__init__("forum.nothing_new")
        self.notices = notices


def as_kept(order: Order) -> Order:
    """The order without what tied it to its post."""
    return structs.replace(order, lines=(), intent=None, revision=0)


def pending_of(table: Table) -> Pending:
    """A copy of what is pending, less whatever no longer fits a game that went on elsewhere."""
    pending = table.ledger.pending if table.ledger else Pending()
    kept = [o for o in pending.kept if o.seat in ([TABLE] if o.verb == "extra" else table.people)]
    return Pending(
        [as_kept(order) for order in kept],
        [index for index in pending.unasked if index < len(table.record)],
        list(pending.terse),
        [
            bot
            for bot in pending.stand_ins
            if bot.seat in table.people and bot.plays_in(table.state.round)
        ],
    )
