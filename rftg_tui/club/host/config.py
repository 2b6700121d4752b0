"""The host's file, `club.toml`: the club's name and welcome, its limits, and its channels."""

import os
import re
import stat
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rftg_tui.club.host.limits import LIMIT_NAMES, MAX_LIMIT, Limits, read_size
from rftg_tui.club.messages.channels import ADDRESS_FORMS, Channel
from rftg_tui.system.reading import decode_text
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable, shown

MAX_CLUB_NAME = 40
_MAX_WELCOME = 400
_MAX_PATH = 1000
_MAX_BYTES = 1 << 20
_RESERVED_CHANNELS = ("confirm", "off")


@dataclass(frozen=True)
class ClubConfig:
    name: str = ""
    welcome: str = ""
    """It may have several lines."""
    limits: Limits = field(default_factory=Limits)
    channels: dict[str, Channel] = field(default_factory=dict)
    notice_delay: int = 30
    """Seconds for which a notice waits, for others to join it or for its player to return."""
    notice_interval: int = 600
    """The least seconds between two messages to one person."""
    authorized_keys: Path | None = None
    """The file of the keys that may enter a private club."""


class _Section:
    """One table of the file. Keys may be written with `-` or `_`."""

    def __init__(self, entries: object, prefix: str, known: Collection[str] | None) -> None:
        if not isinstance(entries, dict):
            raise Problem("cmd_serve.config.not_section", key=shown(prefix.rstrip(".")))
        self.entries: dict[str, Any] = {k.lower().replace("_", "-"): v for k, v in entries.items()}
        self._prefix = prefix
        for key in self.entries:
            if known is not None and key not in known:
                names = ", ".join(known)
                raise Problem("cmd_serve.config.unknown", key=shown(prefix + key), known=names)

    def section(self, key: str, known: Collection[str] | None) -> "_Section":
        return _Section(self.entries.get(key, {}), f"{self._prefix}{key}.", known)

    def text(self, key: str, most: int) -> str:
        value = self.entries.get(key, "")
        if not isinstance(value, str) or len(value) > most:
            raise Problem("cmd_serve.config.not_text", key=self._prefix + key, most=most)
        return value.strip()

    def number(self, key: str, default: float, least: int) -> int:
        value = self.entries.get(key, int(default))
        if type(value) is not int or not least <= value <= MAX_LIMIT:
            key = self._prefix + key
            raise Problem("cmd_serve.config.not_number", key=key, least=least, most=MAX_LIMIT)
        return value


def _limits(section: _Section) -> Limits:
    values: dict[str, Any] = {}
    for name, key in LIMIT_NAMES.items():
        if name != "size":
            values[name] = section.number(key, getattr(Limits, name), 1)
        elif key in section.entries:
            values[name] = read_size(section.text(key, 20))
            if values[name] is None:
                raise Problem("cmd_serve.config.not_size", key=f"limits.{key}")
    return Limits(**values)


def _channel(channels: _Section, name: str) -> Channel:
    if not re.fullmatch(r"[^\W_][\w-]{0,19}", name) or name in _RESERVED_CHANNELS:
        raise Problem("cmd_serve.config.channel_name", name=shown(name))
    section = channels.section(name, ("url", "address", "about"))
    url = section.text("url", 2000)
    form = section.text("address", 20) or ("email" if url.startswith("mailto") else "name")
    if form not in ADDRESS_FORMS:
        raise Problem("cmd_serve.config.channel_form", name=name, forms=", ".join(ADDRESS_FORMS))
    channel = Channel(name, url, form, printable(section.text("about", 200)))
    channel.check()
    return channel


def parse_config(text: str) -> ClubConfig:
    try:
        # Text copied from a web page may have no-break spaces.
        entries = tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise Problem("cmd_serve.config.not_toml", cause=shown(error, 100)) from error
    known = ("name", "welcome", "authorized-keys", "limits", "notices", "channels")
    top = _Section(entries, "", known)
    keys = top.text("authorized-keys", _MAX_PATH)
    notices, channels = top.section("notices", ("delay", "interval")), top.section("channels", None)
    return ClubConfig(
        printable(top.text("name", MAX_CLUB_NAME)),
        "\n".join(map(printable, top.text("welcome", _MAX_WELCOME).splitlines())),
        _limits(top.section("limits", list(LIMIT_NAMES.values()))),
        {name: _channel(channels, name) for name in channels.entries},
        notices.number("delay", ClubConfig.notice_delay, 0),
        notices.number("interval", ClubConfig.notice_interval, 0),
        Path(os.path.expanduser(printable(keys))) if keys else None,  # noqa: PTH111
    )


def load_config(path: Path, required: bool = False) -> ClubConfig:
    try:
        with path.open("rb") as file:
            config = parse_config(decode_text(file.read(_MAX_BYTES)))
    except OSError as error:
        if isinstance(error, FileNotFoundError | NotADirectoryError) and not required:
            return ClubConfig()
        raise Problem("cmd_serve.unreadable", file=path, cause=error.strerror) from error
    except Problem as problem:
        raise Problem("cmd_serve.config.wrong", file=path, why=problem) from problem
    if config.authorized_keys:
        return replace(config, authorized_keys=path.parent / config.authorized_keys)
    return config


def exposes_passwords(path: Path, config: ClubConfig) -> bool:
    """Whether other users of this machine may read the URLs of the channels."""
    if os.name != "posix" or not config.channels:
        return False
    return bool(path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH))
