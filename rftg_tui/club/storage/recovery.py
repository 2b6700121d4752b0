"""At a start, saves that are ahead of the database go back to their players, or are set aside."""

import logging

from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.stored import game_id
from rftg_tui.club.members import codes
from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.storage.roster import Roster, RosterSeat, read_roster
from rftg_tui.club.stores import Stores
from rftg_tui.game.daily import day_of
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem, words

_log = logging.getLogger(__name__)


def recover_games(stores: Stores) -> None:
    _drop_removed_tables(stores)
    known = stores.tables.ids()
    unfinished = {listing.id for listing in stores.tables.not_ended()}
    # The newest roster has a person's latest nickname.
    for number in reversed(stores.folder.saved_tables()):
        try:
            if number in unfinished or number not in known:
                _catch_up(stores, number)
        except (OSError, StorageError) as error:
            cause = getattr(error, "cause", error)
            _log.error("%s is left as it is: %s", stores.folder.save(number), cause)


def _drop_removed_tables(stores: Stores) -> None:
    removed = set(stores.folder.removed_tables())
    for number in removed & {*stores.tables.ids(), *stores.folder.saved_tables()}:
        try:
            stores.folder.set_game_aside(number, "its table was removed")
            stores.tables.delete(number)
        except (OSError, StorageError) as error:
            _log.error("table %d cannot be removed: %s", number, getattr(error, "cause", error))


def _catch_up(stores: Stores, number: int) -> None:
    roster = read_roster(stores.folder.roster(number))
    for seat in filter(None, roster.seats if roster else ()):
        stores.keys.catch_up(seat.person)
    row = stores.tables.get(number)
    if row and stores.tables.is_unreadable(row):
        return
    if row is None or row.status == "open":
        _take_in(stores, number, row, roster)
    elif roster and roster.game == row.game and len(roster.seats) == len(row.seats):
        left = [seat.resigned for seat in row.seats]
        _note_departures(row, roster)
        if row.status != "playing" or left != [seat.resigned for seat in row.seats]:
            stores.tables.store(row)


def _note_departures(listing: Listing, roster: Roster) -> None:
    for seat, known in zip(listing.seats, roster.seats, strict=True):
        if known and known.resigned:
            seat.resigned = True
            seat.forfeited = known.forfeited
    if roster.called_off:
        listing.end_early("called_off", roster.ended or roster.started)


def _take_in(stores: Stores, number: int, row: Listing | None, roster: Roster | None) -> None:
    """`row` is the table that the database still has open under this number."""
    save = stores.folder.save(number)
    try:
        game = open_game(save).table
        if roster and (roster.game, len(roster.seats)) != (game_id(game), len(game.seats)):
            roster = None
        with stores.db.writing():
            listing = _listing(stores, number, game, roster, row)
            if row and not set(row.people) & set(listing.people):
                _renumber(stores, listing)
            stores.leagues.take_back(listing)
            stores.tables.store(listing)
    except StorageError:
        raise
    except Problem as problem:
        stores.folder.set_game_aside(number, problem.describe(words("en")))
        return
    names = ", ".join(seat.name for seat in listing.seats if seat.person)
    _log.warning("%s was not in the database; it is table %d of %s", save, listing.id, names)


def _renumber(stores: Stores, listing: Listing) -> None:
    """The number belongs to other people's table."""
    old = listing.id
    listing.id = stores.tables.next_id(stores.folder.used_numbers())
    if stores.folder.roster(old).exists():
        stores.folder.roster(old).replace(stores.folder.roster(listing.id))
    stores.folder.save(old).rename(stores.folder.save(listing.id))
    listing.invitation = listing.invitation and codes.new_invitation()


def _listing(
    stores: Stores, number: int, game: Table, roster: Roster | None, row: Listing | None
) -> Listing:
    listing = Listing(number, 0, "playing", codes.new_invitation(), 0, False)
    listing.game = game_id(game)
    if day := day_of(game):
        listing.daily = day.isoformat()
    for index, (name, kind) in enumerate(zip(game.record.names, game.seats, strict=True)):
        if kind == "human":
            person = _player(stores, name, roster.seats[index] if roster else None)
            listing.seats.append(TableSeat(person.nickname, person.id))
        else:
            listing.seats.append(TableSeat(name, bot=kind))
    if not listing.people or len(set(listing.people)) < len(listing.people):
        raise Problem("cmd_serve.unknown_players")
    listing.owner = listing.people[0]
    if terms := roster or row:
        holder = stores.tables.with_invitation(terms.invitation or "")
        if holder is None or holder.id == number:
            listing.invitation = terms.invitation
        listing.clock = terms.clock
        listing.hints = terms.hints
        listing.rated = terms.rated
        listing.league = terms.league
        listing.league_round = terms.league_round
        listing.started = terms.started
    if roster:
        _note_departures(listing, roster)
    return listing


def _player(stores: Stores, name: str, known: RosterSeat | None) -> Person:
    """With no roster, all there is to go by is the nickname."""
    if person := stores.people.recognize(known.person) if known else stores.people.named(name):
        return person
    raise Problem("cmd_serve.unknown_players")
