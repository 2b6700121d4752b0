"""What strong bots make of a tile's side, in words."""

from rftg_tui.game.bot_results import bot_results
from rftg_tui.text.catalogue import Translator


def side_line(t: Translator, square: str) -> str:
    """Nothing for a faction or a home world, which nobody chooses."""
    result = bot_results().sides.get(square)
    if result is None:
        return ""
    key = "tile_list.kept" if result.won is None else "tile_list.kept_and_won"
    return t(key, kept=result.kept, won=result.won)
