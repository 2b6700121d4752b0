"""Every move, chance included. Seats count from 0 here and from 1 in the notation."""

from typing import Final, TypeAlias

from msgspec import Struct

from rftg_core.dice import PHASES, Color, Dice, Face, Phase, Roll

TABLE: Final = -1
"""The seat of a move that belongs to no player."""


class _Move(Struct, frozen=True, gc=False):
    seat: int


class Deal(_Move, frozen=True):
    faction: int
    home: str
    rolls: tuple[int, int]


class RollDice(_Move, frozen=True):
    dice: Roll


class Extra(_Move, frozen=True):
    """The spare white die of a two-player game. Its seat is `TABLE`."""

    face: Face


class Draw(_Move, frozen=True):
    roll: int


class Start(_Move, frozen=True):
    development: str


class Assign(_Move, frozen=True):
    selected: Phase
    phases: tuple[Dice, ...]
    """The dice under each of the five phases, in order, the activator included."""
    dictators: Dice = ()

    def under(self, phase: Phase) -> Dice:
        return self.phases[PHASES.index(phase)]

    def by_spot(self) -> dict[str, Dice]:
        """The dice under each phase, and last those under `dictate`."""
        return dict(zip((*PHASES, "dictate"), (*self.phases, self.dictators), strict=True))


class Stock(_Move, frozen=True):
    color: Color


class Scout(_Move, frozen=True):
    color: Color
    abandon: tuple[str, ...] = ()


class Place(_Move, frozen=True):
    tile: str
    top: bool = False


class Lift(_Move, frozen=True):
    tile: str


class Done(_Move, frozen=True):
    pass


class Build(_Move, frozen=True):
    dice: Dice
    keep: Dice = ()


class Remove(_Move, frozen=True):
    zone: str
    """One of `state.DICE_ZONES`, or a world's id."""
    color: Color


class Produce(_Move, frozen=True):
    color: Color
    world: str


class Trade(_Move, frozen=True):
    shipper: Color
    world: str
    good: Color
    bank: bool = False


class Consume(_Move, frozen=True):
    shipper: Color
    world: str
    good: Color


class Recall(_Move, frozen=True):
    zone: str
    """`developers`, `settlers`, or a world's id."""
    color: Color


class Recruit(_Move, frozen=True):
    dice: Dice = ()


Chance: TypeAlias = Deal | RollDice | Extra | Draw
Move: TypeAlias = (
    Chance
    | Start
    | Assign
    | Stock
    | Scout
    | Place
    | Lift
    | Done
    | Build
    | Remove
    | Produce
    | Trade
    | Consume
    | Recall
    | Recruit
)
