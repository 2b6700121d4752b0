"""The seats of a person's last game, which the new-game form starts from."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct

from rftg_core.chance import DrawRule
from rftg_tui.game.seats import ONE_A_SEAT, Name, PlayerKind
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import read_file


class LastTable(Struct):
    format: Literal[1]
    seats: Annotated[list[tuple[PlayerKind, Name]], ONE_A_SEAT]
    """Who plays each seat, and the name given to it, if any."""
    draw: DrawRule = "d55"


def _path() -> Path:
    return folders.home() / "last-table.json"


def last_table() -> LastTable | None:
    try:
        return msgspec.json.decode(read_file(_path()), type=LastTable)
    except (OSError, ValueError, RecursionError):
        return None


def remember_table(seats: Sequence[tuple[PlayerKind, str]], draw: DrawRule, own_name: str) -> None:
    """It is only a convenience, so a failure to store it stops no game."""
    # The person's own name is left blank, so that a new one in the settings takes its place.
    given = [(kind, "" if name == own_name else name.strip()) for kind, name in seats]
    with suppress(OSError):
        storage.write_atomically(_path(), msgspec.json.encode(LastTable(1, given, draw)))
