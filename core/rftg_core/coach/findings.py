"""What the coach finds, as plain data. The words for it are not the core's business."""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Struct

from rftg_core.dice import Color, Phase
from rftg_core.moves import Move
from rftg_core.state import Step

FactKind: TypeAlias = Literal[
    # Chances for this round.
    "happens",  # `phase` happens if the seat does not select it; `tile` is then finished
    "finish",  # the seat finishes `tile`
    "rival_finish",  # `seat` finishes `tile`
    "ends_ahead",  # the game ends, and the seat wins
    "ends_behind",  # the game ends, and the seat loses
    # Amounts when this round is over.
    "dice",  # in the pool
    "credits",  # left after recruiting
    "goods",
    "waiting",  # dice on the stack that has `tile` on top
    # Amounts from now until then.
    "vp",
    "points",
    "tiles",  # drawn; after a layout, `tile` is one that a scout then abandons
    "rival_points",  # for `seat`
    # What the move itself does.
    "income",  # credits that it brings, within the cap
    "cap",  # credits that it loses to the cap
    # Of `tile`, which one move keeps, and `other_tile`, which the other keeps in its place.
    # `count` is 1 if the other move abandons it.
    "distance",  # dice still needed to finish it, those for the tiles above it included
    "worth",  # points if it were finished now
    "gift",  # dice that it brings, the first of `color`
    "power",  # 1 for a development that has one
    "fills_stack",  # 1 if its stack would otherwise be empty
    "abandon",  # dice that an abandoned `tile` was from being finished; `other_tile` was under it
    "near",  # 1 for a `tile` that is kept, and only `count` dice from being finished
    "price",  # credits for a good from it
    # Of dice: `color` with one move, and `other_color` with the other.
    "faces",  # faces that can go under `phase`
    "match",  # 1 if a good matches its world, `tile`
]


class Fact(Struct, frozen=True, omit_defaults=True):
    """Something that is `value` after one move, and `other` after another."""

    kind: FactKind
    value: float
    other: float = 0.0
    exact: bool = False
    """False for a mean or a share over the search's guesses."""
    tile: str = ""
    other_tile: str = ""
    phase: Phase | None = None
    seat: int | None = None
    color: Color | None = None
    other_color: Color | None = None
    count: int = 0


class Reason(NamedTuple):
    """How a move differs from `other`, if there is one. The weightiest facts come first."""

    move: Move
    other: Move | None = None
    points: float = 0.0
    """How much better the move is. It is negative for a worse one."""
    gains: tuple[Fact, ...] = ()
    costs: tuple[Fact, ...] = ()
    premise: Fact | None = None
    """The chance of a phase on which the choice between two layouts turns."""


class Advice(NamedTuple):
    move: Move
    chance: float
    """Of winning, if everyone plays well from here on."""
    lead: float
    """The expected final lead over the best rival, in points."""
    reason: Reason


Mark: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
MARKS: Final[tuple[Mark, ...]] = get_args(Mark)


class Grade(NamedTuple):
    played: Advice
    best: Advice
    loss: float
    """In points."""
    chance_lost: float
    mark: Mark
    settled: bool
    """The game is all but won or lost, so moves are ranked by their lead."""

    @property
    def reason(self) -> Reason:
        return self.best.reason

    @property
    def gravity(self) -> tuple[int, bool, float]:
        """Greater for a worse move. Points lost in a settled game matter less than others."""
        return MARKS.index(self.mark), not self.settled, self.loss

    @property
    def sound(self) -> bool:
        return self.mark in ("best", "good")


class Hint(NamedTuple):
    best: list[Advice]
    own: Grade | None
    settled: bool


class Decision(NamedTuple):
    """A move that was not forced."""

    count: int  # type: ignore[assignment]
    """How many moves precede it."""
    round: int
    step: Step
    grade: Grade
    suggested: bool
    """It is the move that the table suggests."""


LuckSource: TypeAlias = Literal["deal", "rolls", "rival_rolls", "spare_die", "draws"]
LUCK_SOURCES: Final[tuple[LuckSource, ...]] = get_args(LuckSource)


class Luck(Struct, frozen=True):
    round: int
    source: LuckSource
    chance: float
    """The chance of winning that it gave, or took if negative."""


class RoundChances(Struct, frozen=True):
    round: int
    count: int
    """How many moves precede the round."""
    chances: list[float]
