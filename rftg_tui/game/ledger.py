"""What a forum game keeps beside its moves. A save holds it under the key `forum`.

Seats count from 0 here, and a move is known by its index in `moves`.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from rftg_tui.orders.order import Order

_Index: TypeAlias = Annotated[int, Meta(ge=0)]


class Pending(Struct, omit_defaults=True):
    """Queued orders, and forced moves that players may still post."""

    kept: list[Order] = []
    """Orders for a later step, oldest first."""
    unasked: list[_Index] = []
    """Moves with no alternative that their players may yet write."""
    terse: list[_Index] = []
    """Seats that left their last such move unwritten."""

    def copy(self) -> "Pending":
        return Pending(list(self.kept), list(self.unasked), list(self.terse))


class LedgerEntry(Struct, omit_defaults=True):
    """One post that was taken, with all that is needed to take it back."""

    text: str
    first: _Index
    """How many moves there were before it."""
    last: _Index
    before: Pending = field(default_factory=Pending)


class Ledger(Struct, omit_defaults=True):
    pending: Pending = field(default_factory=Pending)
    entries: list[LedgerEntry] = []
