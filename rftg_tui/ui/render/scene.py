"""Everything that the table shows at one moment, and what a click on it can mean."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from rftg_core.dice import Dice, Phase
from rftg_core.forecast import Yield
from rftg_core.state import Player
from rftg_core.view import View
from rftg_tui.text.events import Line
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chips import Chip
from rftg_tui.ui.render.rows import Row


class Die(Struct, frozen=True):
    """The die at an index of a zone, or of a world's goods."""

    zone: str
    index: int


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


@dataclass
class Arrangement:
    """Dice laid out under the phases and `dictate`."""

    columns: dict[str, list[Chip]]
    selected: Phase | None = None
    yields: dict[Phase, Yield] = field(default_factory=dict)


@dataclass
class Scene:
    view: View
    seat: int
    """Whose four zones are shown."""
    log: Callable[[int], Sequence[Line]] = lambda count: ()
    """The last so many lines."""
    ask: Callable[[int], list[Row]] = lambda width: []
    """The rows under the table, for a width."""
    ask_height: int = 3
    tags: Sequence[str] = ()
    """A word on each seat, such as a bot's level."""
    lit: frozenset[str] = frozenset()
    """Among pool, population, construction, influence and log."""
    unfolded: bool = False
    """Whether the stacks need room for every tile."""
    cursor: frozenset[Hashable] = frozenset()
    marks: dict[Hashable, str] = field(default_factory=dict)
    arrangement: Arrangement | None = None
    next_pool: Dice | None = None
    """The pool being put together for the next round."""

    @property
    def player(self) -> Player:
        return self.view.players[self.seat]

    @property
    def names(self) -> list[str]:
        return player_names(self.view)

    def chips(self, zone: str, dice: Dice | None = None) -> list[Chip]:
        chips = []
        for index, color in enumerate(self.player.dice_in(zone) if dice is None else dice):
            die = Die(zone, index)
            chips.append(Chip(color, die, self.marks.get(die, ""), die in self.cursor))
        return chips
