"""A post's lines, with its quotations and its struck text told from the rest."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.vocabulary import talk_pattern
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded

_TAGS = "(?:s|strike|del|strikethrough)"
_STRIKE = re.compile(
    rf"(?P<opens>\[{_TAGS}(?:=[^\]]{{0,40}})?\]|<{_TAGS}(?: [^>]{{0,80}})?>)"
    rf"|\[/{_TAGS}\]|</{_TAGS}>|~~",
    re.IGNORECASE,
)
_STROKES = "\u0335\u0336\u0337\u0338"
_STROKED = re.compile(rf"(?:[^{_STROKES}][{_STROKES}]+)+")
_QUOTE = re.compile(
    r"\[(?:quote|q)\b|<blockquote\b|(?P<closes>\[/(?:quote|q)\]|</blockquote>)", re.IGNORECASE
)
_TITLED_SPOILER = re.compile(
    r"\[(spoiler|hide)=([^\]\n]{1,40})\](.*?)(?:\[/\1\]|\Z)", re.IGNORECASE | re.DOTALL
)
_INDENT = re.compile(r"\s+\S|[-‐‑‒–—―−•·●▪◦‣*]|\(?[0-9]{1,3}[.)]|\[\*\]")


class PostLine(NamedTuple):
    number: int
    text: str
    """What stands, without the struck and the quoted."""
    struck: str
    quoted: str

    @property
    def is_indented(self) -> bool:
        """Whether it is set off as an item of a list."""
        return bool(_INDENT.match(self.text))


def _unquoted(line: str, depth: int) -> tuple[str, str, int]:
    """The line's own text, its quoted text, and how many quotations are open after it."""
    if line.lstrip().startswith(">"):
        return "", line, depth
    own, quoted, start = "", "", 0
    for tag in _QUOTE.finditer(line):
        if not tag["closes"] and not depth:
            own, start = own + line[start : tag.start()], tag.start()
        elif tag["closes"] and depth == 1:
            quoted, start = quoted + line[start : tag.end()], tag.end()
        depth = max(0, depth - 1) if tag["closes"] else depth + 1
    return (own, quoted + line[start:], depth) if depth else (own + line[start:], quoted, depth)


def _unstruck(line: str, striking: bool) -> tuple[str, str, bool]:
    """The text that stands, the struck text, and whether a strike is open after the line."""
    standing: list[str] = []
    struck: list[str] = []
    start = 0
    for tag in _STRIKE.finditer(line):
        (struck if striking else standing).append(line[start : tag.start()])
        striking, start = not striking if tag[0] == "~~" else bool(tag["opens"]), tag.end()
    (struck if striking else standing).append(line[start:])
    text = " ".join(filter(None, standing))
    struck += [re.sub(f"[{_STROKES}]", "", run) for run in _STROKED.findall(text)]
    return _STROKED.sub(" ", text), " ".join(struck).strip(), striking


def _quoted_if_disowned(spoiler: re.Match[str]) -> str:
    """A spoiler with a title such as "old version" holds no orders, just as a quotation."""
    title = " ".join(re.findall(r"\w+", folded(spoiler[2])))
    disowned = any(talk_pattern(kind).search(title) for kind in ("frames", "outdated"))
    return f"[quote]{spoiler[3]}[/quote]" if disowned else spoiler[0]


def post_lines(post: str) -> Iterator[PostLine]:
    depth, striking = 0, False
    opened = (0, "")
    post = _TITLED_SPOILER.sub(_quoted_if_disowned, post)
    for number, line in enumerate(post.splitlines(), 1):
        if not (depth or striking):
            opened = (number, line)
        own, quoted, depth = _unquoted(line, depth)
        text, struck, striking = _unstruck(own, striking)
        yield PostLine(number, text, struck, quoted.strip())
    if depth or striking:
        raise AtLine(opened[:1], opened[1], Problem("orders.unclosed"))
