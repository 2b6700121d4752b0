"""The keys that can be changed in the settings, and the Russian keyboard layout."""

import re
from collections.abc import Mapping
from typing import Final

DEFAULTS: Final = {
    "confirm": "enter",
    "toggle": "space",
    "dictate": "d",
    "reset": "r",
    "undo": "u",
    "redo": "y",
    "hint": "h",
    "rivals": "v",
    "inspect": "i",
    "log": "l",
    "tiles": "t",
    "type": ":",
    "help": "?",
    "settings": "o",
    "language": "f2",
    "quit": "q",
}
_MODIFIER: Final = re.compile(
    r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|(caps|num|scroll)_lock"
)
_RESERVED: Final = (*"123456", "ctrl+p", "ctrl+q", "ctrl+c")
_RUSSIAN_LAYOUT: Final = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбюЖ", "qwertyuiop[]asdfghjkl;'zxcvbnm,.:", strict=True)
)


def is_key(name: str) -> bool:
    known = re.fullmatch(r"[!-~]|ctrl\+[a-z]|f([1-9]|1[0-2])|enter|space|backspace|delete", name)
    return bool(known) and name not in _RESERVED


def bound(changed: Mapping[str, str]) -> dict[str, str]:
    """The key of every action."""
    return {**DEFAULTS, **changed}


def clash(changed: Mapping[str, str]) -> str | None:
    """One of the changed actions whose key another action has too."""
    taken = list(bound(changed).values())
    return next((action for action, key in changed.items() if taken.count(key) > 1), None)


def is_modifier(key: str) -> bool:
    """The kitty keyboard protocol reports Ctrl, Shift and the like as key presses of their own."""
    return bool(_MODIFIER.fullmatch(key.rpartition("+")[2]))


def latin_chord(key: str) -> str:
    """`ctrl+s` for `ctrl+ы`, which is how the kitty protocol reports it on a Russian layout."""
    modifiers, _, letter = key.rpartition("+")
    return f"{modifiers}+{_RUSSIAN_LAYOUT.get(letter.lower(), letter)}" if modifiers else key


def pressed(key: str, character: str | None) -> str:
    """The name of a key press, the same on a Russian layout and with Caps Lock on."""
    if character is None or not character.isprintable() or character == " " or "+" in key[1:]:
        return key
    letter = character.lower()
    return _RUSSIAN_LAYOUT.get(character) or _RUSSIAN_LAYOUT.get(letter, letter)
