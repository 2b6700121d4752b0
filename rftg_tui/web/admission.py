"""Who a browser is. Its token stands in for a key, and the club knows only a hash of it."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Final

from rftg_tui.club.club import Club
from rftg_tui.club.host.limits import Allowances
from rftg_tui.club.members import codes
from rftg_tui.club.members.bans import origin_of
from rftg_tui.club.members.keys import BROWSER
from rftg_tui.club.members.people import MAX_NICKNAME, tidy
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.session.caller import Caller, check_room
from rftg_tui.session.visit import Visit
from rftg_tui.text.catalogue import Problem
from rftg_tui.web.browsers import Browser

_TOKEN: Final = re.compile(r"[\w-]{43}", re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def fingerprint_of(token: str) -> str | None:
    if not _TOKEN.fullmatch(token):
        return None
    return BROWSER + hashlib.sha256(token.encode()).hexdigest()[:40]


class Admission:
    """`is_sponsored` says if a private club lists a key of a device's owner, for an address."""

    def __init__(self, club: Club, is_sponsored: Callable[[str, str], bool]) -> None:
        self.browsers: dict[str, Browser] = {}
        self._club = club
        self._limits = club.config.limits
        self._is_sponsored = is_sponsored
        self._sign_ins = Allowances(1 / MINUTE, self._limits.per_address, time.monotonic)

    def knows(self, fingerprint: str, address: str) -> bool:
        club = self._club
        if not club.is_private:
            return club.people.with_key(fingerprint) is not None
        return club.entrance.has_invited(fingerprint) or self._is_sponsored(fingerprint, address)

    def browser(self, fingerprint: str, address: str, language: str) -> Browser | None:
        """None if it has yet to sign in, or is one of the club's devices no longer."""
        known = self.browsers.get(fingerprint)
        # The club ends the visits of a device that is removed, but does not watch a file of keys.
        is_sure = known and known.is_visiting and not self._club.is_private
        if not (is_sure or self.knows(fingerprint, address)):
            if gone := self.browsers.pop(fingerprint, None):
                gone.close_stays(lambda _: True)
            return None
        origin = origin_of(address)
        caller = Caller(address, fingerprint=fingerprint)
        arrive = partial(Visit, self._club, caller, {"LANG": language})
        if fingerprint not in self.browsers:
            self._check_room(origin)
            self.browsers[fingerprint] = Browser(origin, arrive)
        browser = self.browsers[fingerprint]
        browser.origin = origin
        browser.arrive = arrive
        return browser

    def language_of(self, token: str) -> str | None:
        """That of a browser that is visiting."""
        browser = self.browsers.get(fingerprint_of(token) or "")
        stays = browser.stays.values() if browser else ()
        return next((stay.visit.settings.t.language for stay in stays), None)

    def invited_name(self, code: str) -> str:
        """The name that the host has given with an invitation, which must still be good."""
        invitation = self._club.invitations.unused(code.strip().lower())
        if invitation is None:
            raise Problem("web.refused.invitation")
        return invitation.name

    def _check_room(self, origin: str) -> None:
        check_room(self._limits, [one.origin for one in self.browsers.values()], origin)

    def sign_in(self, fingerprint: str, address: str, name: str, code: str) -> None:
        """With a link code as its maker; otherwise as someone new, by the host's code or none."""
        club = self._club
        if not self._sign_ins.take(origin_of(address)):
            raise Problem("web.refused.sign_ins")
        self._check_room(origin_of(address))
        code = code.strip().lower()
        if code and not codes.is_club_invitation(code):
            if not club.entrance.takes_code(code, fingerprint) or codes.is_guest_code(code):
                raise Problem("web.refused.code")
            club.identify(code, fingerprint, address, by_code=True)
        elif code:
            person = club.identify(code, fingerprint, address, by_code=True).person
            if tidy(name) and tidy(name) != person.nickname:
                club.people.rename(person, club.people.free_name(name), first=True)
        elif club.is_private:
            raise Problem("web.refused.private")
        elif not tidy(name) or codes.resembles_code(name) or codes.is_club_invitation(name):
            raise Problem("club.refused.nickname", limit=MAX_NICKNAME)
        elif club.people.named(tidy(name)):
            raise Problem("web.refused.name_taken", name=tidy(name))
        else:
            club.identify(name, fingerprint, address).person.check_entered()

    def sweep(self, everything: bool = False) -> None:
        for fingerprint, browser in list(self.browsers.items()):
            browser.close_stays(lambda stay: everything or stay.is_over)
            if not (browser.stays or browser.lock.locked()):
                del self.browsers[fingerprint]
