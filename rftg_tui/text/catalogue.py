"""Message catalogues: a folder a language, a TOML file an area.

The key `table.keys.undo` is `undo` under `[keys]` in `table.toml`. A message is a format string in
which `{n:die|dice}` picks the plural form for the number `n`. Any message may hold `{at}`,
which is a club's address as `ssh` takes it.
"""

import gettext
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Final

_FOLDER = Path(__file__).parent
_PLURAL_RULES: Final = {
    "en": "n != 1",
    "ru": "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2",
}
LANGUAGES: Final = tuple(_PLURAL_RULES)


def _flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}.{name}")
        else:
            yield f"{prefix}.{name}", value


@cache
def messages(language: str, area: str) -> dict[str, str]:
    text = (_FOLDER / language / f"{area}.toml").read_text(encoding="utf-8")
    return dict(_flattened(tomllib.loads(text), area))


def areas(language: str) -> list[str]:
    return sorted(path.stem for path in (_FOLDER / language).glob("*.toml"))


class Translator(Formatter):
    """The messages of one language. Call it with a key and the message's values."""

    def __init__(self, language: str, at: str) -> None:
        self.language = language
        self.at = at
        self._plural_form = gettext.c2py(_PLURAL_RULES[language])

    def __call__(self, key: str, /, **values: object) -> str:
        message = messages(self.language, key.partition(".")[0])[key]
        if "{" not in message:
            return message
        values.setdefault("at", self.at)
        return self.vformat(message, (), values) if "|" in message else message.format_map(values)

    def has(self, key: str) -> bool:
        return key in messages(self.language, key.partition(".")[0])

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[self._plural_form(abs(value))]
        return format(value, format_spec)


@cache
def _translator(language: str, at: str) -> Translator:
    return Translator(language, at)


def words(language: str, at: str = "…") -> Translator:
    return _translator(language, at)


class Message:
    """Something to tell the user, in whichever language they read.

    Values that are themselves messages are put into words too.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def describe(self, t: Translator) -> str:
        values = {k: v.describe(t) if isinstance(v, Message) else v for k, v in self.values.items()}
        return t(self.key, **values)


class Problem(Message, Exception):
    """A message that says why something was not done."""

    def __init__(self, key: str, /, **values: object) -> None:
        Message.__init__(self, key, **values)
        Exception.__init__(self, key)
