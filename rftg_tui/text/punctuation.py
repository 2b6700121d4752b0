"""Punctuation for terminals, encodings and screen readers that know only ASCII."""

import locale
from typing import Final, TextIO

_PLAIN: Final = str.maketrans(
    {"·": "-", "—": "-", "–": "-", "…": "...", "№": "#", "’": "'", "\u00a0": " "}
    | dict.fromkeys("«»“”", '"')
)


def plain_punctuation(text: str) -> str:
    return text.translate(_PLAIN)


def speaks_utf8(stream: TextIO) -> bool:
    """Python writes UTF-8 in the C locale too, so the locale is asked as well as the stream."""
    encodings = (stream.encoding or "", locale.getencoding())
    return all(encoding.lower().replace("-", "") == "utf8" for encoding in encodings)
