"""A club that was private stays so until the host opens it."""

import os
from pathlib import Path

from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.system.reading import read_file
from rftg_tui.system.storage import write_atomically


def last_key_file(folder: DataFolder) -> Path | None:
    """The `authorized_keys` with which the club last ran, if it was private."""
    try:
        return Path(os.fsdecode(read_file(folder.private).rstrip(b"\r\n")))
    except FileNotFoundError:
        return None


def remember_key_file(folder: DataFolder, keys: Path | None) -> None:
    """It is kept outside the database, so that losing or restoring that cannot open the club."""
    if keys is None:
        folder.private.unlink(missing_ok=True)
    elif keys.absolute() != last_key_file(folder):
        write_atomically(folder.private, os.fsencode(keys.absolute()) + b"\n")
