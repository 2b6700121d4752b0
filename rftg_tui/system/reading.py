"""Reading what people give the program: in any usual encoding, and within limits."""

import errno
import os
import re
from pathlib import Path
from typing import IO

_LARGEST_FILE = 8 << 20
_ENDLESS = 64 << 20
_PIECE = 1 << 16
_MARKS = (
    (b"\xff\xfe\x00\x00", "utf-32"),
    (b"\x00\x00\xfe\xff", "utf-32"),
    (b"\xff\xfe", "utf-16"),
    (b"\xfe\xff", "utf-16"),
    (b"\xef\xbb\xbf", "utf-8-sig"),
)


def encoding_of(data: bytes) -> str:
    """The encoding in which a text was most likely saved."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16, every other byte of Latin text is 0, and of Cyrillic text 4.
    head = data[:400]
    even, odd = (half.count(0) + half.count(4) for half in (head[::2], head[1::2]))
    if abs(even - odd) > max(1, len(head) // 5):
        return "utf-16-le" if odd > even else "utf-16-be"
    if data.isascii():
        return "utf-8"
    text = data.decode(errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    if beyond_ascii >= 3 * broken:
        return "utf-8"
    # Accented letters stand among Latin ones; Cyrillic letters stand together.
    sample = data[: 1 << 20]
    accents = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    return "cp1252" if accents > len(re.findall(rb"[\xc0-\xff]{2}", sample)) else "cp1251"


def decode_text(data: bytes) -> str:
    """A text file however it was saved, with `\\n` for every kind of line end."""
    text = data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: Path, limit: int = _LARGEST_FILE) -> bytes:
    """All of a file. One over the limit, such as `/dev/zero`, raises `OSError`."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
    return data


class EndlessLine(Exception):
    """The input is not lines of text, so there is no next line to go on with."""


def read_line(stream: IO[bytes], limit: int) -> bytes:
    """The next line. Of one over the limit, `limit + 1` bytes; the rest of it is dropped."""
    line = piece = stream.readline(limit + 1)
    dropped = 0
    while len(line) > limit and piece and not piece.endswith(b"\n"):
        piece = stream.readline(_PIECE)
        dropped += len(piece)
        if dropped > _ENDLESS:
            raise EndlessLine
    return line
