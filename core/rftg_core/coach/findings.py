"""What the coach finds, as plain data. The words for it are not the core's business."""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from msgspec import Struct

from rftg_core.dice import Color, Phase
from rftg_core.moves import Move
from rftg_core.state import Step, Task
from rftg_core.view import View

DIGITS: Final = 4
"""Chances are rounded to this many places, so that every machine gives the same."""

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
    """For `near`, the dice still needed. For a tile's virtue, 1 if one of the moves abandons it."""

    @property
    def rests_on_abandoning(self) -> bool:
        return self.kind in ("abandon", "near") or bool(self.count)


class FollowUp(Struct, frozen=True, omit_defaults=True):
    """What the coach expects the seat to do in the rest of the round, after a move."""

    draws: int = 0
    abandon: tuple[str, ...] = ()
    ships: Literal["trade", "consume"] | None = None


class Grounds(Struct, frozen=True, omit_defaults=True):
    """The weightiest facts come first."""

    gains: tuple[Fact, ...] = ()
    costs: tuple[Fact, ...] = ()
    premise: Fact | None = None
    """The chance of a phase on which the choice between two layouts turns."""
    power: str = ""
    """The seat's tile whose power makes the difference."""
    follow_ups: tuple[FollowUp, FollowUp] = (FollowUp(), FollowUp())
    """After the move and after the other, where the facts rest on them."""
    digging_for: tuple[str, ...] = ()
    """The best of the unseen tiles, for a move that abandons some."""
    ends_sooner: float = 0.0
    """How much likelier the game is to end with this round."""


class Reason(NamedTuple):
    """How a move differs from `other`, if there is one."""

    move: Move
    other: Move | None = None
    points: float = 0.0
    """How much better the move is. It is negative for a worse one."""
    grounds: Grounds = Grounds()


class Advice(NamedTuple):
    moves: tuple[Move, ...]
    """One, but for recalls and the recruit that follows them."""
    chance: float
    """Of winning, if everyone plays well from here on. Only what is certain has 0 or 1."""
    error: float
    """The standard error of `chance`, from the search's guesses."""
    lead: float
    """The expected final lead over the best rival, in points."""
    reason: Reason

    @property
    def move(self) -> Move:
        return self.moves[0]


Mark: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
MARKS: Final[tuple[Mark, ...]] = get_args(Mark)


class Grade(NamedTuple):
    played: Advice
    best: Advice
    loss: float
    """In points."""
    chance_lost: float
    """This and `loss` are 0 unless they are beyond the search's error."""
    mark: Mark

    @property
    def reason(self) -> Reason:
        return self.best.reason

    @property
    def gravity(self) -> tuple[int, float, float]:
        """Greater for a worse move."""
        return MARKS.index(self.mark), self.chance_lost, self.loss

    @property
    def sound(self) -> bool:
        return self.mark in ("best", "good")


class Hint(NamedTuple):
    best: list[Advice]
    own: Grade | None


class Decision(NamedTuple):
    """An answer that was not forced."""

    count: int  # type: ignore[assignment]
    """How many moves precede it."""
    round: int
    step: Step
    grade: Grade
    suggested: bool
    """It is the move that the table suggests."""


LuckSource: TypeAlias = Literal["deal", "rolls", "rival_rolls", "spare_die", "draws"]
LUCK_SOURCES: Final[tuple[LuckSource, ...]] = get_args(LuckSource)


Cause: TypeAlias = LuckSource | Literal["error", "resignation"]


class Swing(Struct, frozen=True):
    """Something that gave the reviewed seat chance of winning, or took some if negative."""

    round: int
    count: int
    """How many moves precede it."""
    cause: Cause
    chance: float
    seat: int | None = None
    """Whose error or resignation it was."""
    task: Task | None = None
    """At which an error was made."""


class RoundChances(Struct, frozen=True):
    round: int
    count: int
    """How many moves precede the round."""
    chances: list[float]


class PastRound(NamedTuple):
    """What anyone saw as a round began, and the phase that each seat went on to select."""

    view: View
    selected: tuple[Phase, ...]
