"""Who plays a game, and on what terms. It lies beside the save, in case the database is lost."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from rftg_tui.club.games.listing import Count, Listing, Moment, TableSeat
from rftg_tui.club.members.people import Identity
from rftg_tui.club.storage.folder import DataFolder, read_struct, write_struct
from rftg_tui.club.stores import Stores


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


def _roster_seat(stores: Stores, seat: TableSeat) -> RosterSeat | None:
    identity = stores.people.identity(seat.person or 0)
    return RosterSeat(identity, seat.resigned, seat.forfeited) if identity else None


def write_roster(stores: Stores, listing: Listing) -> None:
    roster = Roster(
        format=2,
        game=listing.game or "",
        invitation=listing.invitation,
        clock=listing.clock,
        hints=listing.hints,
        rated=listing.rated,
        league=listing.league,
        league_round=listing.league_round,
        started=listing.started,
        called_off=listing.status == "called_off",
        seats=[_roster_seat(stores, seat) for seat in listing.seats],
        ended=listing.ended,
    )
    write_struct(stores.folder.roster(listing.id), roster)


def read_roster(path: Path) -> Roster | None:
    return read_struct(path, Roster)


def end_of_game(folder: DataFolder, table: int) -> float:
    """When a game ended, as its roster says; or else when its save was last written."""
    roster = read_roster(folder.roster(table))
    if roster and roster.ended:
        return roster.ended
    try:
        return folder.save(table).stat().st_mtime
    except OSError:
        return 0
