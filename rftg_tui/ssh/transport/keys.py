"""The server's own key, and the keys that may enter a private server."""

import logging
from pathlib import Path

import asyncssh

from rftg_tui.system.storage import decode_text, write_atomically
from rftg_tui.text.catalogue import Problem

_log = logging.getLogger(__name__)


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made on the first start. A damaged one is not replaced: every client would cry foul."""
    path = folder / "host_key"
    if not path.exists():
        write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise Problem("cmd_serve.bad_host_key", file=path) from error


class AuthorizedKeys:
    """An OpenSSH `authorized_keys` file, which may be edited while the server runs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text: str | None = None
        self._keys: asyncssh.SSHAuthorizedKeys | None = None
        try:
            self._read()
        except OSError as error:
            raise Problem("cmd_serve.unreadable", file=path, cause=error.strerror) from error
        if self._keys is None:
            raise Problem("cmd_serve.no_keys", file=path)

    def _read(self) -> None:
        text = decode_text(self._path.read_bytes())
        if text == self._text:
            return
        self._text, usable = text, []
        for number, line in enumerate(text.splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    asyncssh.import_authorized_keys(line)
                    usable.append(line)
                except ValueError:
                    _log.warning("%s: line %d is not a public key", self._path, number)
        self._keys = asyncssh.import_authorized_keys("\n".join(usable)) if usable else None

    def admit(self, key: asyncssh.SSHKey, address: str) -> bool:
        try:
            self._read()
        except OSError as error:
            _log.error("nobody is let in, as %s cannot be read: %s", self._path, error.strerror)
            return False
        return self._keys is not None and self._keys.validate(key, address, address) is not None
