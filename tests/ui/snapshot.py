"""Snapshots of the screen, with its colors and styles, as text that a diff can show.

A snapshot has three parts: the text; the same screen with a letter for each cell's style; and what
each letter stands for. UPDATE_SNAPSHOTS=1 stores new snapshots instead of comparing.
"""

import os
from itertools import chain
from pathlib import Path
from string import ascii_letters, digits

from rich.style import Style

SNAPSHOTS = Path(__file__).parent / "snapshots"
_LETTERS = "." + ascii_letters + digits + "".join(map(chr, range(0x3B1, 0x3CA)))
_ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse", "strike")


def _color(color):
    if color is None or color.is_default:
        return "default"
    return color.triplet.hex if color.triplet else color.name


def _described(style, blank):
    """A blank cell shows only its background, unless it is reversed or has a line through it."""
    if blank and not (style.reverse or style.underline or style.strike):
        return f"on {_color(style.bgcolor)}"
    attributes = [name for name in _ATTRIBUTES if getattr(style, name)]
    return " ".join([*attributes, _color(style.color), "on", _color(style.bgcolor)])


def _cell_styles(strip):
    for segment in strip:
        style = segment.style or Style()
        for character in segment.text:
            yield _described(style, character == " ")


def snapshot(app):
    strips = app.screen._compositor.render_strips()
    styles = [list(_cell_styles(strip)) for strip in strips]
    letters = dict(zip(dict.fromkeys(chain(*styles)), _LETTERS, strict=False))
    text = [strip.text.rstrip() for strip in strips]
    mask = ["".join(letters.get(style, "?") for style in row) for row in styles]
    legend = [f"{letter}  {style}" for style, letter in letters.items()]
    return "\n".join([*text, "", *mask, "", *legend, ""])


def assert_snapshot(name, app):
    path, taken = SNAPSHOTS / f"{name}.txt", snapshot(app)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(taken, encoding="utf-8")
    assert taken == path.read_text(encoding="utf-8")
