"""Colors, phases and handfuls of dice as people type them, in any of our languages."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, TypeVar

from rftg_core.dice import COLORS, Color, Dice, handful
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.text.safe import shown

MOST_DICE: Final = 200
_SHORTEST_PREFIX: Final = 3
_SHORTEST_STEM: Final = 3
_STEMMERS: Final = {"en": "english", "ru": "russian"}
_LATIN = "aceopxykmhtb"
_CYRILLIC = "асеорхукмнтв"
_OWN_LETTERS: Final = {
    "en": str.maketrans(_CYRILLIC, _LATIN),
    "ru": str.maketrans(_LATIN, _CYRILLIC),
}
_Id = TypeVar("_Id", bound=str)


@lru_cache(maxsize=1 << 10)
def folded(text: str) -> str:
    """The text without the differences that nobody types."""
    return re.sub(r"['’`]", "", text.casefold()).replace("ё", "е").replace("grey", "gray")


def in_script(word: str, language: str) -> str:
    """A folded word with look-alike letters replaced by the language's own."""
    return word.translate(_OWN_LETTERS[language])


@lru_cache(maxsize=1 << 13)
def stem(word: str, language: str = "ru") -> str:
    """A folded word without its ending in that language."""
    # Stemming is slow, and finds no ending in the other alphabet.
    if len(word) <= _SHORTEST_STEM or word[-1].isascii() != (language == "en"):
        return word
    # Loading the stemmers would slow the start of every command.
    import snowballstemmer

    stemmed: str = snowballstemmer.stemmer(_STEMMERS[language]).stemWord(word)
    return stemmed if len(stemmed) >= _SHORTEST_STEM else word[:_SHORTEST_STEM]


def named(word: str, ids: Iterable[_Id], section: str) -> _Id | None:
    """The only one of `ids` whose name in `names.SECTION`, in any language, begins so."""
    wanted = stem(folded(word.strip()))
    found = [
        one
        for one in ids
        if any(
            folded(words(language)(f"names.{section}.{one}")).startswith(wanted)
            for language in LANGUAGES
        )
    ]
    return found[0] if len(found) == 1 and len(wanted) >= _SHORTEST_PREFIX else None


def _color(t: Translator, word: str) -> Color:
    for color in COLORS:
        if any(folded(words(each)(f"names.letter.{color}")) == word for each in LANGUAGES):
            return color
    if found := named(word, COLORS, "color"):
        return found
    colors = ", ".join(t(f"names.color.{color}") for color in COLORS)
    raise Problem("odds.unknown_color", word=shown(word), colors=colors)


def read_dice(t: Translator, text: str, most: int = MOST_DICE) -> Dice:
    """Such as `white white red`, `2 white, 1 red` or `2Б 1К`."""
    dice: list[Color] = []
    for count, word in re.findall(r"(?:([0-9]{1,9})\s*)?([^\s,;+0-9]+|[0-9]+)", folded(text)):
        color = _color(t, count + word if word.isdigit() else word)
        if len(dice) + int(count or 1) > most:
            raise Problem("odds.too_many", limit=most)
        dice += [color] * int(count or 1)
    if not dice:
        raise Problem("odds.no_dice")
    return handful(dice)
