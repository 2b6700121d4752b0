"""Who is calling, as far as a door knows."""

from dataclasses import dataclass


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
