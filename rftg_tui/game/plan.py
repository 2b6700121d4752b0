"""Standing answers: what one player wants done with the rest of a round.

A plan is plain data, and as secret as its seat's roll. `plan_moves` plays by it, and
`plan_suggestion` writes a sensible one.
"""

from collections.abc import Collection
from typing import Annotated, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

from rftg_core.dice import Color, Phase
from rftg_core.state import DICE_ZONES
from rftg_core.tiles import SQUARES
from rftg_tui.orders.order import Condition

_Count: TypeAlias = Annotated[int, Meta(ge=0)]
SideRule: TypeAlias = Literal["shorter", "cheaper", "development", "world"]


def _check_tiles(*tiles: str | None) -> None:
    if any(tile is not None and tile not in SQUARES for tile in tiles):
        raise ValueError("unknown tile")


class Pick(Struct, frozen=True, omit_defaults=True):
    """Some of the player's dice. An empty field stands for any."""

    color: Color | None = None
    place: str | None = None
    """One of `DICE_ZONES`, or a world's id."""
    count: _Count | None = None

    def __post_init__(self) -> None:
        if self.place not in DICE_ZONES:
            _check_tiles(self.place)

    def fits(self, color: Color, place: str | None = None) -> bool:
        return self.color in (None, color) and self.place in (None, place)


class Shipment(Struct, frozen=True, omit_defaults=True):
    """What to do with some of the player's goods. An empty field stands for any."""

    how: Literal["trade", "bank", "consume"]
    world: str | None = None
    good: Color | None = None
    shipper: Color | None = None

    def __post_init__(self) -> None:
        _check_tiles(self.world)


class _Answer(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    when: Condition | None = None
    """It counts only if the round's active phases are these."""
    ask: bool = False
    """The player wants to be asked."""


class Scouts(_Answer, frozen=True):
    """So many explorers scout in this round, if there are as many. The others stock."""

    count: _Count = 0


class Abandon(_Answer, frozen=True):
    """The next scout abandons these tiles."""

    tiles: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_tiles(*self.tiles)


class Sides(_Answer, frozen=True):
    """The side of a drawn tile: that of the shorter stack, the cheaper one, or the one named."""

    rule: SideRule = "shorter"
    up_to: _Count | None = None
    """If the side named costs more than this, the other one is taken."""


class OnTop(_Answer, frozen=True):
    """Whether a drawn tile goes on top of its stack, where a power allows it."""

    wanted: bool = False


class Rearrange(_Answer, frozen=True):
    """Once the explorers are used, these tiles head their stacks, in this order."""

    tiles: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_tiles(*self.tiles)
        if len({SQUARES[tile].number for tile in self.tiles}) < len(self.tiles):
            raise ValueError("a tile is named twice")


class Builders(_Answer, frozen=True):
    """The dice to finish a tile with, and to keep where a power allows it, in order of choice."""

    dice: tuple[Pick, ...] = ()


class Removal(_Answer, frozen=True):
    """The die to give up when a tile takes one, in order of choice."""

    dice: tuple[Pick, ...] = ()


class Production(_Answer, frozen=True):
    """The worlds to fill, and with which dice, in order of choice."""

    dice: tuple[Pick, ...] = ()


class Shipping(_Answer, frozen=True):
    """The goods to ship, and how, in order of choice."""

    goods: tuple[Shipment, ...] = ()


class Recruits(_Answer, frozen=True):
    """The dice to recruit, in order of choice."""

    dice: tuple[Pick, ...] = ()


class Recalls(_Answer, frozen=True):
    """Exactly these dice are recalled. A pick with no count takes all that fit it."""

    dice: tuple[Pick, ...] = ()
    if_forced: bool = False
    """One die is recalled if the pool would otherwise stay empty."""


Answer: TypeAlias = (
    Scouts
    | Abandon
    | Sides
    | OnTop
    | Rearrange
    | Builders
    | Removal
    | Production
    | Shipping
    | Recruits
    | Recalls
)
Topic: TypeAlias = type[Answer]
AnswerT = TypeVar("AnswerT", bound=Answer)
TOPICS_OF: dict[str | None, tuple[Topic, ...]] = {
    "explore": (Scouts, Abandon, Rearrange),
    "place": (Sides, OnTop),
    "build": (Builders,),
    "remove": (Removal,),
    "produce": (Production,),
    "ship": (Shipping,),
    "manage": (Recruits, Recalls),
}
"""The standing answers to each question."""


class Plan(Struct, frozen=True, omit_defaults=True):
    seat: _Count
    round: _Count
    answers: tuple[Answer, ...] = ()
    """On each topic, the first whose condition holds counts. With none, the player is asked."""
    tile_rolls: tuple[int, ...] = ()
    """Where dice are rolled by hand: a roll for each tile that the seat draws in this round."""

    def on(self, topic: type[AnswerT]) -> list[AnswerT]:
        return [answer for answer in self.answers if isinstance(answer, topic)]

    def answer(self, topic: type[AnswerT], active: Collection[Phase]) -> AnswerT | None:
        """The answer that counts with these phases active. None is for asking the player."""
        for answer in self.on(topic):
            if answer.when is None or answer.when.holds(active):
                return None if answer.ask else answer
        return None
