"""What a person's terminal can show."""

import os
import re
import sys
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

Depth: TypeAlias = Literal["standard", "256", "truecolor"]


class Terminal(NamedTuple):
    depth: Depth = "truecolor"
    no_color: bool = False
    unicode: bool = True


def terminal_from(environment: Mapping[str, str], unicode_by_default: bool = False) -> Terminal:
    """Read `TERM`, `COLORTERM`, `NO_COLOR` and the locale, be they ours or an SSH client's."""
    term = environment.get("TERM", "").lower()
    depth: Depth = "standard"
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "direct" in term:
        depth = "truecolor"
    elif any(mark in term for mark in ("256", "kitty", "alacritty", "ghostty", "foot", "wezterm")):
        depth = "256"
    locales = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    locale = next(filter(None, locales), "").lower().replace("-", "")
    # DEC's terminals, such as vt100, had no color. `vte` is the library behind GNOME Terminal.
    no_color = bool(environment.get("NO_COLOR") or re.search(r"^vt\d|-mono$", term))
    return Terminal(depth, no_color, "utf8" in locale if locale else unicode_by_default)


def has_terminal() -> bool:
    """Whether a full screen can work on this process's input and output."""
    streams = sys.stdin, sys.stdout
    return all(s is not None and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def local_terminal() -> Terminal:
    if os.name == "nt":
        return Terminal(no_color=bool(os.environ.get("NO_COLOR")))
    environment = dict(os.environ)
    # In the C locale Python sets LC_CTYPE to UTF-8 for itself, which says nothing of the terminal.
    if environment.get("LC_CTYPE") == "C.UTF-8" and environment.get("LANG") in ("C", "POSIX"):
        del environment["LC_CTYPE"]
    return terminal_from(environment)
