"""The printed pieces: dice faces, tiles, factions and home worlds."""

import pkgutil
from typing import Final, Literal, TypeAlias

from msgspec import Struct, json, structs

from rftg_core.dice import Color, Dice, Face
from rftg_core.powers import Power, ReassignPower, Side, WorldColor

Count: TypeAlias = Literal[
    "developments",
    "development_cost",
    "other_developments",
    "reassign_development_cost",
    "blue_world_cost",
    "brown_worlds",
    "goods",
    "dice_colors",
    "red_dice",
    "vp_triangle",
]


class Gift(Struct, frozen=True):
    remove_die: bool = False
    credits: int = 0
    pool: Dice = ()
    population: Dice = ()
    good: Color | None = None

    @property
    def dice(self) -> Dice:
        return self.pool + self.population + ((self.good,) if self.good else ())


class Bonus(Struct, frozen=True):
    count: Count
    vp: int
    per: int


class Square(Struct, frozen=True):
    """One side of a tile, half of a faction, or a home world."""

    id: str
    name: str
    side: Side
    cost: int
    color: WorldColor | None = None
    gift: Gift | None = None
    powers: tuple[Power, ...] = ()
    bonus: Bonus | None = None
    number: int = 0
    """The tile's number, 1 to 55; 0 for factions and home worlds."""
    reassigns: bool = False
    """Whether this is a Reassign development."""


class _Tile(Struct):
    number: int
    sides: tuple[Square, Square]


class _Faction(Struct):
    number: int
    squares: tuple[Square, Square]


class _Data(Struct):
    dice: dict[Color, tuple[Face, ...]]
    tiles: list[_Tile]
    factions: list[_Faction]
    home_worlds: list[Square]


def _completed(square: Square, number: int = 0) -> Square:
    return structs.replace(
        square,
        number=number,
        powers=tuple(structs.replace(power, tile=square.id) for power in square.powers),
        reassigns=any(isinstance(power, ReassignPower) for power in square.powers),
    )


_data = json.decode(pkgutil.get_data("rftg_core", "tiles.json") or b"", type=_Data)

FACES: Final = _data.dice
"""Each color's faces, in the order 1 to 6."""
TILES: Final = {
    tile.number: (_completed(tile.sides[0], tile.number), _completed(tile.sides[1], tile.number))
    for tile in _data.tiles
}
"""Each tile by number: its development, then its world."""
FACTIONS: Final = {
    faction.number: (_completed(faction.squares[0]), _completed(faction.squares[1]))
    for faction in _data.factions
}
HOME_WORLDS: Final = tuple(_completed(world) for world in _data.home_worlds)
SQUARES: Final = {
    square.id: square
    for group in (*TILES.values(), *FACTIONS.values(), HOME_WORLDS)
    for square in group
}
"""Every square by id."""


def flipped(tile: str) -> str:
    """The id of a tile's other side."""
    development, world = TILES[SQUARES[tile].number]
    return world.id if tile == development.id else development.id
