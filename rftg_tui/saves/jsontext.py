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


def _escaped(text: str) -> str:
    if text.isascii() and "\x7f" not in text:
        return text
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _line(value: object) -> str:
    encoded = _encoded(value)
    return (msgspec.json.format(encoded, indent=0) if encoded[0] in b"[{" else encoded).decode()


# A server writes the same few keys after every move.
_key = lru_cache(maxsize=256)(_line)


def _block(value: Any, margin: str) -> str:
    if isinstance(value, dict) and value:
        inner = f"{margin}  "
        lines = [f"{inner}{_key(key)}: {_block(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and dict in map(type, value):
        inner = f"{margin}  "
        return "[\n" + ",\n".join([inner + _block(item, inner) for item in value]) + f"\n{margin}]"
    return _line(value)


def json_line(value: object) -> str:
    return _escaped(_line(value))


def json_column(value: object, margin: str = "") -> str:
    """Indented JSON in which every item has a line of its own."""
    return _escaped(msgspec.json.format(_encoded(value)).decode()).replace("\n", f"\n{margin}")


def json_block(value: Any, margin: str = "") -> str:
    """Indented JSON of plain data, in which a list of words or numbers keeps to one line."""
    return _escaped(_block(value, margin))


def print_json(value: object) -> None:
    """Print one line of JSON, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{json_line(value)}\n".encode())
    sys.stdout.buffer.flush()
