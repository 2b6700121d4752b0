"""The ways in which the ladder's bots like to win."""

from typing import Final, Literal, TypeAlias, get_args

from rftg_core.chance import derive
from rftg_core.state import Board

Style: TypeAlias = Literal["builder", "settler", "shipper"]
STYLES: Final[tuple[Style, ...]] = get_args(Style)

_SHARES: Final = {
    "space-piracy": (2, 4, 4),
    "alien-archaeology": (3, 3, 4),
    "consumer-markets": (1, 1, 8),
    "improved-reconnaissance": (3, 2, 5),
    "genetics-lab": (1, 2, 7),
    "galactic-religion": (3, 1, 6),
    "biological-adaptation": (5, 2, 3),
    "mining-industry": (2, 1, 7),
    "destroyed-colony": (2, 4, 4),
}
"""By faction: in how many games out of ten it is a builder, a settler and a shipper."""
_WITHOUT_FACTION: Final = (3, 3, 4)


def style_in(board: Board, seat: int, shipping: float) -> Style:
    """Drawn from the factions and home worlds, which are public and stay the same all game.

    `shipping` scales the chance of a shipper.
    """
    deal = [player.influence[:3] for player in board.players]
    faction = deal[seat][0] if deal[seat] else ""
    builder, settler, shipper = _SHARES.get(faction, _WITHOUT_FACTION)
    # Shipping needs company, so in two games of three the whole table draws one lot for it.
    drawer = "table" if derive("style", deal) % 3 else seat
    if derive("ships", drawer, deal) % 100 < 10 * shipper * shipping:
        return "shipper"
    return "builder" if derive("builds", seat, deal) % (builder + settler) < builder else "settler"
