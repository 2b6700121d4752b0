"""What each word of an order means. The words are data: `words/` has a file a language."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rftg_core.dice import Color, Face, Phase
from rftg_tui.orders.order import Verb
from rftg_tui.text.catalogue import LANGUAGES
from rftg_tui.text.lookup import in_script, stem


class Meaning(NamedTuple):
    """A letter can be both a color and a face: its place in the line tells which."""

    color: Color | None = None
    face: Face | None = None
    verb: Verb | None = None
    phase: Phase | None = None
    """The phase that the word names in full, or that a verb belongs to."""
    zone: str | None = None
    mark: str | None = None
    number: int | None = None
    hint: str | None = None
    """What the word may be besides, such as `and` for the letter of Explore."""


class _Dictionary(NamedTuple):
    letters: str
    endings: dict[str, tuple[str, ...]]
    spellings: dict[str, Meaning]
    stems: dict[str, Meaning]
    talk: dict[str, str]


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
    letters, endings, talk = tables.pop("letters"), tables.pop("endings"), tables.pop("talk")
    spellings: dict[str, Meaning] = {}
    inflected = set()
    for listed, fields in _listed(tables):
        word = listed.removesuffix("~")
        spellings[word] = spellings.get(word, Meaning())._replace(**fields)
        if word != listed:
            inflected.add(word)
    stems: dict[str, set[Meaning]] = {}
    for word in inflected:
        # A stemmer may cut more off a word's plain form than off its other forms.
        for key in (word, stem(word, language)):
            stems.setdefault(key, set()).add(spellings[word])
    return _Dictionary(
        letters,
        {form: tuple(listed.split()) for form, listed in endings.items()},
        spellings,
        {key: meanings.pop() for key, meanings in stems.items() if len(meanings) == 1},
        talk,
    )


def meaning_in(word: str, language: str) -> Meaning | None:
    known, spelled = _dictionary(language), in_script(word, language)
    if spelled in known.spellings or "_" in spelled:
        return known.spellings.get(spelled)
    return known.stems.get(stem(spelled, language))


@lru_cache(maxsize=1 << 12)
def look_up(word: str) -> tuple[Meaning, str] | None:
    """A folded word's meaning and language. The script that it is typed in is tried first."""
    for language in sorted(LANGUAGES, key=lambda each: _foreign_letters(word, each)):
        if meaning := meaning_in(word, language):
            return meaning, language
    return None


def _foreign_letters(word: str, language: str) -> int:
    return sum(letter not in _dictionary(language).letters for letter in word)


def has_ending(word: str, form: str) -> bool:
    """Whether a word ends as one of the `[endings]` does, in any language."""
    return any(word.endswith(_dictionary(language).endings[form]) for language in LANGUAGES)


@cache
def phrase_openers() -> frozenset[str]:
    """The first words of the phrases, which are listed with `_` between their words."""
    listed = (word for language in LANGUAGES for word in _dictionary(language).spellings)
    return frozenset(word.partition("_")[0] for word in listed if "_" in word)


@cache
def order_words() -> list[str]:
    """The verbs and phases, for telling a misspelled order from talk."""
    meanings = (item for language in LANGUAGES for item in _dictionary(language).spellings.items())
    return [word for word, means in meanings if means.verb or means.phase]


@cache
def talk_pattern(kind: str) -> re.Pattern[str]:
    """What finds the words of one of the `[talk]` lists, in any language, in folded text."""
    listed = (word for language in LANGUAGES for word in _dictionary(language).talk[kind].split())
    words = "|".join(sorted(listed, key=len, reverse=True)).replace("-", r"\w*").replace("_", " ")
    return re.compile(rf"(?<!\S)(?:{words})(?!\S)")


def hint_of(word: str) -> str | None:
    found = look_up(word)
    return found[0].hint if found else None
