"""Where the program keeps things."""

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
