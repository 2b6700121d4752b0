"""An order: a move as a player put it, which may leave out whatever has no alternative."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from rftg_core.dice import PHASES, Color, Dice, Face, Phase, Roll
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
_WHEN: Final[dict[Verb, tuple[Task | None, tuple[Step, ...]]]] = {
    "deal": ("deal", ("setup",)),
    "start": ("start", ("setup",)),
    "roll": ("roll", ("assign",)),
    "assign": ("assign", ("assign",)),
    "extra": (None, ("extra",)),
    "stock": ("explore", ("explore",)),
    "scout": ("explore", ("explore",)),
    "draw": ("draw", ("explore",)),
    "place": ("place", ("explore",)),
    "lift": ("explore", ("explore",)),
    "done": ("explore", ("explore",)),
    "build": ("build", ("develop", "settle")),
    "remove": ("remove", ("develop", "settle")),
    "produce": ("produce", ("produce",)),
    "trade": ("ship", ("ship",)),
    "consume": ("ship", ("ship",)),
    "recall": ("manage", ("manage",)),
    "recruit": ("manage", ("manage",)),
}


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
    """It was taken for a move already played unasked, but may be meant for a later one."""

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
        return _WHEN[self.verb][0]

    @property
    def steps(self) -> tuple[Step, ...]:
        return (self.phase,) if self.verb == "build" and self.phase else _WHEN[self.verb][1]

    @property
    def opens_round(self) -> bool:
        return self.verb in ("roll", "assign")
