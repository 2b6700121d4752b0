"""The ways in which the ladder's bots like to win."""

from typing import Final, Literal, TypeAlias, get_args

from rftg_core.chance import derive
from rftg_core.state import Board

Style: TypeAlias = Literal["builder", "settler", "shipper"]
STYLES: Final[tuple[Style, ...]] = get_args(Style)

_SHARES: Final = {
    "space-piracy": (2, 5, 3),
    "alien-archaeology": (3, 4, 3),
    "consumer-markets": (1, 1, 8),
    "improved-reconnaissance": (4, 2, 4),
    "genetics-lab": (1, 2, 7),
    "galactic-religion": (3, 1, 6),
    "biological-adaptation": (6, 2, 2),
    "mining-industry": (2, 1, 7),
    "destroyed-colony": (2, 4, 4),
}
"""By faction: in how many games out of ten it is a builder, a settler and a shipper."""
_WITHOUT_FACTION: Final = (3, 3, 4)


def style_in(board: Board, seat: int) -> Style:
    """Drawn from the factions and home worlds, which are public and stay the same all game."""
    deal = [player.influence[:3] for player in board.players]
    shares = _SHARES.get(deal[seat][0], _WITHOUT_FACTION) if deal[seat] else _WITHOUT_FACTION
    lots = [style for style, share in zip(STYLES, shares, strict=True) for _ in range(share)]
    return lots[derive("style", seat, deal) % len(lots)]
