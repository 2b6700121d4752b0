"""What a move caused, in ids. A `source` is the square that paid, or a word such as `stock`."""

from typing import Literal, TypeAlias

from msgspec import Struct

from rftg_core.dice import Color, Dice, Phase, Roll
from rftg_core.moves import Assign
from rftg_core.powers import Side


class _Event(Struct, frozen=True, gc=False):
    pass


class SeatEvent(_Event, frozen=True):
    seat: int


class RoundBegan(_Event, frozen=True):
    round: int


class Dealt(SeatEvent, frozen=True):
    faction: int
    home: str


class Drew(SeatEvent, frozen=True):
    number: int
    """0 when hidden."""
    source: str = ""
    """The square that gave an extra tile."""


class Placed(SeatEvent, frozen=True):
    tile: str
    side: Side
    on_top: bool


class Rolled(SeatEvent, frozen=True):
    dice: Roll
    """Empty when hidden."""


class Assigned(SeatEvent, frozen=True):
    layout: Assign | None
    """None when hidden."""


class Revealed(SeatEvent, frozen=True):
    dice: Roll
    layout: Assign


class ExtraRolled(_Event, frozen=True):
    phase: Phase


class Activated(_Event, frozen=True):
    phases: tuple[Phase, ...]


class Returned(SeatEvent, frozen=True):
    """Dice went back to the pool unspent."""

    dice: Dice
    why: Literal["dictator", "inactive", "unused", "no_tile"]
    phase: Phase | None = None


class StepBegan(_Event, frozen=True):
    step: Phase | Literal["manage"]


class ExtraWorkersCame(SeatEvent, frozen=True):
    dice: Dice
    source: str


class Stocked(SeatEvent, frozen=True):
    color: Color


class Scouted(SeatEvent, frozen=True):
    color: Color
    abandoned: tuple[str, ...]


class Lifted(SeatEvent, frozen=True):
    tile: str


class Built(SeatEvent, frozen=True):
    tile: str
    dice: Dice
    kept: Dice
    """Those of `dice` that went to the pool."""


class Waiting(SeatEvent, frozen=True):
    """Dice joined those waiting on a stack."""

    tile: str
    dice: Dice
    total: int
    cost: int


class Removed(SeatEvent, frozen=True):
    zone: str
    color: Color
    source: str


class GotDice(SeatEvent, frozen=True):
    dice: Dice
    zone: Literal["pool", "population", "good"]
    source: str


class GotCredits(SeatEvent, frozen=True):
    amount: int
    lost: int
    """The part of `amount` that passed the cap."""
    source: str
    """A square, `stock`, `trade` or `minimum`."""


class GotVp(SeatEvent, frozen=True):
    amount: int
    source: str
    """A square or `consume`."""


class Banked(SeatEvent, frozen=True):
    """One credit became one VP."""

    source: str


class Produced(SeatEvent, frozen=True):
    color: Color
    world: str


class Shipped(SeatEvent, frozen=True):
    how: Literal["trade", "consume"]
    shipper: Color
    world: str
    good: Color


class Recalled(SeatEvent, frozen=True):
    zone: str
    color: Color


class Recruited(SeatEvent, frozen=True):
    dice: Dice


class Resigned(SeatEvent, frozen=True):
    forfeited: bool


class GameEnded(_Event, frozen=True):
    why: Literal["vp_pool", "squares", "resignation"]
    winners: tuple[int, ...]


Event: TypeAlias = (
    RoundBegan
    | Dealt
    | Drew
    | Placed
    | Rolled
    | Assigned
    | Revealed
    | ExtraRolled
    | Activated
    | Returned
    | StepBegan
    | ExtraWorkersCame
    | Stocked
    | Scouted
    | Lifted
    | Built
    | Waiting
    | Removed
    | GotDice
    | GotCredits
    | GotVp
    | Banked
    | Produced
    | Shipped
    | Recalled
    | Recruited
    | GameEnded
    | Resigned
)
