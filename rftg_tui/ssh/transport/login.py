"""Who is on a connection."""

from ipaddress import ip_network

from rftg_tui.club import codes
from rftg_tui.club.control import HostLink, ban_target
from rftg_tui.club.people import People, Person
from rftg_tui.text.catalogue import Problem


def origin_of(address: str) -> str:
    """What counts as one address: with IPv6, one subscriber has a whole /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


class Login:
    def __init__(self, people: People, control: HostLink, address: str) -> None:
        self.address = address
        self.origin = origin_of(address)
        self.name = ""
        """The login name that the client gave."""
        self.fingerprint: str | None = None
        """Set only once the key's signature has been verified."""
        self.guest_code: str | None = None
        self.is_new = False
        self._people, self._control = people, control
        self._person: Person | None = None

    @property
    def banned(self) -> bool:
        person = ban_target(self._person) if self._person else None
        return self._control.is_banned(self.address, self.fingerprint, person)

    def guest_with(self, code: str) -> Person:
        if guest := self._people.with_code(code):
            return guest
        raise Problem("club.refused.guest_code")

    def become_guest(self, code: str) -> None:
        self._person, self.guest_code, self.is_new = self.guest_with(code), code.lower(), False

    def identify(self) -> Person:
        """The person on this connection, who is entered in the database if new."""
        people = self._people
        if self._person is None and not self.banned:
            if codes.is_guest_code(self.name):
                self.become_guest(self.name)
            elif self.fingerprint is None:
                self._person, self.guest_code = people.add_guest(self.name)
                self.is_new = True
            elif known := people.with_key(self.fingerprint):
                self._person = known
            else:
                self._person, self.is_new = people.add(self.name, self.fingerprint), True
        if self._person is None or self.banned:
            raise Problem("club.refused.banned")
        return self._person
