"""Who is on a connection."""

from rftg_tui.club.club import Arrival, Club
from rftg_tui.club.members.bans import origin_of
from rftg_tui.club.members.people import Person
from rftg_tui.text.catalogue import Problem


class Login:
    arrival: Arrival
    """Known once a session has started."""

    def __init__(self, club: Club, address: str) -> None:
        self.address = address
        self.origin = origin_of(address)
        self.name = ""
        """The login name that the client gave."""
        self.fingerprint: str | None = None
        """Set only once the key's signature has been verified."""
        self.guest_code: str | None = None
        self._club = club

    def guest_with(self, code: str) -> Person:
        if guest := self._club.people.with_code(code):
            return guest
        raise Problem("club.refused.guest_code")

    def become_guest(self, code: str) -> None:
        self.guest_with(code)
        self.guest_code = code

    def identify(self) -> Person:
        """Asked for each session, since a key may meanwhile have been linked or removed."""
        name = self.guest_code or self.name
        self.arrival = self._club.identify(name, self.fingerprint, self.address)
        self.guest_code = self.arrival.guest_code
        return self.arrival.person
