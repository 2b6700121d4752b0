"""The seats of the last game that was set up in the app, which the next one starts from."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rftg_core.chance import DrawRule
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.game.table import PlayerKind
from rftg_tui.system import storage
from rftg_tui.text.safe import MAX_NAME


class LastTable(Struct):
    format: Literal[1]
    seats: Annotated[
        list[tuple[PlayerKind, Annotated[str, Meta(max_length=MAX_NAME)]]],
        Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS),
    ]
    """Who plays each seat, and the name given to it, if any."""
    draw: DrawRule = "d55"


def _path() -> Path:
    return storage.home() / "last-table.json"


def last_table() -> LastTable | None:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=LastTable)
    except (OSError, ValueError, RecursionError):
        return None


def remember_table(table: LastTable) -> None:
    """It is only a convenience, so a failure to store it stops no game."""
    with suppress(OSError):
        storage.write_atomically(_path(), msgspec.json.encode(table))
