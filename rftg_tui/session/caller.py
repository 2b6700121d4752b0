"""Who is calling, as far as a door knows, and whether there is room for them."""

from dataclasses import dataclass

from rftg_tui.club.host.limits import Limits
from rftg_tui.text.catalogue import Problem


@dataclass
class Caller:
    """One connection's visits share it, so that a new guest stays the same guest."""

    address: str
    name: str = ""
    """The login name that the client gave."""
    fingerprint: str | None = None
    """Set only once the key's signature has been verified."""
    guest_code: str | None = None
    by_code: bool = False
    """A private club has let them in only for the code that is their login name."""


def check_room(limits: Limits, origins: list[str], origin: str) -> None:
    """`origins` has one for each caller whom the door has let in."""
    if origins.count(origin) >= limits.per_address:
        raise Problem("ssh.refused.per_address", n=limits.per_address)
    if len(origins) >= limits.sessions:
        raise Problem("ssh.refused.sessions", n=limits.sessions)
