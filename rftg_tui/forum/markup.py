"""A post's layout in each format. None of its words can be markup, whichever a forum reads."""

import re
from typing import Final, NamedTuple, get_args

from rftg_tui.game.ledger import Format

__all__ = ["FORMATS", "Format", "Section", "Verbatim", "render"]

FORMATS: Final[tuple[Format, ...]] = get_args(Format)

# Forums share no escape, and some show the backslash. So a sign becomes its full-width twin.
_SIGNS = re.compile(
    r"[\[\]<>\\`*~|^@]|[$#](?![0-9])|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+]"
    r"|:(?=//|[\w+-]+:)|(?<=www)\."
)
_FULL_WIDTH = ord("！") - ord("!")


class Section(NamedTuple):
    heading: str
    lines: list[str]


class Verbatim(Section):
    """Lines that a player is to copy as they are."""


def _harmless(text: str) -> str:
    return _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _FULL_WIDTH), text)


def _section(section: Section, form: Format) -> list[str]:
    heading = _harmless(section.heading)
    lines = [_harmless(line) for line in section.lines]
    if form == "bbcode":
        return [f"[b]{heading}[/b]", *lines] if heading else lines
    if form == "markdown" and isinstance(section, Verbatim):
        return ["```", *lines, "```"]
    if form == "markdown" and heading:
        items = [line if re.match(r"[0-9]+\. ", line) else f"- {line.strip()}" for line in lines]
        return [f"**{heading}**", *([""] if lines else []), *items]
    return [heading, *(f"  {line}" for line in lines)] if heading else lines


def render(sections: list[Section], form: Format) -> str:
    return "\n\n".join("\n".join(_section(section, form)) for section in sections)
