"""The deal of a day as one person sees it, at home or at a club."""

from datetime import date
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from rftg_tui.game.daily import RoundPlayed

DayStatus: TypeAlias = Literal["open", "playing", "finished", "given_up"]


class BoardRow(NamedTuple):
    name: str
    lead: int
    is_own: bool


class DayView(Struct, frozen=True):
    day: date
    status: DayStatus
    streak: int
    lead: int | None = None
    par: int | None = None
    """None until it has been worked out."""
    rounds: list[RoundPlayed] = []
    par_rounds: list[RoundPlayed] = []
    """These two are empty until the person's own game is over."""
    board: list[BoardRow] | None = None
    """A club's results, the best first."""
