"""Finding a form in a post, however a forum has quoted, marked up or rewrapped it.

Line breaks mean nothing in a form: an answer is whatever stands between two labels.
"""

import html
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rftg_tui.orders.addressing import MARKUP
from rftg_tui.orders.refusing import AtLine
from rftg_tui.text.catalogue import LANGUAGES, Problem, words

_WRAPPING = re.compile(
    r"^[ >]+|\[/?(?:quote|q|spoiler|hide|pre)\b[^\[\]\n]{0,200}\]"
    r"|</?(?:br|p|div|span|pre|code|blockquote)\b[^<>\n]{0,200}>",
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_ENTITY = re.compile(r"&#?\w{2,8};")
_LONGEST_FORM = 18_000
_LABEL_ROOM = 100
_TELLING_LABELS = (
    *("activator", "rolls", "scouts", "abandon", "sides"),
    *("builders", "removal", "production", "shipping", "recruits"),
)
_NOTE = re.compile(r"\{[^{}]*\}")
_CODE = r"\W{1,9}(?P<seat>[1-5])\W{1,3}(?P<round>[0-9]{1,6})\W{1,3}(?P<check>[0-9A-F]{4})\b"


class Written(NamedTuple):
    """Some of a post's text, and the line on which it begins."""

    line: int
    text: str

    def refusal(self, cause: Problem) -> AtLine:
        return AtLine((self.line,), self.text, cause)


def _pattern(label: str) -> str:
    """A label's words, with any spacing and punctuation between them."""
    return r"\W{1,20}".join(re.findall(r"\w+", label)).replace("ё", "[её]")


def _in_any_language(*keys: str) -> str:
    return "|".join(_pattern(words(language)(key)) for language in LANGUAGES for key in keys)


def _form_lines(lines: Iterable[Written]) -> list[Written]:
    """Those that begin with a label that is no ordinary order."""
    labels = _in_any_language(*(f"form.label.{key}" for key in _TELLING_LABELS))
    begins = re.compile(rf"\W*(?:{labels})\s*:", re.IGNORECASE)
    return [line for line in lines if begins.match(line.text[:_LABEL_ROOM])]


class TwoForms(AtLine):
    def __init__(self, second: Written, first: range) -> None:
        super().__init__((second.line,), second.text, Problem("form.doubled"))
        self.first = first
        """The lines of the first one."""


class FoundForm(NamedTuple):
    language: str
    seat: int
    round: int
    code: str
    first: Written
    """Its first line."""
    body: str
    """What stands between its first line and its last, without the notes."""
    around: list[Written]
    """The post's other text, by line."""
    notes: list[Written]
    """What stands in braces inside it."""

    def _written(self, offset: int, text: str) -> Written:
        return Written(self.first.line + self.body.count("\n", 0, offset), text)

    def answers(self, labels: Sequence[str]) -> list[Written]:
        """What follows each label. Each must be there once, and nothing may precede the first."""
        patterns = "|".join(f"({_pattern(label)})" for label in labels)
        marks = list(re.finditer(rf"\b(?:{patterns})\s{{0,9}}:", self.body, re.IGNORECASE))
        ends = [mark.start() for mark in marks[1:]] + [len(self.body)]
        found: dict[int, Written] = {}
        for mark, end in zip(marks, ends, strict=False):
            at = (mark.lastindex or 0) - 1
            if at in found:
                raise self._written(mark.start(), labels[at]).refusal(Problem("form.field_twice"))
            answer = " ".join(self.body[mark.end() : end].split()).strip(" =")
            found[at] = self._written(mark.start(), answer)
        previous = self.first
        for at, label in enumerate(labels):
            if at not in found:
                raise previous.refusal(Problem("form.field_missing", label=label))
            previous = Written(found[at].line, f"{label}: {found[at].text}")
        if stray := re.search(r"\w.*", self.body[: marks[0].start()]):
            raise self._written(stray.start(), stray[0]).refusal(Problem("form.stray"))
        return [found[at] for at in range(len(labels))]


def _unwrapped(post: str, talk: Collection[int]) -> str:
    """The post without its talk and a forum's markup. Everything stays on its line."""
    text = "\n".join("" if n in talk else line for n, line in enumerate(post.splitlines(), 1))
    text = _ESCAPE.sub("", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    return _WRAPPING.sub(" ", MARKUP.sub("", text))


def _around(text: str, start: int, end: int) -> list[Written]:
    outside = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    lines = (line.strip(" =") for line in outside.split("\n"))
    return [Written(number, line) for number, line in enumerate(lines, 1) if line]


def check_no_form_lines(post: str, talk: Collection[int]) -> None:
    """For a post that cannot be read as orders: it may be a form without its frame."""
    lines = enumerate(_unwrapped(post, talk).split("\n"), 1)
    for line in _form_lines(Written(number, text.strip()) for number, text in lines):
        raise line.refusal(Problem("form.unframed"))


def find_form(post: str, talk: Collection[int]) -> FoundForm | None:
    """The post's one form, if it has any. The lines in `talk` are left out."""
    whole = _unwrapped(post, talk)
    # Notes give way to spaces, so that the rest keeps its place.
    text = _NOTE.sub(lambda note: re.sub(r"[^\n]+", lambda run: " " * len(run[0]), note[0]), whole)

    def at_mark(mark: re.Match[str]) -> Written:
        return Written(text.count("\n", 0, mark.start()) + 1, " ".join(mark[0].split()))

    begins = list(re.finditer(f"(?:{_in_any_language('form.begins')}){_CODE}", text))
    ends = list(re.finditer(_in_any_language("form.ends"), text))
    if len(begins) > 1 and ends:
        raise TwoForms(
            at_mark(begins[1]), range(at_mark(begins[0]).line, at_mark(ends[0]).line + 1)
        )
    if doubled := begins[1:] or ends[1:]:
        raise at_mark(doubled[0]).refusal(Problem("form.doubled"))
    if not begins:
        if ends:
            raise at_mark(ends[0]).refusal(Problem("form.no_beginning"))
        return None
    first = begins[0]
    if not ends or ends[0].start() < first.end():
        raise at_mark(first).refusal(Problem("form.no_end"))
    if ends[0].start() - first.end() > _LONGEST_FORM:
        raise at_mark(first).refusal(Problem("form.too_long"))
    around = _around(whole, first.start(), ends[0].end())
    # One or two may be quoted to talk about them. More are another form, which has lost its frame.
    if len(outside := _form_lines(around)) > 2:
        raise outside[0].refusal(Problem("form.doubled"))
    notes = _NOTE.finditer(whole, first.end(), ends[0].start())
    return FoundForm(
        language=next(one for one in LANGUAGES if first[0].startswith(words(one)("form.begins"))),
        seat=int(first["seat"]) - 1,
        round=int(first["round"]),
        code=f"{first['seat']}-{int(first['round'])}-{first['check']}",
        first=at_mark(first),
        body=text[first.end() : ends[0].start()],
        around=around,
        notes=[Written(whole.count("\n", 0, note.start()) + 1, note[0]) for note in notes],
    )
