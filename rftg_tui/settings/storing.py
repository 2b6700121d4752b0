"""Writing changed settings into their file, and leaving the rest of it as its owner wrote it."""

import re
from collections.abc import Iterator, MutableMapping
from copy import deepcopy
from typing import Any, NamedTuple

from rftg_tui.settings.preferences import (
    Settings,
    parse_settings,
    read_settings_file,
    settings_path,
)
from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem

_HEADING = re.compile(r"""\s*\[\s*["']?([^\]"']*?)["']?\s*\]""")
_ENTRY = re.compile(r"""\s*["']?(\w+)["']?\s*=""")


class _Change(NamedTuple):
    section: str
    """Empty for the top of the file."""
    name: str
    value: object
    """None removes the entry."""


def _changes(before: Settings, after: Settings, in_file: Settings) -> Iterator[_Change]:
    for name in Settings.__struct_fields__:
        value = getattr(after, name)
        if value == getattr(before, name):
            continue
        if name == "keys":
            for action in before.keys | after.keys:
                if after.keys.get(action) != before.keys.get(action):
                    yield _Change("keys", action, after.keys.get(action))
        elif name == "lessons_done":
            learned = [lesson for lesson in value if lesson not in before.lessons_done]
            yield _Change("", name, list(dict.fromkeys(in_file.lessons_done + learned)))
        else:
            yield _Change("", name, value)


def _spelling(table: MutableMapping[str, Any], name: str) -> str:
    """The name as the file has it. Of several, the last is the one that counts."""
    return next((key for key in reversed(list(table)) if key.strip().lower() == name), name)


def _change_document(document: MutableMapping[str, Any], change: _Change) -> None:
    table = document
    if change.section:
        section = _spelling(document, change.section)
        if not isinstance(document.get(section), dict):
            document[section] = {}
        table = document[section]
    name = _spelling(table, change.name)
    if change.value is None:
        table.pop(name, None)
    else:
        table[name] = change.value


def _with_line_changed(text: str, change: _Change, entry: str) -> str:
    """For a file that is not TOML as a whole, and so is read line by line."""
    lines: list[str] = []
    section = ""
    place = None if change.section else 0
    for line in text.splitlines():
        if heading := _HEADING.match(line):
            section = heading[1].lower()
            if section == change.section:
                place = len(lines) + 1
        named = _ENTRY.match(line)
        if named and section == change.section and named[1].lower() == change.name:
            place = len(lines)
        else:
            lines.append(f"{line}\n")
    if place is not None:
        lines.insert(place, entry)
    elif entry:
        lines += [f"[{change.section}]\n", entry]
    return "".join(lines)


def _with_change(text: str, change: _Change) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(text)
    except (tomlkit.exceptions.TOMLKitError, RecursionError):
        entry = "" if change.value is None else tomlkit.dumps({change.name: change.value})
        return _with_line_changed(text, change, entry)
    _change_document(document, change)
    return tomlkit.dumps(document)


class SettingsStore:
    """Stores whatever has changed since the settings that it was last given."""

    def __init__(self, loaded: Settings) -> None:
        self._stored = deepcopy(loaded)

    def store(self, settings: Settings) -> None:
        path = settings_path()
        try:
            text = original = read_settings_file()
            in_file, _ = parse_settings(text)
            for change in _changes(self._stored, settings, in_file):
                text = _with_change(text, change)
            if text != original:
                write_atomically(path, text.encode())
        except OSError as error:
            raise Problem("settings.unwritable", file=path, cause=error.strerror) from error
        self._stored = deepcopy(settings)
