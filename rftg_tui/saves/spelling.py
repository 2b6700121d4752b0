"""Tiles and moves as people write them, beyond what the notation itself forgives."""

import re
from functools import cache

from rftg_core.errors import UnreadableMove
from rftg_core.moves import Move
from rftg_core.notation import MAX_MOVE_LENGTH, find_square, parse_move
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.names import tile_name


def _folded(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold().replace("ё", "е")))


@cache
def _translated_names() -> dict[str, str]:
    return {
        _folded(tile_name(words(language), tile)): tile
        for language in LANGUAGES[1:]
        for tile in SQUARES
    }


@cache
def _any_translated_name() -> re.Pattern[str]:
    longest_first = sorted(_translated_names(), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(longest_first)})\b")


def find_tile(text: str) -> str | None:
    """The id of the tile with this id, or this name in any language."""
    if len(text) > MAX_MOVE_LENGTH:
        return None
    tile = find_square(text)
    return tile if tile or text.isascii() else _translated_names().get(_folded(text))


def read_move(text: str) -> Move:
    try:
        return parse_move(text)
    except UnreadableMove:
        if text.isascii() or len(text) > MAX_MOVE_LENGTH:
            raise
    names = _translated_names()
    return parse_move(_any_translated_name().sub(lambda found: names[found[0]], _folded(text)))
