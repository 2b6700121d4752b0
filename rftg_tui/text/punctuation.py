"""Punctuation for terminals, encodings and screen readers that know only ASCII."""

from typing import Final, TextIO

from rftg_tui.system.terminal import local_terminal

_PLAIN: Final = str.maketrans(
    {"·": "-", "—": "-", "–": "-", "…": "...", "№": "#", "’": "'", "\u00a0": " "}
    | dict.fromkeys("«»“”", '"')
)


def plain_punctuation(text: str) -> str:
    return text.translate(_PLAIN)


def speaks_utf8(stream: TextIO) -> bool:
    """Python writes UTF-8 in the C locale too, so the locale is asked as well as the stream."""
    return (stream.encoding or "").lower().replace("-", "") == "utf8" and local_terminal().unicode
