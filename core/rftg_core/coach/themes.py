"""What a decision turns on, by how a move differs from a better one."""

from typing import Final, Literal, TypeAlias, get_args

from rftg_core import moves
from rftg_core.coach.findings import Grade

Theme: TypeAlias = Literal[
    "riding", "dictate", "selection", "abandon", "scouting", "sides", "shipping", "ending", "dice"
]
THEMES: Final[tuple[Theme, ...]] = get_args(Theme)
_ENDS_OR_NOT: Final = 0.3
"""The least difference in the chance that the game ends with this round."""


def _of_layouts(played: moves.Assign, best: moves.Assign) -> Theme:
    if best.selected != played.selected:
        return "riding" if best.under(played.selected) else "selection"
    return "dictate" if len(best.dictators) != len(played.dictators) else "selection"


def _abandoned(move: moves.Move) -> set[str]:
    return set(move.abandon) if isinstance(move, moves.Scout) else set()


def theme_of(grade: Grade) -> Theme:
    played = grade.played.move
    best = grade.best.move
    if abs(grade.reason.grounds.ends_sooner) >= _ENDS_OR_NOT:
        return "ending"
    match played, best:
        case moves.Assign(), moves.Assign():
            return _of_layouts(played, best)
        case moves.Stock() | moves.Scout(), _:
            return "abandon" if _abandoned(played) != _abandoned(best) else "scouting"
        case moves.Start() | moves.Place() | moves.Lift() | moves.Done(), _:
            return "sides"
        case moves.Trade() | moves.Consume(), _:
            return "shipping"
    return "dice"
