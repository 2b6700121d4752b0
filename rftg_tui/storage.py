"""Where the program keeps things, and how it writes them safely."""

import os
from pathlib import Path


def home() -> Path:
    """The folder for everything stored: `RFTG_HOME`, or the platform's user data folder."""
    if moved := os.environ.get("RFTG_HOME"):
        return Path(moved).expanduser()
    from platformdirs import user_data_path

    return user_data_path("rftg", appauthor=False)


def saves_folder() -> Path:
    return home() / "saves"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file with all of `data` or not at all, and flush it to disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
