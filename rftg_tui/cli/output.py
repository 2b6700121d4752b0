"""Standard output and error, whatever their encoding and wherever they lead."""

import codecs
import errno
import io
import os
import sys
from typing import Any, Final, TextIO

from rftg_tui.text.catalogue import LANGUAGES, Message, Translator, words
from rftg_tui.text.punctuation import plain_punctuation

OUTPUT_FAILED: Final = 74
"""The exit status when standard output cannot be written: `EX_IOERR` of sysexits.h."""


class GoOnInLines(Exception):
    """The window is too small for the app, which has ended. `command` is to go on in line mode."""

    def __init__(self, command: list[str], t: Translator) -> None:
        self.command = command
        self.t = t


class OutputFailed(Exception):
    """Not an `OSError`, so that nobody takes it for trouble with a file of their own."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause
        self.after_saving = False

    @property
    def reader_left(self) -> bool:
        """Windows reports a broken pipe as `EINVAL`."""
        invalid = sys.platform == "win32" and self.cause.errno == errno.EINVAL
        return invalid or isinstance(self.cause, BrokenPipeError)


class _Redirected(io.FileIO):
    """After one failure it drops everything, or Python would fail again on its way out."""

    failed = False

    def write(self, data: Any) -> int:
        if not self.failed:
            try:
                return super().write(data)
            except OSError as error:
                self.failed = True
                # A failure of standard error has nowhere to be told.
                if self.fileno() == 1:
                    raise OutputFailed(error) from error
        return len(data)


def _guarded(stream: TextIO | None, original: TextIO | None, line_buffering: bool) -> TextIO:
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123
    if stream is not original or stream.isatty():
        return stream
    raw = _Redirected(stream.fileno(), "w", closefd=False)
    unbuffered = line_buffering or bool(getattr(stream, "write_through", False))
    return io.TextIOWrapper(io.BufferedWriter(raw), stream.encoding, line_buffering=unbuffered)


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    """For an encoding that lacks a character: plain punctuation, or the character's number."""
    assert isinstance(error, UnicodeEncodeError)
    plain = plain_punctuation(error.object[error.start : error.end])
    if error.encoding == "utf-8":
        return "?" * len(plain), error.end
    return plain.encode("ascii", "backslashreplace").decode(), error.end


def _holds_letters(encoding: str, t: Translator) -> bool:
    letters = "".join(filter(str.isalpha, t("cli.summary")))
    return letters.encode(encoding, "ignore").decode(encoding) == letters


def prepare_output(t: Translator) -> None:
    """An encoding that would lose letters gives way to UTF-8.

    A terminal has to show the reader's language. A file or a pipe has to hold names in any of
    ours, unless it was asked to be ASCII.
    """
    codecs.register_error("rftg", _spell_plainly)
    sys.stdout = _guarded(sys.stdout, sys.__stdout__, line_buffering=False)
    sys.stderr = _guarded(sys.stderr, sys.__stderr__, line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            as_asked = stream.isatty() or stream.encoding == "ascii"
            needed = [t] if as_asked else map(words, LANGUAGES)
            fits = stream.encoding == "utf-8" or all(
                _holds_letters(stream.encoding, language) for language in needed
            )
            stream.reconfigure(encoding=None if fits else "utf-8", errors="rftg")


def print_aside(message: Message, t: Translator) -> None:
    """For what is no part of a command's result, such as why it failed."""
    print(f"rftg: {message.describe(t)}", file=sys.stderr, flush=True)


def print_after_saving(text: str) -> None:
    """For a command's report: if it cannot be written, the user learns that the work is saved."""
    try:
        print(text, flush=True)
    except OutputFailed as failure:
        failure.after_saving = True
        raise
