"""How strong bots fare with each faction and each side of a tile, from `training/results.py`."""

import pkgutil
from functools import cache

import msgspec
from msgspec import Struct


class SideResult(Struct, array_like=True):
    kept: float
    """The share of the tile's draws in which this side was taken."""
    won: float | None
    """The share of those games that were won; None if they are too few to tell."""


class BotResults(Struct):
    """In games of two."""

    games: int
    factions: dict[int, float]
    sides: dict[str, SideResult]


@cache
def bot_results() -> BotResults:
    data = pkgutil.get_data("rftg_tui.game", "bot_results.json") or b""
    return msgspec.json.decode(data, type=BotResults)
