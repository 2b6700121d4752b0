"""A post's layout in each format. All of its words are escaped here, so none can be markup."""

import re
from typing import Final, Literal, NamedTuple, TypeAlias

Format: TypeAlias = Literal["text", "bbcode", "markdown"]
FORMATS: Final[tuple[Format, ...]] = ("text", "bbcode", "markdown")

# BBCode has no escape that all forums share, so brackets become ones that only look alike.
_NOT_BBCODE = str.maketrans("[]<>", "［］‹›")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]~|#^@$]|:(?=//)|(?<=www)\.|^[-+=]")
# Many forums find `:smile:` after they have undone the escapes, so an unseen joiner breaks it.
_EMOJI_CODE = re.compile(r":(?=[\w+-]+:)")


class Section(NamedTuple):
    heading: str
    lines: list[str]


def _markdown(text: str) -> str:
    text = _EMOJI_CODE.sub(":\u2060", text.strip().translate(_ENTITIES))
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    escaped = escaped.replace(":\u2060", "\\:\u2060")
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", escaped)


def _section(section: Section, form: Format) -> list[str]:
    heading, lines = section
    if form == "bbcode":
        title = [f"[b]{heading.translate(_NOT_BBCODE)}[/b]"] if heading else []
        return title + [line.translate(_NOT_BBCODE) for line in lines]
    if form == "markdown":
        title = [f"**{_markdown(heading)}**", *([""] if lines else [])] if heading else []
        bullet = "- " if heading else ""
        return title + [f"{bullet}{_markdown(line)}" for line in lines]
    return [heading, *(f"  {line}" for line in lines)] if heading else lines


def render(sections: list[Section], form: Format) -> str:
    return "\n\n".join("\n".join(_section(section, form)) for section in sections)
