"""An order: a move as a player put it, which may leave out whatever has no alternative."""

from collections.abc import Collection
from typing import Final, Literal, TypeAlias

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
_FAMILIES: Final = {"scout": "stock", "consume": "trade"}

Intent: TypeAlias = Literal["edit", "retract", "also", "withdraw", "cancel", "abandon"]
"""How an order stands to earlier ones.

`edit` follows a word such as `UPD`, and `retract` one such as `oops`. `also` adds to them.
`withdraw` takes back the orders that it describes, and `cancel` all those of its step. `abandon` is
an abandonment that came with no scout.
"""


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
    """It was taken for a move already played unasked, but may be meant for a later one.

    While a post is read, it marks a scout or a withdrawal that the words only imply.
    """
    when: tuple[Condition, ...] = ()
    """It counts only if all of these hold in its round."""
    every: Literal["all", "rest"] | None = None
    """It is for every die or good that fits, or for those that other orders leave."""
    oldest: bool = False
    """It places the tile that was drawn first."""
    credits: int | None = None
    """What the player says that it pays, or costs."""
    vp: int | None = None
    intent: Intent | None = None
    """With `revision`, it matters only while its post is entered."""
    revision: int = 0
    """How many corrections came before it in its post."""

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

    @property
    def stage(self) -> Step:
        """Its step, with Develop and Settle as one, since an order may not say which it is for."""
        return _MOVES[self.verb][1][0]

    @property
    def family(self) -> str:
        """Orders of one family are alternatives, so that one can replace another."""
        return _FAMILIES.get(self.verb, self.verb)

    def is_alternative_to(self, verb: str) -> bool:
        return self.family == _FAMILIES.get(verb, verb)

    @property
    def names_no_tile(self) -> bool:
        """Whether it places a tile by its side alone."""
        return self.verb == "place" and any(len(named) >= len(TILES) for named in self.tiles)

    @property
    def withdraws(self) -> bool:
        return self.intent in ("withdraw", "cancel")

    def holds(self, active: Collection[Phase]) -> bool:
        return not self.when or all(condition.holds(active) for condition in self.when)
