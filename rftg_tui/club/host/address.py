"""Where players find the club, in the words of `ssh`."""

import re

from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

_ADDRESS = re.compile(r"(?:(\w[\w.-]*)|\[([0-9A-Fa-f:.]+)\])(?::([1-9][0-9]{0,4}))?")
_SSH_PORT = 22


def checked_address(typed: str) -> str:
    """`HOST` or `HOST:PORT`, or nothing. Players paste it into a shell."""
    address = typed.strip()
    if address and not _ADDRESS.fullmatch(address):
        raise Problem("cmd_serve.config.bad_address", address=shown(address))
    return address


def destination(address: str, host: str, port: int) -> str:
    """Such as `-p 2222 example.org`. What `address` leaves open is as the server listens."""
    if found := _ADDRESS.fullmatch(address):
        host = found[1] or found[2]
        port = int(found[3] or port)
    return host if port == _SSH_PORT else f"-p {port} {host}"


def as_user(club: str, login: str) -> str:
    """A destination with a login name."""
    *options, host = club.split(" ")
    return " ".join([*options, f"{login}@{host}"])
