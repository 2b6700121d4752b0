"""Who plays a game, and on what terms. It lies beside the save, in case the database is lost."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from rftg_tui.club.games.listing import Count, Moment
from rftg_tui.club.members.people import Identity
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.system.reading import read_file
from rftg_tui.system.storage import write_atomically


class RosterSeat(Struct):
    person: Identity
    resigned: bool
    forfeited: bool


class Roster(Struct):
    format: Literal[1, 2]
    game: str
    invitation: str | None
    clock: Count
    hints: bool
    rated: bool
    league: Count | None
    league_round: Count
    started: Moment
    called_off: bool
    seats: list[RosterSeat | None]
    """None for a bot."""
    ended: Moment = 0
    """Format 1 does not say."""


def write_roster(path: Path, roster: Roster) -> None:
    write_atomically(path, msgspec.json.encode(roster) + b"\n")


def read_roster(path: Path) -> Roster | None:
    try:
        return msgspec.json.decode(read_file(path), type=Roster)
    except (OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def end_of_game(folder: DataFolder, table: int) -> float:
    """When a game ended, as its roster says; or else when its save was last written."""
    roster = read_roster(folder.roster(table))
    if roster and roster.ended:
        return roster.ended
    try:
        return folder.save(table).stat().st_mtime
    except OSError:
        return 0
