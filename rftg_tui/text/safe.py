"""Users' text, made harmless for a terminal."""

import unicodedata

MAX_NAME = 32
_DIRECTION_CONTROLS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def _harmless(character: str) -> str:
    if character in "\t\n\r":
        return " "
    unsafe = unicodedata.category(character) in ("Cc", "Cs", "Co", "Zl", "Zp")
    return "?" if unsafe or character in _DIRECTION_CONTROLS else character


def printable(text: str) -> str:
    """The text on one line, with `?` for anything that a terminal would obey instead of show."""
    return text if text.isprintable() else "".join(map(_harmless, text))


def shown(value: object, limit: int = 40) -> str:
    """Something of a user's, short and harmless enough to quote."""
    text = str(value)
    return printable(text if len(text) <= limit else f"{text[:limit]}...")
