import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import rftg_tui
from rftg_tui.text.catalogue import LANGUAGES, areas, messages, words

PLURAL_FORMS = {"en": 2, "ru": 3}
# English tile names come with the tile data.
TRANSLATIONS_ONLY = {"tile_names"}


def catalogue(language):
    return {
        key: message
        for area in set(areas(language)) - TRANSLATIONS_ONLY
        for key, message in messages(language, area).items()
    }


def fields(message):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(message) if name]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_every_message_and_asks_for_no_other_values(language):
    english, translated = catalogue("en"), catalogue(language)
    assert translated.keys() == english.keys()
    for key, message in translated.items():
        assert dict(fields(message)).keys() <= dict(fields(english[key])).keys(), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_plurals_have_every_form(language):
    for key, message in catalogue(language).items():
        for _, spec in fields(message):
            assert "|" not in spec or len(spec.split("|")) == PLURAL_FORMS[language], key


def test_every_key_spelled_out_in_the_source_exists():
    english = catalogue("en")
    for path in Path(rftg_tui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = ast.unparse(node.func)
                if re.fullmatch(r"(.*\.)?t|Problem", called):
                    assert node.args[0].value in english, path


@pytest.mark.parametrize(
    ("count", "expected"),
    [(1, "1 белый"), (2, "2 белых"), (11, "11 белых"), (21, "21 белый")],
)
def test_russian_plurals(count, expected):
    assert words("ru")("names.dice.white", n=count) == expected
