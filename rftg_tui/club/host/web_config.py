"""How the host wants the door for browsers: its port, its address, and whom to believe."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from rftg_tui.club.members.bans import as_network
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

_URL = re.compile(r"https?://(\w[\w.-]*|\[[0-9a-f:.]+\])(:[1-9][0-9]{0,4})?", re.ASCII)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


@dataclass(frozen=True)
class WebConfig:
    port: int | None = None
    """None keeps the door shut."""
    url: str = ""
    """What browsers ask for, if that is a proxy."""
    proxies: tuple[str, ...] = ()
    """The networks whose forwarded addresses are believed."""
    trusted_network: bool = False
    """Sign-ins may then leave this machine over plain HTTP."""

    def check(self, host: str) -> None:
        """Refuse a set-up in which every visitor would be turned away."""
        if self.proxies and not self.url:
            raise Problem("cmd_serve.web.needs_url")
        if self.trusted_network or (self.proxies and self.url.startswith("https:")):
            return
        found = _URL.fullmatch(self.url)
        if not is_loopback(found[1].strip("[]") if found else host) or self.url.startswith(
            "https:"
        ):
            raise Problem("cmd_serve.web.plain_http")


def checked_url(typed: str) -> str:
    url = typed.strip().lower().removesuffix("/")
    if url and not _URL.fullmatch(url):
        raise Problem("cmd_serve.web.bad_url", url=shown(typed))
    return url


def checked_proxies(typed: Iterable[str]) -> tuple[str, ...]:
    networks = {word: as_network(word) for text in typed for word in text.replace(",", " ").split()}
    for word, network in networks.items():
        if network is None:
            raise Problem("cmd_serve.web.bad_proxy", address=shown(word))
    return tuple(filter(None, networks.values()))
