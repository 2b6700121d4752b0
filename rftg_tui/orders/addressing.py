"""What surrounds an order in a post: quotes, markup, a bullet, and whose order it is."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rftg_core.notation import VERBS
from rftg_tui.orders.refusing import shortened
from rftg_tui.orders.vocabulary import look_up
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded

MARKUP = re.compile(
    r"\[/?(?:b|i|u|dice|roll|list|li|\*|code|color|size|font|center)(?:=[^\]\n]{0,40})?\]"
    r"|\[/?(?:spoiler|hide|private)\]|</?(?:b|i|u|em|strong)>"
    r"|\*\*(?=\w)|(?<=[\w):])\*\*|```|[\u200b-\u200f\u2060\ufeff\u00ad\ufe0f]",
    re.IGNORECASE,
)
"""A forum's emphasis, which changes no meaning. A spoiler's title might, so it is read as words."""
_BULLETS = re.compile(r"^(?:\s*(?:\(?[0-9]{1,3}[.)]|[-‐‑‒–—―−•·●▪◦‣*]|[+#](?![0-9$])))*\s*")
_SEAT_NUMBER = re.compile(r"([^\W\d]*)\s*([0-9]{1,4})")
_SEAT_WITHOUT_COLON = re.compile(rf"^([0-9])\s+(?=(?:{'|'.join(VERBS)})\b)", re.IGNORECASE)
_COLONS_IN_A_NAME = 2
_TAGS = "(?:quote|q|blockquote|s|strike|del)"
_SETS_OFF = re.compile(rf"[\[<](?P<closes>/)?{_TAGS}(?=[\]>= ])|~~", re.IGNORECASE)
_INDENT = re.compile(r"\s+\S|[-‐‑‒–—―−•·●▪◦‣*]|\(?[0-9]{1,3}[.)]|\[\*\]")


class PostLine(NamedTuple):
    number: int
    text: str
    quoted: bool
    """Whether any of it is quoted or struck out. Such a line is never read as orders."""

    @property
    def is_indented(self) -> bool:
        """Whether it is set off as an item of a list."""
        return bool(_INDENT.match(self.text))


def post_lines(post: str) -> Iterator[PostLine]:
    depth = 0
    struck = False
    for number, line in enumerate(post.splitlines(), 1):
        quoted = depth > 0 or struck or line.lstrip().startswith(">")
        for tag in _SETS_OFF.finditer(line):
            quoted = True
            if tag[0] == "~~":
                struck = not struck
            else:
                depth = max(0, depth - 1) if tag["closes"] else depth + 1
        yield PostLine(number, line, quoted)


def _comparable(name: str) -> str:
    return folded(unicodedata.normalize("NFKC", name)).strip()


def _mark_of(word: str) -> str | None:
    meaning = look_up(word[:40])
    return meaning.mark if meaning else None


def find_seat(label: str, names: Sequence[str]) -> int | None:
    """The seat with this number or name. A number in range wins over a name made of digits."""
    wanted = _comparable(label)
    numbered = _SEAT_NUMBER.fullmatch(wanted)
    if numbered and numbered[1] and _mark_of(numbered[1]) != "seat":
        numbered = None
    if numbered and wanted == numbered[2] and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    named = [seat for seat, name in enumerate(names) if name == label]
    named = named or [seat for seat, name in enumerate(names) if _comparable(name) == wanted]
    if len(named) > 1:
        raise Problem("orders.shared_name", name=shortened(label))
    if named:
        return named[0]
    if numbered and not 1 <= int(numbered[2]) <= len(names):
        raise Problem("orders.no_such_seat", label=shortened(label), n=len(names))
    return int(numbered[2]) - 1 if numbered else None


def seat_named(label: str, names: Sequence[str]) -> int:
    """The seat that `--seat` gives."""
    seat = find_seat(label, names)
    if seat is None:
        raise Problem("orders.no_such_seat", label=shortened(label), n=len(names))
    return seat


def _bare(text: str) -> str:
    unmarked = MARKUP.sub("", text).replace("№", " #")
    return _BULLETS.sub("", unicodedata.normalize("NFKC", unmarked))


def addressed(raw: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat that a line names, if any, and the rest of its words."""
    line = _SEAT_WITHOUT_COLON.sub(r"\1: ", _bare(raw)).strip()
    # A name may itself look like markup or a bullet, so the line as it came is tried first.
    for text in (raw.strip(), line):
        for colon in list(re.finditer(":", text))[: 1 + _COLONS_IN_A_NAME]:
            label = text[: colon.start()]
            seat = find_seat(label, names)
            if seat is not None or _mark_of(_comparable(label)) == "table":
                return seat, _bare(text[colon.end() :])
    # A dice roller begins with the name of whoever threw.
    thrower, _, rest = line.partition(" ")
    verb = look_up(folded(rest.partition(" ")[0][:40]))
    if verb and verb.verb == "roll" and not look_up(folded(thrower[:40])):
        seat = find_seat(thrower.lstrip("@"), names)
        if seat is not None:
            return seat, rest
    could_be_a_name = line and not line.isdigit() and not look_up(folded(line[:40]))
    seat = find_seat(line, names) if could_be_a_name else None
    return seat, line if seat is None else ""
