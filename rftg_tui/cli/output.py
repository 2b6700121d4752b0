"""Standard output and error, whatever their encoding."""

import codecs
import io
import sys

from rftg_tui.text.catalogue import Translator
from rftg_tui.text.punctuation import plain_punctuation


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    """For an encoding that lacks a character: plain punctuation, or a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    plain = plain_punctuation(error.object[error.start : error.end])
    return plain.encode("ascii", "replace").decode(), error.end


def prepare_output(t: Translator) -> None:
    """An encoding without the language's letters gives way to UTF-8, or all would be lost."""
    codecs.register_error("rftg", _spell_plainly)
    letters = "".join(filter(str.isalpha, t("cli.summary")))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            fits = letters.encode(stream.encoding, "ignore").decode(stream.encoding) == letters
            stream.reconfigure(encoding=None if fits else "utf-8", errors="rftg")
