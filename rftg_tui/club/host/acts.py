"""What the host has put right. Each act is a file, so that no restore takes it back."""

import logging
import secrets
from typing import Literal

import msgspec
from msgspec import Struct

from rftg_tui.club.games.listing import Count, Listing, Moment
from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.members.people import skeleton
from rftg_tui.club.messages.chat import delete_message
from rftg_tui.club.storage.folder import DataFolder, read_struct, write_struct
from rftg_tui.text.catalogue import Problem

_log = logging.getLogger(__name__)


class Act(Struct, omit_defaults=True):
    format: Literal[1]
    at: Moment
    kind: Literal["annul", "correct", "delete"]
    number: Count
    """Of the table, or of the message."""
    who: str
    """The players, by their new places; or the message's author."""
    reason: str = ""
    game: str | None = None
    places: list[Count] = []
    """By seat."""
    said: Moment = 0
    """When the message was written, which tells it from a later one with its number."""


def write_act(folder: DataFolder, act: Act) -> None:
    write_struct(folder.acts / f"{act.at:.0f}-{secrets.token_hex(4)}.json", act)


def read_acts(folder: DataFolder) -> list[Act]:
    """The oldest first."""
    acts = (read_struct(path, Act) for path in folder.acts.glob("*.json"))
    return sorted(filter(None, acts), key=lambda act: act.at)


def read_places(listing: Listing, order: list[str]) -> list[int]:
    """By seat, from the names in their order. `Ann=Bo` share a place."""
    seats = {skeleton(seat.name): number for number, seat in enumerate(listing.seats)}
    groups = [[seats.get(skeleton(name), -1) for name in word.split("=")] for word in order]
    if sorted(seat for group in groups for seat in group) != list(range(len(listing.seats))):
        raise Problem("cmd_host.name_all", names=" ".join(seat.name for seat in listing.seats))
    places = [0] * len(listing.seats)
    place = 1
    for group in groups:
        for seat in group:
            places[seat] = place
        place += len(group)
    return places


def _revised(listing: Listing, act: Act) -> Listing:
    revised = msgspec.structs.replace(listing, status="annulled", corrected=False)
    revised.seats = [msgspec.structs.replace(seat, rank=0) for seat in listing.seats]
    if act.kind == "correct":
        revised.status = "over"
        revised.corrected = True
        for seat, place in zip(revised.seats, act.places, strict=False):
            seat.rank = place
            seat.resigned = seat.forfeited = False
    return revised


def carry_out_acts(rooms: Rooms) -> None:
    """Whichever of them the database does not show yet. A table's last one counts."""
    acts = read_acts(rooms.folder)
    for act in acts:
        if act.kind == "delete" and delete_message(rooms.stores.db, act.number, act.said):
            _log.info("message %d, by %s, is deleted", act.number, act.who)
    for act in {act.number: act for act in acts if act.kind != "delete"}.values():
        _revise(rooms, act)


def _revise(rooms: Rooms, act: Act) -> None:
    tables = rooms.tables
    listing = tables.with_game(act.game) if act.game else tables.get(act.number)
    if listing is None:
        if act.kind == "annul" and not tables.get(act.number):
            rooms.stores.ratings.revise(act.number, None)
        return
    revised = _revised(listing, act)
    if listing.status not in ("over", "annulled") or listing.fault or revised == listing:
        return
    places = {seat.person: seat.rank for seat in revised.seats if seat.person}
    with rooms.stores.db.writing():
        tables.store(revised)
        rooms.stores.ratings.revise(listing.id, places if revised.corrected else None)
    _log.info("table %d is %s: %s", listing.id, act.kind, act.who)
    key = "club.table.was_corrected" if revised.corrected else "club.table.annulled"
    rooms.unload(listing.id, Problem(key, table=listing.id))
    rooms.announce(revised.people, revised, "corrected" if revised.corrected else "annulled")
