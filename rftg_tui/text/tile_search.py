"""Finding squares by number, name or effect in any language, and by cost, color and phase."""

import re
from collections.abc import Callable
from functools import cache
from typing import Final, Literal, NamedTuple

from rftg_core import powers
from rftg_core.dice import PHASES
from rftg_core.state import HIDDEN
from rftg_core.tiles import FACTIONS, HOME_WORLDS, SQUARES, TILES, Square
from rftg_core.view import View
from rftg_tui.text.catalogue import LANGUAGES, Translator, words
from rftg_tui.text.lookup import folded, stem
from rftg_tui.text.names import player_names
from rftg_tui.text.tiles import tile_line

POWER_STEPS: Final = ("assign", *PHASES)
"""When a power can act: Reassign powers do before the phases."""


class Piece(NamedTuple):
    """A tile with its two sides, a faction with its two halves, or a home world."""

    group: Literal["tiles", "factions", "home_worlds"]
    number: int
    squares: tuple[Square, ...]


PIECES: Final = (
    *(Piece("tiles", number, sides) for number, sides in TILES.items()),
    *(Piece("factions", number, halves) for number, halves in FACTIONS.items()),
    *(Piece("home_worlds", number, (world,)) for number, world in enumerate(HOME_WORLDS, 1)),
)
PIECE_OF: Final = {square.id: piece for piece in PIECES for square in piece.squares}


def _step_of(power: powers.Power) -> str:
    match power:
        case powers.PhaseIncome() | powers.ExtraWorkers():
            return power.phase
        case powers.Discount() | powers.BuildIncome() | powers.KeepBuilders() | powers.KeepColor():
            return "develop" if power.side == "development" else "settle"
        case powers.ExtraTile() | powers.Rearrange() | powers.ScoutOnTop() | powers.StockBonus():
            return "explore"
        case powers.ExtraGood():
            return "produce"
        case powers.TradeBonus() | powers.ConsumeBonus() | powers.Bank():
            return "ship"
    return "assign"


def power_steps(square: Square) -> list[str]:
    """Those of `POWER_STEPS` in which the square's powers act."""
    return [step for step in POWER_STEPS if step in map(_step_of, square.powers)]


def _terms(text: str) -> list[str]:
    """The words of a tile's text, in which `$` is part of an amount."""
    return re.findall(r"\$?[^\W_]+|\$", folded(text))


@cache
def _searched(tile: str) -> str:
    group = PIECE_OF[tile].group
    texts = (
        f"{tile_line(t, tile)} {t(f'tile_list.keywords.{group}')}" for t in map(words, LANGUAGES)
    )
    return f" {' '.join(_terms(' '.join(texts)))} {' '.join(_terms(tile))} "


def _matching(query: str) -> list[Square]:
    """The strictest reading of the query that finds anything."""
    if number := re.fullmatch(r"[#№]?\s*([0-9]{1,9})", query.strip()):
        return list(TILES.get(int(number[1]), ()))
    terms = _terms(query)
    if query.strip() and not terms:
        return []
    stems = set(map(stem, terms))
    phrase = f" {' '.join(terms)}"
    readings: tuple[Callable[[str], bool], ...] = (
        lambda text: len(terms) > 1 and phrase in text,
        lambda text: all(f" {term}" in text for term in stems),
        lambda text: all(term in text for term in stems),
    )
    for reading in readings:
        if found := [square for square in SQUARES.values() if reading(_searched(square.id))]:
            return found
    return []


def find_tiles(
    query: str = "", cost: int | None = None, color: str | None = None, phase: str | None = None
) -> list[Square]:
    """The squares that meet every condition, in the order of `PIECES`."""
    return [
        square
        for square in (_matching(query) if query else SQUARES.values())
        if cost in (None, square.cost)
        and color in (None, square.color)
        and phase in (None, *power_steps(square))
    ]


def out_of_bag(t: Translator, view: View) -> dict[str, str]:
    """Where each square is, with its other side, if the view shows that it is not in the bag."""
    places = {TILES[number][0].id: t("tile_list.where.abandoned") for number in view.abandoned}
    for player, name in zip(view.players, player_names(view), strict=True):
        held = {
            "influence": player.influence,
            "construction": player.developments + player.worlds,
            "hand": [TILES[number][0].id for number in player.hand if number],
        }
        for zone, tiles in held.items():
            where = t(f"tile_list.where.{zone}", name=name)
            places |= {tile: where for tile in tiles if tile != HIDDEN}
    return {square.id: where for tile, where in places.items() for square in PIECE_OF[tile].squares}
