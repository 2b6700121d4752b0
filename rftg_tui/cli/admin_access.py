"""What `rftg host` does about who gets in, and as whom: keys, links and invitations."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from rftg_tui.cli.admin import FINGERPRINT, Admin
from rftg_tui.club.host.address import as_user
from rftg_tui.club.host.privacy import last_key_file
from rftg_tui.club.members.invitations import Invitations
from rftg_tui.club.members.keys import Keys
from rftg_tui.club.members.people import People, Person, tidy
from rftg_tui.club.timekeeper import DAY, MINUTE, Timekeeper
from rftg_tui.system.reading import decode_text
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown
from rftg_tui.text.times import when


def fingerprint_of(given: str) -> str:
    """From a fingerprint, a public key as OpenSSH writes it, or a file that holds one."""
    if re.fullmatch(FINGERPRINT, given.strip()):
        return given.strip()
    text = given
    with suppress(OSError, ValueError, RuntimeError), Path(given).expanduser().open("rb") as file:
        text = decode_text(file.read(20_000))
    found = re.findall(r"(?:^|\s)((?:ssh|ecdsa|sk)-\S+)\s+(AAAA\S+)", text)
    if len(found) == 1:
        # Only this command needs it, and it is slow to import.
        import asyncssh

        with suppress(ValueError):
            return asyncssh.import_public_key(" ".join(found[0])).get_fingerprint()
    raise Problem("cmd_host.not_a_key", key=shown(given, 60))


class AdminAccess:
    """Each public method returns what to print."""

    def __init__(self, admin: Admin) -> None:
        self.t = admin.t
        self._admin = admin
        self._people = People(admin.database, Timekeeper())
        self._keys = Keys(admin.database, self._people, Timekeeper())
        self._invitations = Invitations(admin.database, Timekeeper())

    def attach(self, who: str, key: str) -> str:
        fingerprint = fingerprint_of(key)
        person = self._keys.attach(self._admin.person(who), fingerprint)
        self._admin.ask_server("refresh", person.id)
        done = self.t("cmd_host.attached", who=person.nickname, key=fingerprint)
        return "\n".join([done, *self._admit(person)])

    def _admit(self, person: Person) -> list[str]:
        """A private club's file may list only the key that is lost."""
        if last_key_file(self._admin.folder) is None or self._invitations.admit(person):
            return []
        number = self._invitations.grant(person)
        return [self.t("cmd_host.admitted", who=person.nickname, n=number)]

    def merge(self, who: str, into: str) -> str:
        gone = self._admin.person(who)
        kept = self._admin.person(into)
        if gone.id == kept.id:
            raise Problem("cmd_host.same_player", who=kept.nickname)
        self._keys.merge(gone, into=kept)
        self._admin.ask_server("refresh", kept.id)
        return self.t("cmd_host.merged", who=gone.nickname, name=kept.nickname)

    def detach(self, who: str, key: str) -> str:
        person = self._admin.person(who)
        removed = self._keys.remove(person, key if key.isdecimal() else fingerprint_of(key))
        self._admin.ask_server("refresh", person.id)
        lines = [self.t("cmd_host.detached", who=person.nickname, key=removed)]
        if self._is_listed(removed):
            lines += self._admit(person)
            lines.append(self.t("cmd_host.still_listed", file=last_key_file(self._admin.folder)))
        return "\n".join(lines)

    def _is_listed(self, fingerprint: str) -> bool:
        from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys

        keys = last_key_file(self._admin.folder)
        with suppress(Problem):
            return bool(keys and AuthorizedKeys(keys).with_fingerprints([fingerprint]))
        return False

    def link(self, who: str) -> str:
        """It lasts a day, since it has yet to reach the player. A script reads the code alone."""
        person = self._admin.person(who)
        code = self._keys.new_code(person, DAY // MINUTE)
        is_private = last_key_file(self._admin.folder) is not None
        command = as_user(self.t.at, code) if is_private else f"{self.t.at} link {code}"
        lines = [*self._admit(person), self.t("cmd_host.link_how", command=command)]
        if address := self._admin.database.fact("web_address"):
            lines.append(self.t("commands.in_browser", url=f"{address}/link/{code}"))
        print(*lines, sep="\n", file=sys.stderr)
        return code

    def recover(self, who: str) -> str:
        guest = self._admin.person(who)
        if not guest.is_guest:
            raise Problem("cmd_host.not_a_guest", who=guest.nickname)
        at = as_user(self.t.at, self._people.new_guest_code(guest))
        return self.t("cmd_host.recovered", who=guest.nickname, at=at)

    def invite(self, name: str, days: int) -> str:
        invitation, code = self._invitations.make(tidy(name), days)
        at = as_user(self.t.at, code)
        told = self.t("cmd_host.invited", n=invitation.id, until=when(invitation.expires), at=at)
        if address := self._admin.database.fact("web_address"):
            told += "\n" + self.t("commands.in_browser", url=f"{address}/invite/{code}")
        return told

    def revoke(self, number: int) -> str:
        invitation = next((one for one in self._invitations.all() if one.id == number), None)
        if invitation is None:
            raise Problem("cmd_host.no_invitation", n=number)
        self._invitations.revoke(invitation)
        if invitation.person:
            self._admin.ask_server("disconnect", invitation.person)
        return self.t("cmd_host.revoked", n=number)
