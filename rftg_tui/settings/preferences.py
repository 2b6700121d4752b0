"""A person's preferences, stored as TOML."""

import os
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from rftg_tui.system import folders
from rftg_tui.system.reading import decode_text, read_file
from rftg_tui.text.catalogue import LANGUAGES, Problem
from rftg_tui.text.safe import MAX_NAME, printable

ThemeName: TypeAlias = Literal["dark", "light", "colorblind", "mono"]
Pace: TypeAlias = Literal["slow", "normal", "fast", "instant"]
OpeningLayout: TypeAlias = Literal["rolled", "basic", "coach"]
_MAX_BYTES = 1 << 18


class Settings(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] = ""
    language: str = "auto"
    theme: ThemeName = "dark"
    symbols: Literal["auto", "unicode", "ascii"] = "auto"
    pace: Pace = "normal"
    confirm_forced: bool = False
    keys: dict[str, str] = {}
    """Keys by action, for those that differ from the default."""
    opening_layout: OpeningLayout = "basic"
    """How the dice stand when Assign opens. The coach's falls back to basic without hints."""
    skip_recall: bool = False
    """Skip a Manage step whose only choice is whether to recall."""
    phase_chances: bool = False
    tutor: bool = False
    lessons_done: list[str] = []

    @property
    def wants_help(self) -> bool:
        """Whether the coach is to speak unasked."""
        return self.tutor or self.phase_chances or self.opening_layout == "coach"


def choices(setting: str) -> tuple[Any, ...]:
    """The values that a setting takes; none for free text."""
    if setting == "language":
        return ("auto", *LANGUAGES)
    kind = next(field.type for field in msgspec.structs.fields(Settings) if field.name == setting)
    if kind is bool:
        return (False, True)
    return kind.__args__ if getattr(kind, "__origin__", None) is Literal else ()


def settings_path() -> Path:
    return folders.home() / "settings.toml"


def _entries(text: str, problems: list[Problem]) -> dict[str, Any]:
    """What the TOML holds. If it is broken, each line is read by itself, under its heading."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    entries: dict[str, Any] = {}
    section = entries
    for number, line in enumerate(text.splitlines(), 1):
        try:
            read = tomllib.loads(line)
        except (ValueError, RecursionError):
            problems.append(Problem("settings.bad_line", line=number, text=printable(line[:40])))
            continue
        if read and line.lstrip().startswith("["):
            heading = next(iter(read))
            if not isinstance(entries.get(heading), dict):
                entries[heading] = {}
            section = entries[heading]
        else:
            section.update(read)
    return entries


def _unknown(key: str, name: str, known: list[str]) -> Problem:
    close = get_close_matches(name, known, n=1)
    shown = printable(name[:40])
    return Problem(f"{key}_like", name=shown, like=close[0]) if close else Problem(key, name=shown)


def _keys(given: dict[str, Any], problems: list[Problem]) -> dict[str, str]:
    from rftg_tui.settings import keys

    kept = {}
    for action, key in given.items():
        if action not in keys.DEFAULTS:
            problems.append(_unknown("settings.unknown_action", action, list(keys.DEFAULTS)))
        elif not (isinstance(key, str) and keys.is_key(key.lower())):
            problems.append(Problem("settings.bad_key", name=action, key=printable(str(key)[:40])))
        else:
            kept[action] = key.lower()
    while clash := keys.clash(kept):
        problems.append(Problem("settings.key_taken", name=clash, key=kept.pop(clash)))
    return kept


def parse_settings(text: str) -> tuple[Settings, list[Problem]]:
    """Every entry that is right applies; each of the others is named."""
    settings = Settings()
    problems = list[Problem]()
    for given_name, value in _entries(text, problems).items():
        name = given_name.strip().lower()
        if name not in Settings.__struct_fields__:
            problems.append(_unknown("settings.unknown", name, list(Settings.__struct_fields__)))
            continue
        allowed = choices(name)
        if allowed and isinstance(value, str):
            value = value.strip().lower()
            value = {"true": True, "false": False}.get(value, value)
        if name == "keys" and isinstance(value, dict):
            settings.keys = _keys(value, problems)
        elif name == "name" and isinstance(value, str) and len(value) <= MAX_NAME:
            settings.name = printable(value).strip()
        elif name == "lessons_done" and isinstance(value, list):
            settings.lessons_done = [lesson for lesson in value if isinstance(lesson, str)]
        elif value in allowed:
            setattr(settings, name, allowed[allowed.index(value)])
        elif allowed:
            options = ", ".join(str(option).lower() for option in allowed)
            problems.append(Problem("settings.bad_choice", name=name, options=options))
        else:
            problems.append(Problem(f"settings.bad_{name}", limit=MAX_NAME))
    return settings, problems


def read_settings_file() -> str:
    try:
        data = read_file(settings_path(), _MAX_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    # Every command starts here, and a sound file must not cost it the import of a detector.
    with suppress(ValueError, RecursionError):
        tomllib.loads(data.decode())
        return data.decode()
    return decode_text(data)


def load_settings() -> tuple[Settings, list[Problem]]:
    try:
        settings, problems = parse_settings(read_settings_file())
    except OSError as error:
        settings = Settings()
        problems = [Problem("settings.unreadable", cause=error.strerror)]
    path = settings_path()
    return settings, [Problem("settings.in_file", file=path, problem=p) for p in problems]


def language_of(settings: Settings, environment: Mapping[str, str] = os.environ) -> str:
    """The language set, or else that of the locale, with `LANGUAGE` read as gettext reads it."""
    if settings.language in LANGUAGES:
        return settings.language
    names = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = next(filter(None, names), "")
    if not code and os.name == "nt" and environment is os.environ:
        import locale

        code = locale.getlocale()[0] or ""
    # Scripts set the C locale to get untranslated output, so it overrules LANGUAGE.
    preferred = [] if code in ("C", "POSIX") else environment.get("LANGUAGE", "").split(":")
    wanted = (name[:2].lower() for name in (*preferred, code))
    return next((language for language in wanted if language in LANGUAGES), "en")
