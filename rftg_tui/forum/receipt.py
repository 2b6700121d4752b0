"""What became of a post's orders."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_tui.game.ledger import Ledger, Pending
from rftg_tui.game.plan import Plan
from rftg_tui.game.plan_moves import is_asked_after_reveal, question_left_by
from rftg_tui.game.table import Table
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Message, Problem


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
    unread: Sequence[tuple[int, str]] = ()
    """The talk, or the text around a form, with its line numbers."""
    answers: Sequence[Message] = ()
    """The lines of the post's form, if it had one."""
    replaces_form: bool = False


def ledger_of(table: Table) -> Ledger:
    return table.ledger or Ledger()


def _was_passed_by(plan: Plan, table: Table) -> bool:
    """Whether the table, which follows no form, has left its seat a question that it answers."""
    is_asked = is_asked_after_reveal(table.state, plan.seat)
    return is_asked and question_left_by(plan, table.view(plan.seat)) is None


def pending_of(table: Table) -> Pending:
    """A copy of what is pending, less whatever no longer fits a game that went on elsewhere."""
    pending = ledger_of(table).pending
    people = table.people
    number = table.state.round
    kept = [o for o in pending.kept if o.seat in ([TABLE] if o.verb == "extra" else people)]
    plans = [plan for plan in pending.plans if plan.seat in people and plan.round == number]
    return Pending(
        kept=[structs.replace(order, lines=()) for order in kept if not order.doubtful],
        plans=[plan for plan in plans if not _was_passed_by(plan, table)],
        unasked=[index for index in pending.unasked if index < len(table.record)],
        stand_ins=[bot for bot in pending.stand_ins if bot.seat in people and bot.plays_in(number)],
    )
