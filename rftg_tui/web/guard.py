"""Where a request really comes from, and whether it can be believed."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Final, NamedTuple

from aiohttp import hdrs, web
from yarl import URL

from rftg_tui.club.host.web_config import WebConfig, is_loopback

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Server": "rftg",
}
_FORWARDING: Final = (hdrs.FORWARDED, hdrs.X_FORWARDED_FOR, hdrs.X_FORWARDED_PROTO, "X-Real-IP")


class Source(NamedTuple):
    address: str
    scheme: str
    is_safe: bool
    """Whether a sign-in may travel this way."""


def _is_proxy(address: str, config: WebConfig) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in ip_network(proxy) for proxy in config.proxies)
    return False


def _last(request: web.Request, header: str) -> str:
    """A proxy adds its own value after whatever the client sent."""
    return ",".join(request.headers.getall(header, ())).rpartition(",")[2].strip()


def source_of(request: web.Request, config: WebConfig) -> Source:
    peer = request.remote or ""
    is_forwarded = any(header in request.headers for header in _FORWARDING)
    if is_forwarded and _is_proxy(peer, config):
        with suppress(ValueError):
            address = str(ip_address(_last(request, hdrs.X_FORWARDED_FOR)))
            if _last(request, hdrs.X_FORWARDED_PROTO) == "https":
                return Source(address, "https", is_safe=True)
            return Source(address, "http", config.trusted_network)
    # A proxy that nobody has named, or a name that resolves to this machine, only looks local.
    is_local = is_loopback(peer) and is_loopback(request.url.host or "") and not is_forwarded
    return Source(peer, "http", is_local or config.trusted_network)


def comes_from_own_page(request: web.Request, source: Source, club_url: str) -> bool:
    sender = request.headers.get(hdrs.ORIGIN) or request.headers.get(hdrs.REFERER, "")
    own = f"{source.scheme}://{request.host}"
    with suppress(ValueError):
        return URL(sender).origin() in (URL(own), URL(club_url))
    return False
