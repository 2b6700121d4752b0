"""Who logs in: a member, a guest, someone with an invitation, or a newcomer."""

from itertools import count
from typing import NamedTuple

from rftg_tui.club.members import codes
from rftg_tui.club.members.bans import origin_of
from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.stores import Stores
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable


class Arrival(NamedTuple):
    person: Person
    is_new: bool = False
    guest_code: str | None = None
    unsaved: bool = False
    """The disk is full, so this newcomer is not entered anywhere and can only look."""
    linked: bool = False
    """The key has just been added to the person."""


class Entrance:
    def __init__(self, stores: Stores) -> None:
        self._invitations = stores.invitations
        self._stores = stores
        self._people = stores.people
        self._keys = stores.keys
        self._unsaved_ids = count(-1, -1)

    def has_invited(self, fingerprint: str) -> bool:
        return self._invitations.admit(self._people.with_key(fingerprint))

    def takes_code(self, login: str, fingerprint: str | None) -> bool:
        """Whether this login name lets into a private club someone who is not listed."""
        guest = self._people.with_code(login)
        if self._invitations.unused(login) or self._invitations.admit(guest):
            return True
        is_new_key = fingerprint is not None and not self._people.with_key(fingerprint)
        return is_new_key and self._keys.maker_of(login) is not None

    def identify(
        self, login: str, fingerprint: str | None, address: str, by_code: bool = False
    ) -> Arrival:
        """Someone new is entered in the database. `by_code` says that `takes_code` let them in."""
        self._check_bans(address, fingerprint, None)
        known = self._people.with_key(fingerprint) if fingerprint else None
        if by_code and not self.takes_code(login, fingerprint):
            raise Problem("club.refused.club_invitation")
        if codes.is_guest_code(login) and (guest := self._people.with_code(login)):
            arrival = Arrival(guest, guest_code=login.strip().lower())
        elif codes.is_club_invitation(login) and (by_code or not known):
            arrival = self._accept(login, fingerprint, known)
        elif known:
            arrival = Arrival(known)
        elif by_code and fingerprint:
            arrival = self._link(login, fingerprint, address)
        else:
            arrival = self._enter(self._as_name(login), fingerprint)
        self._check_bans(address, fingerprint, arrival.person)
        self._people.note_visit(arrival.person, fingerprint)
        return arrival

    def _check_bans(self, address: str, fingerprint: str | None, person: Person | None) -> None:
        if self._stores.bans.keep_out(address, fingerprint, person):
            raise Problem("club.refused.banned")

    def _accept(self, code: str, fingerprint: str | None, known: Person | None) -> Arrival:
        with self._stores.db.writing():
            invitation = self._invitations.unused(code)
            if invitation is None:
                raise Problem("club.refused.club_invitation")
            arrival = Arrival(known) if known else self._enter(invitation.name, fingerprint)
            arrival.person.check_entered()
            self._invitations.use(invitation, arrival.person)
        return arrival

    def _link(self, code: str, fingerprint: str, address: str) -> Arrival:
        with self._stores.db.writing():
            person = self._keys.redeem(code, fingerprint, origin_of(address))
            self._keys.vouch_for(fingerprint)
        return Arrival(person, linked=True)

    def _as_name(self, login: str) -> str:
        """A code that is given as the login name must not become a name that everyone reads."""
        if codes.is_guest_code(login):
            raise Problem("club.refused.guest_code")
        if self._keys.maker_of(login):
            raise Problem("club.refused.link_as_login")
        if self._stores.tables.with_invitation(codes.as_code(printable(login))):
            raise Problem("club.refused.invitation_as_login")
        return "" if codes.resembles_code(login) else login

    def _enter(self, name: str, fingerprint: str | None) -> Arrival:
        try:
            if fingerprint is None:
                guest, code = self._people.add_guest(name)
                return Arrival(guest, is_new=True, guest_code=code)
            return Arrival(self._people.add(name, fingerprint), is_new=True)
        except StorageError:
            unsaved = Person(next(self._unsaved_ids), "guest~", None)
            return Arrival(unsaved, is_new=True, unsaved=True)
