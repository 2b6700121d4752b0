"""One line of an `authorized_keys` file, read as sshd(8) reads it.

asyncssh's own reader skips the options that it does not know, which lets in too many.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from math import inf

import asyncssh

_OPTION = re.compile(r'([\w-]+)(?:="((?:\\"|[^"])*+)")?(,|[ \t]+)')
_KEY = re.compile(r"(?:ssh|ecdsa|sk|rsa)-\S+[ \t]+AAAA\S+")
_KEY_DATA = re.compile(r"(?:ssh|ecdsa|sk|rsa)-[\w@.-]+[ \t]+AAAA")
_EXPIRY = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?", re.I | re.ASCII)
_WITHOUT_EFFECT = {
    f"{prefix}{name}"
    for prefix in ("", "no-")
    for name in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
} | {"no-verify-required"}
"""These are about things that this server never does."""
_VALUES_WITHOUT_EFFECT = {"environment", "permitlisten", "permitopen", "tunnel"}
"""By default sshd ignores `environment` too."""


@dataclass
class KeyLine:
    key: asyncssh.SSHKey
    authority: bool = False
    """The key signs certificates, and does not log in itself."""
    command: str | None = None
    sources: str | None = None
    principals: str | None = None
    expires: float = inf
    terminal: bool = True
    touch: bool = True

    @property
    def enforced_options(self) -> dict[str, object]:
        """Those that asyncssh enforces, under its names for them."""
        return {
            "command": self.command,
            "principals": self.principals,
            "no-pty": not self.terminal,
            "no-touch-required": not self.touch,
        }

    def allows_address(self, address: str) -> bool:
        if self.sources is None:
            return True
        patterns = self.sources.lower().split(",")
        matching = [one for one in patterns if _matches(one.removeprefix("!"), address)]
        return bool(matching) and not any(one.startswith("!") for one in matching)


def _matches(pattern: str, address: str) -> bool:
    """Host names are not looked up, as with sshd's default `UseDNS no`."""
    try:
        return ip_address(address) in ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern.replace("[", "[[]"))


def _checked_sources(patterns: str) -> str:
    for pattern in patterns.split(","):
        if "/" in pattern or not pattern.removeprefix("!"):
            ip_network(pattern.removeprefix("!"))
    return patterns


def _expiry(text: str) -> float:
    if not (found := _EXPIRY.fullmatch(text)):
        raise ValueError(f"expiry-time {text!r} is not YYYYMMDD[HHMM[SS]][Z]")
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
    zone = UTC if found[7] else None
    return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()


def _set_flag(line: KeyLine, name: str) -> None:
    if name == "cert-authority":
        line.authority = True
    elif name in ("pty", "no-pty", "restrict"):
        line.terminal = name == "pty"
    elif name in ("touch-required", "no-touch-required"):
        line.touch = name == "touch-required"
    elif name not in _WITHOUT_EFFECT:
        raise ValueError(f"the option {name} is not supported")


def _set_value(line: KeyLine, name: str, value: str) -> None:
    if name == "expiry-time":
        line.expires = min(line.expires, _expiry(value))
    elif name == "command" and line.command is None:
        line.command = value
    elif name == "from" and line.sources is None:
        line.sources = _checked_sources(value)
    elif name == "principals" and line.principals is None:
        line.principals = value
    elif name not in _VALUES_WITHOUT_EFFECT:
        raise ValueError(f"the option {name}= is repeated or not supported")


def read_key_line(text: str) -> KeyLine:
    """Raises ValueError, with the reason, for a line that cannot be honored in full."""
    text = text.strip()
    options = []
    more = not _KEY.match(text)
    while more and (option := _OPTION.match(text)):
        options.append((option[1].lower(), option[2]))
        text = text[option.end() :]
        more = option[3] == ","
    if more or not (key := _KEY.match(text)):
        raise ValueError("it is not a public key, or its options are malformed")
    if len(_KEY_DATA.findall(text)) > 1:
        raise ValueError("it has two keys run together, and each needs a line of its own")
    line = KeyLine(asyncssh.import_public_key(" ".join(key[0].split())))
    for name, value in options:
        if value is None:
            _set_flag(line, name)
        else:
            _set_value(line, name, value.replace('\\"', '"'))
    if line.principals is not None and not line.authority:
        raise ValueError("principals= needs cert-authority")
    return line
