"""An order: a move as a player put it, which may leave out whatever has no alternative."""

from collections.abc import Collection
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rftg_core import moves
from rftg_core.dice import PHASES, Color, Dice, Face, Phase, Roll
from rftg_core.engine import TASK_OF
from rftg_core.state import DICE_ZONES, Step, Task
from rftg_core.tiles import SQUARES

Verb: TypeAlias = Literal[
    "deal",
    "start",
    "roll",
    "assign",
    "extra",
    "stock",
    "scout",
    "draw",
    "place",
    "lift",
    "done",
    "build",
    "remove",
    "produce",
    "trade",
    "consume",
    "recall",
    "recruit",
]

STEPS: Final[tuple[Step, ...]] = ("setup", "assign", "extra", *PHASES, "manage", "over")
_MOVES: Final[dict[Verb, tuple[type, tuple[Step, ...]]]] = {
    "deal": (moves.Deal, ("setup",)),
    "start": (moves.Start, ("setup",)),
    "roll": (moves.RollDice, ("assign",)),
    "assign": (moves.Assign, ("assign",)),
    "extra": (moves.Extra, ("extra",)),
    "stock": (moves.Stock, ("explore",)),
    "scout": (moves.Scout, ("explore",)),
    "draw": (moves.Draw, ("explore",)),
    "place": (moves.Place, ("explore",)),
    "lift": (moves.Lift, ("explore",)),
    "done": (moves.Done, ("explore",)),
    "build": (moves.Build, ("develop", "settle")),
    "remove": (moves.Remove, ("develop", "settle")),
    "produce": (moves.Produce, ("produce",)),
    "trade": (moves.Trade, ("ship",)),
    "consume": (moves.Consume, ("ship",)),
    "recall": (moves.Recall, ("manage",)),
    "recruit": (moves.Recruit, ("manage",)),
}
"""Each verb's kind of move, and the steps in which an order for it is awaited."""
VERBS: Final = tuple(_MOVES)


class Condition(Struct, frozen=True, omit_defaults=True):
    """That these phases are active and those are not. With `either`, one of them is enough."""

    active: tuple[Phase, ...] = ()
    idle: tuple[Phase, ...] = ()
    either: bool = False

    def holds(self, active: Collection[Phase]) -> bool:
        met = [phase in active for phase in self.active]
        met += [phase not in active for phase in self.idle]
        return any(met) if self.either else all(met)

    def negated(self) -> "Condition":
        several = len(self.active + self.idle) > 1
        return Condition(self.idle, self.active, several and not self.either)


class Order(Struct, frozen=True, omit_defaults=True):
    """An empty field stands for whatever fits. Kept orders are stored in this form."""

    verb: Verb
    seat: int = 0
    round: int = 0
    lines: tuple[int, ...] = ()
    """Where it stands in the post being entered. A kept order has none."""
    text: str = ""
    """The words that it was read from."""
    dice: Dice = ()
    """The dice that act, or the Dictators of a layout."""
    count: int | None = None
    """How many are recruited, or are yet to stock, where no colors were named."""
    keep: Dice = ()
    good: Color | None = None
    either: Color | None = None
    """A shipment's only color, which may be the shipper's, the good's or the world's."""
    tiles: tuple[tuple[str, ...], ...] = ()
    """For each tile named, the squares that the name could mean."""
    zone: str | None = None
    phase: Phase | None = None
    """A layout's selected phase, or the phase that a build is meant for."""
    top: bool = False
    bank: bool = False
    numbers: tuple[int, ...] = ()
    face: Face | None = None
    roll: Roll = ()
    layout: tuple[Dice, ...] = ()
    doubtful: bool = False
    """Only in saves before format 3, where it marks an order that has been played."""
    when: tuple[Condition, ...] = ()
    """It counts only if all of these hold in its round."""
    every: Literal["all", "rest"] | None = None
    """It is for every die or good that fits, or for those that other orders leave."""
    oldest: bool = False
    """It places the tile that was drawn first."""
    credits: int | None = None
    """What the player says that it pays, or costs."""
    vp: int | None = None

    def __post_init__(self) -> None:
        if not all(named and all(tile in SQUARES for tile in named) for named in self.tiles):
            raise ValueError("unknown tile")
        if self.zone is not None and self.zone not in DICE_ZONES:
            raise ValueError("unknown zone")
        complete = {
            "deal": len(self.numbers) + len(self.tiles) == 4 and len(self.tiles) < 2,
            "assign": self.phase is not None and len(self.layout) == len(PHASES),
            "extra": self.face is not None,
            "draw": len(self.numbers) == 1,
        }
        if not complete.get(self.verb, True):
            raise ValueError(f"incomplete {self.verb}")

    @property
    def task(self) -> Task | None:
        """What a seat is being asked when this order answers it."""
        return TASK_OF.get(_MOVES[self.verb][0])

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self.phase,) if self.verb == "build" and self.phase else _MOVES[self.verb][1]

    @property
    def opens_round(self) -> bool:
        return self.verb in ("roll", "assign")

    def holds(self, active: Collection[Phase]) -> bool:
        return all(condition.holds(active) for condition in self.when)


class Cancellation(NamedTuple):
    """`cancel ship`, or an empty order such as `Recall: -`. It drops the kept orders like it."""

    seat: int
    like: tuple[Order, ...]
    lines: tuple[int, ...]
    text: str

    def covers(self, order: Order) -> bool:
        return order.seat == self.seat and any(
            order.verb == other.verb and set(order.steps) & set(other.steps) for other in self.like
        )
