"""Everything that the table shows at one moment, and what a click on it can mean."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from rftg_core.dice import Dice, Phase
from rftg_core.endgame import LastRound
from rftg_core.forecast import Yield
from rftg_core.state import DICE_ZONES, Player
from rftg_core.view import View
from rftg_tui.game.chronicle import RoundSummary
from rftg_tui.game.seats import PlayerKind
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chips import Chip
from rftg_tui.ui.render.rows import Row, Span


class Die(Struct, frozen=True):
    """The die at an index of a zone, or of a world's goods."""

    zone: str
    index: int


def zone_showing(die: Die) -> str:
    if die.zone in ("developers", "settlers"):
        return "construction"
    if die.zone == "population":
        return "population"
    return "pool" if die.zone in ("roll", *DICE_ZONES) else "influence"


class Tile(Struct, frozen=True):
    id: str


class Column(Struct, frozen=True):
    """A phase's column in the pool, or Dictate's."""

    spot: str
    heading: bool = False


class Seat(Struct, frozen=True):
    seat: int


class Button(Struct, frozen=True):
    index: int


class Motion(NamedTuple):
    """What has just happened, and which frame of showing it this is."""

    frame: int = 0
    rolled: bool = False
    revealed: bool = False
    built: frozenset[str] = frozenset()

    @property
    def flashing(self) -> frozenset[str]:
        return frozenset() if self.frame % 2 else self.built


MOTION_FRAMES = 4


@dataclass
class Arrangement:
    """A layout in the making: dice under the phases and `dictate`."""

    columns: dict[str, list[Chip]]
    selected: Phase
    yields: dict[Phase, Yield]
    powers: tuple[tuple[str, bool], ...] = ()
    """Each power that moves dice, and whether it is spent."""
    verdict: Row = field(default_factory=list)


@dataclass
class Scene:
    view: View
    seat: int
    """Whose dice are shown. All the others are rivals."""
    rounds: Sequence[RoundSummary] = ()
    ask: Callable[[int], list[Row]] = lambda width: []
    """The rows of the question, for a width."""
    ask_height: int = 3
    """The fewest rows that the question gets, so that the table stays still."""
    tags: Sequence[str] = ()
    """A word on each seat, such as a bot's level."""
    seats: Sequence[PlayerKind] = ()
    alerts: Sequence[str] = ()
    """What must be seen of the rivals at any size, such as who has resigned."""
    lit: str = ""
    """One of pool, rivals, population, construction, influence, log and hand."""
    asked_beside: str = ""
    """The zone that the question stands next to, if it is not the lit one."""
    hand_in_question: bool = False
    outlook: LastRound | None = None
    """Why this round can be the last, if it can."""
    visited: int | None = None
    """A rival whose other three zones are shown in place of the seat's own."""
    comparing: bool = False
    """Whether the rivals, side by side, are what is being looked at."""
    compact: bool = False
    """Whether the window is too narrow or too low to show every part at once."""
    unfolded: bool = False
    """Whether the stacks need room for every tile."""
    cursor: frozenset[Hashable] = frozenset()
    clickable: frozenset[Hashable] = frozenset()
    """The dice that the question is about. Others take no click."""
    marks: dict[Hashable, str] = field(default_factory=dict)
    arrangement: Arrangement | None = None
    chances: dict[Phase, float] | None = None
    """That each phase happens if the seat does not select it."""
    next_pool: Dice | None = None
    """The pool being put together for the next round."""
    motion: Motion = field(default_factory=Motion)

    @property
    def player(self) -> Player:
        return self.view.players[self.seat]

    @property
    def owner(self) -> Player:
        """Whose construction zone, population and influence zone are shown."""
        return self.view.players[self.seat if self.visited is None else self.visited]

    @cached_property
    def names(self) -> list[str]:
        return player_names(self.view)

    def name(self, seat: int) -> Span:
        return Span(self.names[seat], f"seat-{seat} bold")

    def zone_of(self, hit: Hashable) -> str:
        """The zone that shows a die, or a tile of the owner's."""
        if isinstance(hit, Tile):
            return "influence" if hit.id in self.owner.influence else "construction"
        return zone_showing(hit) if isinstance(hit, Die) else ""

    def chips(self, zone: str, dice: Dice | None = None) -> list[Chip]:
        """The owner's dice in a zone, or these in their place."""
        chips = []
        for index, color in enumerate(self.owner.dice_in(zone) if dice is None else dice):
            die = Die(zone, index)
            chips.append(Chip(color, die, self.marks.get(die, ""), die in self.cursor))
        return chips
