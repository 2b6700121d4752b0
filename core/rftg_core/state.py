"""The game as plain data. A player's fields are all immutable, so a copy is shallow."""

from collections.abc import Callable
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from rftg_core.dice import PHASES, Color, Dice, Phase, Roll, handful
from rftg_core.moves import Assign
from rftg_core.powers import Powers, Side
from rftg_core.tiles import TILES

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 5
MAX_CREDITS: Final = 10
VP_PER_PLAYER: Final = 12
SQUARES_TO_END: Final = 12
HIDDEN: Final = "?"
"""In a view or an event, the id of a tile that the seat may not see. In a hand it is 0."""
DICE_ZONES: Final = ("pool", "population", "developers", "settlers", *PHASES)
"""Where a die can be, other than on a world. Each is a field of `Player`."""
FULL_BAG: Final = sum(1 << number for number in TILES)

Step: TypeAlias = Phase | Literal["setup", "assign", "extra", "manage", "over"]
ChanceTask: TypeAlias = Literal["deal", "roll", "draw"]
Task: TypeAlias = (
    ChanceTask
    | Literal["start", "assign", "explore", "place", "build", "remove", "produce", "ship", "manage"]
)
CHANCE_TASKS: Final = frozenset({"deal", "roll", "draw"})


class Breakdown(Struct, frozen=True):
    """A score by source."""

    vp: int
    developments: int
    worlds: int
    bonuses: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return self.vp + self.developments + self.worlds + sum(vp for _, vp in self.bonuses)


class Departure(Struct, frozen=True):
    """How things stood when a player resigned."""

    order: int
    """Higher for a later resignation."""
    round: int
    forfeited: bool
    score: Breakdown


class Player(Struct, gc=False):
    seat: int
    name: str
    task: Task | None = None
    """What the game is waiting for from this player."""
    credits: int = 1
    vp: int = 0
    pool: Dice = ()
    population: Dice = ()
    developments: tuple[str, ...] = ()
    """The stack, top first."""
    worlds: tuple[str, ...] = ()
    developers: Dice = ()
    settlers: Dice = ()
    influence: tuple[str, ...] = ()
    goods: tuple[tuple[str, Color], ...] = ()
    """Pairs of a world and a good on it, sorted."""
    powers: Powers = Powers()
    rolled: Roll = ()
    """This round's roll. The dice count as in `pool` until the reveal."""
    layout: Assign | None = None
    explore: Dice = ()
    """With the next four, the dice under a phase that are not yet used."""
    develop: Dice = ()
    settle: Dice = ()
    produce: Dice = ()
    ship: Dice = ()
    extras: Dice = ()
    """The current phase's unused extra workers."""
    hand: tuple[int, ...] = ()
    """The numbers of the tiles drawn and not yet placed."""
    to_draw: int = 0
    drawn: int = 0
    """Tiles drawn this round."""
    scouted_with: Dice = ()
    resigned: Departure | None = None

    def pool_dice(self) -> Dice:
        """The active pool: the dice that wait in it, and those at work under the phases."""
        return handful(color for zone in ("pool", *PHASES) for color in self.dice_in(zone))

    def dice_in(self, zone: str) -> Dice:
        """The dice in one of `DICE_ZONES`, or the goods on a world."""
        if zone in DICE_ZONES:
            dice: Dice = getattr(self, zone)
            return dice
        return handful([color for world, color in self.goods if world == zone])

    def all_dice(self) -> Dice:
        dice = [color for zone in DICE_ZONES for color in getattr(self, zone)]
        return handful(dice + [color for _, color in self.goods])

    def stack(self, side: Side) -> tuple[str, ...]:
        return self.developments if side == "development" else self.worlds

    def waiting(self, side: Side) -> Dice:
        return self.developers if side == "development" else self.settlers


copy_player: Final[Callable[[Player], Player]] = Player.__copy__  # type: ignore[attr-defined]


class Board(Struct, gc=False):
    """What a `State` and a `View` have in common. Questions about the rules take either."""

    players: list[Player]
    round: int = 1
    step: Step = "setup"
    active: tuple[Phase, ...] = ()
    in_bag: int = len(TILES)
    """How many tiles are in the bag."""
    abandoned: tuple[int, ...] = ()
    drawing: int | None = None
    """The seat whose draw is due before any other move."""
    explore_closed: bool = False
    """Everyone has finished Explore, and only extra tiles are left to place."""
    winners: tuple[int, ...] = ()

    @property
    def vp_pool(self) -> int:
        left = 0
        for player in self.players:
            left += VP_PER_PLAYER - player.vp
        return left if left > 0 else 0

    @property
    def awaiting(self) -> list[int]:
        """The seats that can move now, be it a decision or a roll."""
        if self.drawing is not None:
            return [self.drawing]
        waited = []
        for player in self.players:
            if player.task:
                waited.append(player.seat)
        if self.step == "setup":
            return [seat for seat in waited if self.players[seat].task == "deal"][:1] or waited
        return waited

    @property
    def deciding(self) -> list[int]:
        """The awaited seats that have a decision to make, rather than a roll."""
        return [seat for seat in self.awaiting if self.players[seat].task not in CHANCE_TASKS]


class State(Board, gc=False):
    """The whole game, secrets included."""

    bag: int = FULL_BAG
    """Bit n is set when tile n is in the bag."""

    def copy(self) -> "State":
        twin: State = self.__copy__()  # type: ignore[attr-defined]
        twin.players = list(map(copy_player, self.players))
        return twin
