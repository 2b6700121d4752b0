"""What each word of an order means. The words are data: `words/` has a file a language."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rftg_core.dice import Color, Face, Phase
from rftg_tui.orders.order import Verb
from rftg_tui.text.catalogue import LANGUAGES
from rftg_tui.text.lookup import in_script, stem


class Word(NamedTuple):
    """A word or a phrase. A letter can be both a color and a face: its place tells which."""

    color: Color | None = None
    face: Face | None = None
    verb: Verb | None = None
    phase: Phase | None = None
    """The phase that it names in full, or that a verb builds in."""
    zone: str | None = None
    number: int | None = None
    mark: str | None = None
    tiles: tuple[str, ...] = ()
    """The squares that it could be the name of."""
    link: str | None = None
    """What a word such as `from` does. Once a line is cut, that of the word before this one."""
    language: str | None = None
    raw: str = ""
    gap: str = ""
    """The spaces and punctuation before it. A comma stands for `and`."""
    sides: int | None = None
    """The size of the dice, for a throw such as `3d6` and for the numbers that it gave."""

    @property
    def after_comma(self) -> bool:
        return "," in self.gap or "|" in self.gap

    @property
    def after_dash(self) -> bool:
        return "-" in self.gap

    @property
    def as_phase(self) -> Phase | None:
        """The phase that it is the name or the letter of."""
        return None if self.face == "wild" else self.face

    def has_ending(self, form: str) -> bool:
        """Whether it ends as one of its language's `[endings]` does."""
        endings = _dictionary(self.language).endings[form] if self.language else ()
        return len(self.raw) > 1 and self.raw.lower().endswith(endings)


class _Dictionary(NamedTuple):
    letters: str
    endings: dict[str, tuple[str, ...]]
    spellings: dict[str, Word]
    stems: dict[str, Word]


def _listed(tables: dict[str, dict[str, str]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each word as it is listed, with the fields of its meaning that the listing sets."""
    for table, keys in tables.items():
        for key, words in keys.items():
            fields: dict[str, Any] = {table: int(key) if table == "number" else key}
            if table == "phase":
                fields["face"] = key
            elif table == "builds":
                fields = {"verb": "build", "phase": key}
            yield from ((word, fields) for word in words.split())


@cache
def _dictionary(language: str) -> _Dictionary:
    path = Path(__file__).parent / "words" / f"{language}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    letters = tables.pop("letters")
    endings = {form: tuple(listed.split()) for form, listed in tables.pop("endings").items()}
    spellings: dict[str, Word] = {}
    inflected = set()
    for listed, fields in _listed(tables):
        word = listed.removesuffix("~")
        spellings[word] = spellings.get(word, Word(language=language))._replace(**fields)
        if word != listed:
            inflected.add(word)
    meanings: dict[str, set[Word]] = {}
    for word in inflected:
        # A stemmer may cut more off a word's plain form than off its other forms.
        for key in (word, stem(word, language)):
            meanings.setdefault(key, set()).add(spellings[word])
    stems = {key: found.pop() for key, found in meanings.items() if len(found) == 1}
    return _Dictionary(letters, endings, spellings, stems)


def meaning_in(word: str, language: str) -> Word | None:
    known = _dictionary(language)
    spelled = in_script(word, language)
    if spelled in known.spellings or "_" in spelled:
        return known.spellings.get(spelled)
    return known.stems.get(stem(spelled, language))


@lru_cache(maxsize=1 << 12)
def look_up(word: str) -> Word | None:
    """A folded word's meaning. The language whose script it is typed in is tried first."""

    def foreign_letters(language: str) -> int:
        return sum(letter not in _dictionary(language).letters for letter in word)

    for language in sorted(LANGUAGES, key=foreign_letters):
        if meaning := meaning_in(word, language):
            return meaning
    return None


@cache
def phrase_openers() -> frozenset[str]:
    """The first words of the phrases, which are listed with `_` between their words."""
    listed = (word for language in LANGUAGES for word in _dictionary(language).spellings)
    return frozenset(word.partition("_")[0] for word in listed if "_" in word)
