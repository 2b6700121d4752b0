"""The keys and certificates that may enter a private server."""

import logging
import time
from collections.abc import Collection
from copy import copy
from pathlib import Path

import asyncssh
from asyncssh.public_key import CERT_TYPE_USER, SSHOpenSSHCertificate

from rftg_tui.ssh.transport.key_options import KeyLine, read_key_line
from rftg_tui.system.reading import decode_text, read_file
from rftg_tui.text.catalogue import Problem

_log = logging.getLogger(__name__)


def for_login(certificate: SSHOpenSSHCertificate, name: str) -> SSHOpenSSHCertificate:
    """A certificate that names nobody is good for any login name, which here is only a nickname.

    asyncssh would refuse it, and `ssh-keygen -s` makes such ones by default.
    """
    named = copy(certificate)
    named.principals = certificate.principals or [name]
    return named


def _certificate_fault(line: KeyLine, certificate: SSHOpenSSHCertificate, name: str) -> str | None:
    principal = name if line.principals is None else None
    try:
        for_login(certificate, name).validate(CERT_TYPE_USER, principal)
    except ValueError as error:
        return str(error)
    if line.principals is not None and {*line.principals.split(",")}.isdisjoint(
        certificate.principals
    ):
        return "the certificate has none of the listed principals"
    forced = certificate.options.get("force-command")
    if None not in (forced, line.command) and forced != line.command:
        return "the certificate forces another command"
    return None


class AuthorizedKeys:
    """An OpenSSH `authorized_keys` file, which may be edited while the server runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text: str | None = None
        self._lines: dict[int, KeyLine] = {}
        try:
            self._read()
        except OSError as error:
            raise Problem("cmd_serve.unreadable", file=path, cause=error.strerror) from error
        if not self._lines:
            raise Problem("cmd_serve.no_keys", file=path)

    def _read(self) -> None:
        text = decode_text(read_file(self._path))
        if text == self._text:
            return
        self._text = text
        self._lines = {}
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    self._lines[number] = read_key_line(line)
                except (ValueError, OverflowError, OSError) as error:
                    _log.warning("%s: line %d is refused: %s", self._path, number, error)

    def _follow_file(self) -> None:
        try:
            self._read()
        except OSError as error:
            _log.error(
                "no listed key gets in, as %s cannot be read: %s", self._path, error.strerror
            )
            self._text = None
            self._lines = {}

    def with_fingerprints(self, fingerprints: Collection[str]) -> list[asyncssh.SSHKey]:
        self._follow_file()
        listed = (line.key for line in self._lines.values()) if fingerprints else ()
        return [key for key in listed if key.get_fingerprint() in fingerprints]

    def sponsoring(self, sponsors: Collection[str], address: str) -> KeyLine | None:
        """The line of a listed key with one of these fingerprints that admits this address."""
        lines = (self.admitting(key, "", address) for key in self.with_fingerprints(sponsors))
        return next(filter(None, lines), None)

    def admitting(
        self, offered: asyncssh.SSHKey | SSHOpenSSHCertificate, name: str, address: str
    ) -> KeyLine | None:
        """The first line that admits a key or a certificate under this login name."""
        self._follow_file()
        certificate = offered if isinstance(offered, SSHOpenSSHCertificate) else None
        listed = offered.signing_key if isinstance(offered, SSHOpenSSHCertificate) else offered
        for number, line in self._lines.items():
            if line.key.public_data != listed.public_data or line.authority != bool(certificate):
                continue
            fault = _certificate_fault(line, certificate, name) if certificate else None
            if line.expires < time.time():
                fault = "it has expired"
            elif not line.allows_address(address):
                fault = "from= does not allow this address"
            if fault is None:
                return line
            _log.info("%s: line %d does not admit %s: %s", self._path, number, address, fault)
        return None
