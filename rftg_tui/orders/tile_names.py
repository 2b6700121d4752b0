"""Finding tiles by name: in either language, in any grammatical case, or by a beginning."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from rftg_core.tiles import SQUARES
from rftg_tui.orders.vocabulary import in_script, look_up
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.lookup import folded, stem
from rftg_tui.text.names import tile_name

LONGEST_NAME = 7
_SHORTEST_BEGINNING = 3


@cache
def _names() -> list[tuple[str, str, tuple[str, ...]]]:
    """Each spelling of each square: its id, its language and its words."""
    names = []
    for tile in SQUARES:
        spellings = [(language, tile_name(words(language), tile)) for language in LANGUAGES]
        for language, name in (*spellings, ("en", tile), ("en", tile.removeprefix("the-"))):
            names.append((tile, language, tuple(re.findall(r"[^\W_]+", folded(name)))))
    return list(dict.fromkeys(names))


@lru_cache(maxsize=1 << 12)
def _likeness(typed: str, word: str, language: str) -> int:
    """3 for the word itself, 2 for another form of it, 1 for a beginning, or else 0."""
    spelled = in_script(typed, language)
    if spelled == word:
        return 3
    if stem(spelled) == stem(word) or stem(spelled) == word or spelled == stem(word):
        return 2
    # In `gem w`, the letter is a white die rather than the beginning of `world`.
    return int(word.startswith(stem(spelled)) and not look_up(typed))


@lru_cache(maxsize=1 << 10)
def _starting_with(typed: str) -> list[tuple[str, str, tuple[str, ...]]]:
    stems = {language: stem(in_script(typed, language)) for language in LANGUAGES}
    return [name for name in _names() if name[2][0].startswith(stems[name[1]])]


def find_tiles(typed: Sequence[str]) -> tuple[int, tuple[str, ...]]:
    """How many of these words name a tile, and the squares that they could mean.

    A whole name, however inflected, is never taken for the beginning of a longer one.
    """
    best: tuple[int, int] = (0, 0)
    found: list[str] = []
    for tile, language, name in _starting_with(typed[0]):
        likeness = []
        for own, word in zip(typed, name, strict=False):
            if not (like := _likeness(own, word, language)):
                break
            likeness.append(like)
        likeness = likeness or [1]
        rank = (len(likeness), min(likeness) if len(likeness) == len(name) else 1)
        if rank > best:
            best, found = rank, []
        if rank == best:
            found.append(tile)
    if len("".join(typed[: best[0]])) < _SHORTEST_BEGINNING:
        return 0, ()
    return best[0], tuple(dict.fromkeys(found))
