"""Reading what people give the program: in any usual encoding, and within limits."""

import errno
import os
from pathlib import Path
from typing import IO

_LARGEST_FILE = 8 << 20
_ENDLESS = 64 << 20
_PIECE = 1 << 16
# Windows-1252 is left out, or a Windows-1251 save with only its names in Russian would pass for it.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")


def encoding_of(data: bytes) -> str:
    """The encoding in which a text was most likely saved."""
    # It is slow to import, and many commands read no text.
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=len(data) + 1
    )
    return found["encoding"] or "utf-8"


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
