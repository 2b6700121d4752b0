"""What can be wrong with a file, and where."""

import errno
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import printable

if TYPE_CHECKING:
    from rftg_core.errors import Refusal

_CAUSES = {
    errno.ENOENT: "missing",
    errno.EISDIR: "folder",
    errno.ENOTDIR: "not_folder",
    errno.EACCES: "forbidden",
    errno.EPERM: "forbidden",
    errno.EROFS: "read_only",
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EEXIST: "exists",
    errno.EFBIG: "too_big",
    errno.EBUSY: "busy",
    errno.ENAMETOOLONG: "long_name",
}


class Refused(Problem):
    """A refusal of the rules."""

    def __init__(self, refusal: "Refusal") -> None:
        super().__init__("files.plain")
        self.refusal = refusal

    def describe(self, t: Translator) -> str:
        from rftg_tui.text.refusals import explain

        return printable(explain(t, self.refusal))


def file_name(path: "str | os.PathLike[str]") -> str:
    return printable(os.fspath(path))


def at(place: str, problem: Problem) -> Problem:
    """A problem, with the file or the key that has it."""
    return Problem("files.at", place=printable(place), problem=problem) if place else problem


def cause_of(error: OSError) -> Problem:
    if cause := _CAUSES.get(error.errno or 0):
        return Problem(f"files.cause.{cause}")
    return Problem("files.plain", text=f"{error.strerror or type(error).__name__}.")


def likely(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:60].casefold(), list(known), n=1)), None)
