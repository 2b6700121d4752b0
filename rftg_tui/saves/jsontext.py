"""JSON for people and pipes: UTF-8, with nothing in it that a terminal would obey."""

import re
import sys
from functools import lru_cache
from typing import Any

import msgspec

_OBEYED = re.compile("[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def _whole_characters(value: Any) -> Any:
    if isinstance(value, dict):
        return {_whole_characters(key): _whole_characters(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_whole_characters(item) for item in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # An escape in a file, or an argument in another encoding, can leave half a character.
        return msgspec.json.encode(_whole_characters(msgspec.to_builtins(value)))


def _escaped(encoded: bytes) -> str:
    text = encoded.decode()
    if text.isascii() and "\x7f" not in text:
        return text
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def json_line(value: object) -> str:
    return _escaped(msgspec.json.format(_encoded(value), indent=0))


def json_column(value: object, margin: str = "") -> str:
    """Indented JSON in which every item has a line of its own."""
    return _escaped(msgspec.json.format(_encoded(value))).replace("\n", f"\n{margin}")


# A server writes a whole save after every move, and the keys are always the same.
_json_key = lru_cache(maxsize=512)(json_line)


def json_block(value: Any, margin: str = "") -> str:
    """Indented JSON of plain data, in which a list of words or numbers keeps to one line."""
    if type(value) is int or value == []:
        return str(value)
    inner = f"{margin}  "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{_json_key(k)}: {json_block(v, inner)}" for k, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return "[\n" + ",\n".join(inner + json_block(v, inner) for v in value) + f"\n{margin}]"
    return json_line(value)


def print_json(value: object) -> None:
    """Print one line of JSON, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{json_line(value)}\n".encode())
    sys.stdout.buffer.flush()
