"""A post's lines. Those that are quoted or struck out are never read as orders."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TAGS = "(?:quote|q|blockquote|s|strike|del)"
_SETS_OFF = re.compile(rf"[\[<](?P<closes>/)?{_TAGS}(?=[\]>= ])|~~", re.IGNORECASE)
_INDENT = re.compile(r"\s+\S|[-‐‑‒–—―−•·●▪◦‣*]|\(?[0-9]{1,3}[.)]|\[\*\]")


class PostLine(NamedTuple):
    number: int
    text: str
    quoted: bool
    """Whether any of it is quoted or struck out."""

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
