"""Who can play a seat, and what they are called."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from rftg_core.bots import Level, plain_level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.safe import MAX_NAME, printable

PlayerKind: TypeAlias = Literal["human"] | Level
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
ONE_A_SEAT: Final = Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
MAX_SEED: Final = 64


def without_style(kind: PlayerKind) -> PlayerKind:
    return kind if kind == "human" else plain_level(kind)


def own_name(t: Translator, settings: Settings) -> str:
    return settings.name or t("menu.default_name")


def seat_names(t: Translator, given: Sequence[str]) -> list[str]:
    """The names given, and a star's name for each that is blank."""
    names = [printable(name).strip() for name in given]
    taken = {name.casefold() for name in names}
    stars = (star for star in t("seating.stars").split() if star.casefold() not in taken)
    return [name or next(stars) for name in names]
