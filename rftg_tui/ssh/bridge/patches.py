"""The changes made to Textual itself, for the whole process. `install_patches` makes them all.

Textual assumes one app a process, which ends with the process. tests/ssh/test_patches.py fails
when the code that a patch relies on changes.
"""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, cast

import textual.app
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.strip import Strip


def _leave_standard_streams_alone() -> None:
    """Overlapping apps would each put back another's capture, and the log would stay captured."""
    vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)


def _parse_each_stylesheet_once() -> None:
    """Each app would parse the same stylesheets again, and leave its copy as garbage."""
    parse = Stylesheet._parse_rules
    parsed: dict[object, list[RuleSet]] = {}

    def parse_once(sheet: Stylesheet, *args: Any, **kwargs: Any) -> list[RuleSet]:
        key = (tuple(sheet._variables.items()), args, tuple(kwargs.items()))
        if key not in parsed:
            parsed[key] = parse(sheet, *args, **kwargs)
        return parsed[key]

    cast(Any, Stylesheet)._parse_rules = parse_once


def _divide_strips_without_cycles() -> None:
    """An uncut row would cache itself, and then only a full garbage collection could free it."""
    divide = Strip.divide

    def divide_unless_whole(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [strip] if cuts == [strip.cell_length] else divide(strip, cuts)

    cast(Any, Strip).divide = divide_unless_whole


@cache
def install_patches() -> None:
    """A second call does nothing."""
    _leave_standard_streams_alone()
    _parse_each_stylesheet_once()
    _divide_strips_without_cycles()
