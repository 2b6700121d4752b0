"""What a forum game keeps beside its moves. A save holds it under the key `forum`.

Seats count from 0 here, and a move is known by its index in `moves`.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from rftg_core.bots import Level
from rftg_tui.game.plan import Plan
from rftg_tui.game.seats import Name
from rftg_tui.orders.order import Order

_Index: TypeAlias = Annotated[int, Meta(ge=0)]
Format: TypeAlias = Literal["text", "bbcode", "markdown"]


class StandIn(Struct, frozen=True, omit_defaults=True):
    """A bot that rolls and decides for a player who is away."""

    seat: _Index
    level: Level
    until: int | None = None
    """Its last round, unless it plays for good."""

    def plays_in(self, number: int) -> bool:
        return self.until is None or number <= self.until


class Pending(Struct, omit_defaults=True):
    """Kept orders and answers, forced moves that players may still post, and who is away."""

    kept: list[Order] = []
    """Orders for a later step, oldest first."""
    plans: list[Plan] = []
    """The standing answers of this round's forms, oldest first."""
    unasked: list[_Index] = []
    """Moves with no alternative that their players may yet write."""
    stand_ins: list[StandIn] = []

    def copy(self) -> "Pending":
        return Pending(list(self.kept), list(self.plans), list(self.unasked), list(self.stand_ins))


class Handover(Struct, frozen=True, omit_defaults=True):
    """A seat goes to a bot of this `level`, to a player of this `name`, or else back to its own."""

    seat: _Index
    level: Level | None = None
    rounds: _Index = 0
    """For how many rounds the bot plays; 0 is for good."""
    name: str = ""
    resigns: bool = False
    """The player leaves for good, and ranks below all who stay."""


class LedgerEntry(Struct, omit_defaults=True):
    """A post or a handover, with all that is needed to take it back and to make it again."""

    text: str
    """The words of its first order."""
    first: _Index
    """How many moves there were before it."""
    last: _Index
    before: Pending = field(default_factory=Pending)
    post: str = ""
    seat: _Index | None = None
    """Whose post it was, until a line named another seat. With `only`, none might."""
    only: bool = False
    talk: list[_Index] | None = None
    """The lines of the post that are left out. Entries from before format 3 have no such list."""
    restated: str = ""
    """Its orders in the notation, entered in place of a post that is too old or too long."""
    handover: Handover | None = None
    former_name: Name = ""
    rewrote: list[str] = []
    """Before format 3: the moves from `first` on, if a late abandonment had them played again."""
    round: _Index = 0
    """The round in which it was made. It is set when the entry is taken back."""


class Ledger(Struct, omit_defaults=True):
    pending: Pending = field(default_factory=Pending)
    entries: list[LedgerEntry] = []
    waiting: list[LedgerEntry] = []
    """The entries that an amendment took back, and could not make again."""
    open: bool = False
    """Whether drawn tiles and whole stacks are public."""
    format: Format = "text"
    """The markup of the forum that the game is played on."""
