"""Finding squares by name, in any language: exactly for files, and loosely for typed orders."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rftg_core.notation import MAX_MOVE_LENGTH, find_square
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.lookup import folded, in_script, stem
from rftg_tui.text.names import tile_name

LONGEST_NAME = 7
_SHORTEST_BEGINNING = 3
_UNLIKE, _BEGINNING, _INFLECTED, _SAME = range(4)


class _Spelling(NamedTuple):
    tile: str
    language: str
    words: tuple[str, ...]


def words_of(text: str) -> tuple[str, ...]:
    """The words of a name, as they are compared."""
    return tuple(re.findall(r"[^\W_]+", folded(text)))


@cache
def _spellings() -> list[_Spelling]:
    spellings = []
    for tile in SQUARES:
        names = [(language, tile_name(words(language), tile)) for language in LANGUAGES]
        for language, name in (*names, ("en", tile), ("en", tile.removeprefix("the-"))):
            spellings.append(_Spelling(tile, language, words_of(name)))
    return list(dict.fromkeys(spellings))


@cache
def _translated() -> dict[str, str]:
    return {" ".join(name.words): name.tile for name in _spellings() if name.language != "en"}


@cache
def _any_translated() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_translated(), key=len, reverse=True))})\b")


def find_tile(text: str) -> str | None:
    """The id of the square with this id, or this whole name."""
    if len(text) > MAX_MOVE_LENGTH:
        return None
    tile = find_square(text)
    return tile if tile or text.isascii() else _translated().get(" ".join(words_of(text)))


def with_ids(text: str) -> str:
    """The words of a text, with an id in place of each translated name."""
    return _any_translated().sub(lambda found: _translated()[found[0]], " ".join(words_of(text)))


@lru_cache(maxsize=1 << 13)
def _likeness(typed: str, word: str, language: str) -> int:
    spelled = in_script(typed, language)
    if spelled == word:
        return _SAME
    if {spelled, stem(spelled), spelled.removesuffix("s")} & {word, stem(word)}:
        return _INFLECTED
    # A short stem begins too many words: «пока» is not «Покинутый».
    beginning = stem(spelled) if len(stem(spelled)) > _SHORTEST_BEGINNING else spelled
    return _BEGINNING if word.startswith(beginning) else _UNLIKE


@cache
def _by_initial() -> dict[str, list[_Spelling]]:
    index: dict[str, list[_Spelling]] = {}
    for name in _spellings():
        index.setdefault(in_script(name.words[0][0], "en"), []).append(name)
    return index


@lru_cache(maxsize=1 << 10)
def _starting_with(typed: str) -> list[_Spelling]:
    stems = {language: stem(in_script(typed, language)) for language in LANGUAGES}
    names = _by_initial().get(in_script(typed[:1], "en"), ())
    return [name for name in names if name.words[0].startswith(stems[name.language])]


@cache
def _ends_by_stem() -> dict[str, list[_Spelling]]:
    """The ends of names, by the stem of the later word with which each begins."""
    index: dict[str, list[_Spelling]] = {}
    for name in _spellings():
        for at, word in enumerate(name.words[1:], 1):
            index.setdefault(stem(word), []).append(name._replace(words=name.words[at:]))
    return index


def match_name(
    typed: Sequence[str], has_meaning: Callable[[str], object]
) -> tuple[int, tuple[str, ...]]:
    """How many of these folded words name a tile, and the squares that they could mean.

    Any part of a name will do, but a whole name is never taken for a part of a longer one. A word
    that `has_meaning` begins neither a word nor a later part: in `gem w`, the letter is a die.
    """
    best: tuple[int, int] = (0, 0)
    found: list[str] = []
    ends = [] if has_meaning(typed[0]) else _ends_by_stem().get(stem(typed[0]), [])
    for name in (*_starting_with(typed[0]), *ends):
        likeness = []
        for own, word in zip(typed, name.words, strict=False):
            like = _likeness(own, word, name.language)
            if like == _UNLIKE or (like == _BEGINNING and has_meaning(own)):
                break
            likeness.append(like)
        if not likeness:
            continue
        whole = len(likeness) == len(name.words) and name not in ends
        rank = (len(likeness), min(likeness) if whole else _BEGINNING)
        if rank > best:
            best = rank
            found = []
        if rank == best:
            found.append(name.tile)
    if len("".join(typed[: best[0]])) < _SHORTEST_BEGINNING:
        return 0, ()
    return best[0], tuple(dict.fromkeys(found))
