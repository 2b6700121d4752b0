"""The seats of a person's last game, which the new-game form starts from."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rftg_core.chance import DrawRule
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.game.seats import PlayerKind
from rftg_tui.system import folders, storage
from rftg_tui.system.reading import read_file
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
