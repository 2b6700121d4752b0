"""An order: a move as a player put it, which may leave out whatever has no alternative."""

from collections.abc import Collection
from typing import Final, Literal, TypeAlias, get_args

from msgspec import Struct

from rftg_core import moves
from rftg_core.dice import PHASES, Color, Dice, Face, Phase, Roll
from rftg_core.engine import TASK_OF
from rftg_core.state import DICE_ZONES, Step, Task
from rftg_core.tiles import SQUARES, TILES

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

VERBS_OF: Final[dict[Step, tuple[Verb, ...]]] = {
    "setup": ("deal", "start"),
    "assign": ("roll", "assign"),
    "extra": ("extra",),
    "explore": ("stock", "scout", "draw", "place", "lift", "done"),
    "develop": ("build", "remove"),
    "settle": ("build", "remove"),
    "produce": ("produce",),
    "ship": ("trade", "consume"),
    "manage": ("recall", "recruit"),
}
"""The orders that each step awaits."""
STEPS: Final[tuple[Step, ...]] = (*VERBS_OF, "over")
ANY_DEVELOPMENT = tuple(sides[0].id for sides in TILES.values())


def verb_of(kind: type) -> str:
    """The verb for a class of move."""
    return "roll" if kind is moves.RollDice else kind.__name__.lower()


_TASKS = {verb_of(kind): task for kind, task in TASK_OF.items()}
_STEPS = {verb: tuple(s for s in VERBS_OF if verb in VERBS_OF[s]) for verb in get_args(Verb)}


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
        return _TASKS.get(self.verb)

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self.phase,) if self.verb == "build" and self.phase else _STEPS[self.verb]

    @property
    def opens_round(self) -> bool:
        return self.verb in ("roll", "assign")

    @property
    def whole_move(self) -> moves.Move | None:
        """A roll, a layout and the spare die leave nothing out, and have no condition."""
        if self.verb == "roll":
            return moves.RollDice(self.seat, self.roll)
        if self.verb == "assign" and self.phase:
            return moves.Assign(self.seat, self.phase, self.layout, self.dice)
        if self.verb == "extra" and self.face:
            return moves.Extra(moves.TABLE, self.face)
        return None

    def holds(self, active: Collection[Phase]) -> bool:
        return all(condition.holds(active) for condition in self.when)

    def is_like(self, other: "Order") -> bool:
        """Whether it is the same seat's and has the same verb, for a step that they share."""
        return (self.seat, self.verb) == (other.seat, other.verb) and self.shares_a_step(other)

    def shares_a_step(self, other: "Order") -> bool:
        return any(step in other.steps for step in self.steps)
