"""The host's file, `club.toml`: the club's name and welcome, its limits, and its channels."""

import os
import re
import stat
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, structs
from msgspec.inspect import BoolType, IntType, StrType, type_info

from rftg_tui.club.host.address import checked_address
from rftg_tui.club.host.limits import LIMIT_NAMES, MAX_LIMIT, Limits, read_size
from rftg_tui.club.host.web_config import WebConfig, checked_proxies, checked_url
from rftg_tui.club.messages.channels import ADDRESS_FORMS, Channel
from rftg_tui.system.reading import decode_text
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable, shown

_MAX_BYTES = 1 << 20
_RESERVED_CHANNELS = ("confirm", "off")


@dataclass(frozen=True)
class ClubConfig:
    name: str = ""
    welcome: str = ""
    """It may have several lines."""
    address: str = ""
    """The name by which players reach the machine, perhaps with a port."""
    limits: Limits = field(default_factory=Limits)
    channels: dict[str, Channel] = field(default_factory=dict)
    notice_delay: int = 30
    """Seconds for which a notice waits, for others to join it or for its player to return."""
    notice_interval: int = 600
    """The least seconds between two messages to one person."""
    authorized_keys: Path | None = None
    """The file of the keys that may enter a private club."""
    web: WebConfig = field(default_factory=WebConfig)


_Limit = Annotated[int, Meta(ge=1, le=MAX_LIMIT)]
_Seconds = Annotated[int, Meta(ge=0, le=MAX_LIMIT)]
_Word = Annotated[str, Meta(max_length=20)]
_Section = TypeVar("_Section", bound=Struct)


class _File(Struct, rename="kebab"):
    name: Annotated[str, Meta(max_length=40)] = ""
    welcome: Annotated[str, Meta(max_length=400)] = ""
    address: Annotated[str, Meta(max_length=260)] = ""
    authorized_keys: Annotated[str, Meta(max_length=1000)] = ""
    limits: Any = {}
    notices: Any = {}
    web: Any = {}
    channels: dict[str, Any] = {}


class _Notices(Struct):
    delay: _Seconds = ClubConfig.notice_delay
    interval: _Seconds = ClubConfig.notice_interval


class _Web(Struct, rename="kebab"):
    port: Annotated[int, Meta(ge=1, le=65535)] = 0
    url: Annotated[str, Meta(max_length=300)] = ""
    proxy: Annotated[str, Meta(max_length=1000)] = ""
    trusted_network: bool = False


class _Channel(Struct):
    url: Annotated[str, Meta(max_length=2000)] = ""
    address: _Word = ""
    about: Annotated[str, Meta(max_length=200)] = ""


_Limits = msgspec.defstruct(
    "_Limits",
    [(name, _Word if name == "size" else _Limit, None) for name in LIMIT_NAMES],
    rename=LIMIT_NAMES,
)


def _section(entries: object, kind: type[_Section], prefix: str = "") -> _Section:
    """One table of the file. Keys may be written with `-` or `_`, in any case."""
    if not isinstance(entries, dict):
        raise Problem("cmd_serve.config.not_section", key=shown(prefix.rstrip(".")))
    entries = {key.lower().replace("_", "-"): value for key, value in entries.items()}
    types = {field.encode_name: field.type for field in structs.fields(kind)}
    for key in entries:
        if key not in types:
            known = ", ".join(types)
            raise Problem("cmd_serve.config.unknown", key=shown(prefix + key), known=known)
    try:
        return msgspec.convert(entries, kind)
    except msgspec.ValidationError as error:
        key = str(error).rpartition("`$.")[2].rstrip("`")
        raise _wrong_value(prefix + key, type_info(types[key])) from error


def _wrong_value(key: str, wanted: object) -> Problem:
    if isinstance(wanted, IntType):
        return Problem("cmd_serve.config.not_number", key=key, least=wanted.ge, most=wanted.le)
    if isinstance(wanted, BoolType):
        return Problem("cmd_serve.config.not_switch", key=key)
    if isinstance(wanted, StrType):
        return Problem("cmd_serve.config.not_text", key=key, most=wanted.max_length)
    return Problem("cmd_serve.config.not_section", key=key)


def _limits(entries: object) -> Limits:
    given = structs.asdict(_section(entries, _Limits, "limits."))
    values = {name: value for name, value in given.items() if value is not None}
    if "size" in values:
        values["size"] = read_size(values["size"])
        if values["size"] is None:
            raise Problem("cmd_serve.config.not_size", key=f"limits.{LIMIT_NAMES['size']}")
    return Limits(**values)


def _channel(given_name: str, entries: object) -> Channel:
    name = given_name.lower().replace("_", "-")
    if not re.fullmatch(r"[^\W_][\w-]{0,19}", name) or name in _RESERVED_CHANNELS:
        raise Problem("cmd_serve.config.channel_name", name=shown(name))
    section = _section(entries, _Channel, f"channels.{name}.")
    url = section.url.strip()
    form = section.address.strip() or ("email" if url.startswith("mailto") else "name")
    if form not in ADDRESS_FORMS:
        raise Problem("cmd_serve.config.channel_form", name=name, forms=", ".join(ADDRESS_FORMS))
    channel = Channel(name, url, form, printable(section.about.strip()))
    channel.check()
    return channel


def parse_config(text: str) -> ClubConfig:
    try:
        # Text copied from a web page may have no-break spaces.
        entries = tomllib.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise Problem("cmd_serve.config.not_toml", cause=shown(error, 100)) from error
    file = _section(entries, _File)
    notices = _section(file.notices, _Notices, "notices.")
    channels = [_channel(name, section) for name, section in file.channels.items()]
    web = _section(file.web, _Web, "web.")
    keys = printable(file.authorized_keys.strip())
    return ClubConfig(
        name=printable(file.name.strip()),
        welcome="\n".join(map(printable, file.welcome.strip().splitlines())),
        address=checked_address(file.address),
        limits=_limits(file.limits),
        channels={channel.name: channel for channel in channels},
        web=WebConfig(
            web.port or None,
            checked_url(web.url),
            checked_proxies([web.proxy]),
            web.trusted_network,
        ),
        notice_delay=notices.delay,
        notice_interval=notices.interval,
        # `Path.expanduser` would raise for a user who does not exist.
        authorized_keys=Path(os.path.expanduser(keys)) if keys else None,  # noqa: PTH111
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
