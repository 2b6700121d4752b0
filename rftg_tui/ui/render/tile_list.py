"""A tile in a list: its name, with its whole text beside or under it."""

from functools import cache, lru_cache

from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.tiles import tile_text
from rftg_tui.ui.render.chips import tile_label
from rftg_tui.ui.render.rows import Row, labeled, width_of, wrap

_NARROWEST_TEXT = 24


@cache
def _label_width(t: Translator) -> int:
    return max(width_of(tile_label(t, tile)) for tile in SQUARES) + 1


@lru_cache(maxsize=1024)
def described_rows(t: Translator, tile: str, width: int, role: str = "") -> list[Row]:
    left = _label_width(t)
    if width - left < _NARROWEST_TEXT:
        text = wrap(tile_text(t, tile), width, role=role)
        return [tile_label(t, tile, width, role or "bold"), *text]
    text = wrap(tile_text(t, tile), width - left, role=role)
    return labeled(tile_label(t, tile, role=role or "bold"), text, left)
