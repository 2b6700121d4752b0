"""The server's own key."""

from pathlib import Path

import asyncssh

from rftg_tui.system.storage import write_atomically
from rftg_tui.text.catalogue import Problem


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Made on the first start. A damaged one is not replaced: every client would cry foul."""
    path = folder / "host_key"
    if not path.exists():
        write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except ValueError as error:
        raise Problem("cmd_serve.bad_host_key", file=path) from error
