"""At a start, saves that are ahead of the database go back to their players, or are set aside."""

import logging

from rftg_tui.club.contests.leagues import Leagues
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.stored import game_id
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.members import codes
from rftg_tui.club.members.keys import Keys
from rftg_tui.club.members.people import People, Person
from rftg_tui.club.storage.database import Database, StorageError
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.storage.roster import Roster, RosterSeat, read_roster
from rftg_tui.game.daily import day_of
from rftg_tui.game.table import Table
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem, words

_log = logging.getLogger(__name__)


class Recovery:
    def __init__(
        self,
        folder: DataFolder,
        database: Database,
        tables: Tables,
        people: People,
        keys: Keys,
        leagues: Leagues,
    ) -> None:
        self._folder = folder
        self._db = database
        self._tables = tables
        self._people = people
        self._keys = keys
        self._leagues = leagues

    def run(self) -> None:
        self._drop_removed_tables()
        known = self._tables.ids()
        unfinished = {listing.id for listing in self._tables.not_ended()}
        # The newest roster has a person's latest nickname.
        for number in reversed(self._folder.saved_tables()):
            try:
                if number in unfinished or number not in known:
                    self._catch_up(number)
            except (OSError, StorageError) as error:
                cause = getattr(error, "cause", error)
                _log.error("%s is left as it is: %s", self._folder.save(number), cause)

    def _drop_removed_tables(self) -> None:
        removed = set(self._folder.removed_tables())
        for number in removed & {*self._tables.ids(), *self._folder.saved_tables()}:
            try:
                self._folder.set_game_aside(number, "its table was removed")
                self._tables.delete(number)
            except (OSError, StorageError) as error:
                _log.error("table %d cannot be removed: %s", number, getattr(error, "cause", error))

    def _catch_up(self, number: int) -> None:
        roster = read_roster(self._folder.roster(number))
        for seat in filter(None, roster.seats if roster else ()):
            self._keys.catch_up(seat.person)
        row = self._tables.get(number)
        if row and self._tables.is_unreadable(row):
            return
        if row is None or row.status == "open":
            self._take_in(number, row, roster)
        elif roster and roster.game == row.game and len(roster.seats) == len(row.seats):
            left = [seat.resigned for seat in row.seats]
            self._note_departures(row, roster)
            if row.status != "playing" or left != [seat.resigned for seat in row.seats]:
                self._tables.store(row)

    @staticmethod
    def _note_departures(listing: Listing, roster: Roster) -> None:
        for seat, known in zip(listing.seats, roster.seats, strict=True):
            if known and known.resigned:
                seat.resigned = True
                seat.forfeited = known.forfeited
        if roster.called_off:
            listing.status = "called_off"
            listing.ended = roster.ended or roster.started
            for seat in listing.seats:
                seat.awaited = False

    def _take_in(self, number: int, row: Listing | None, roster: Roster | None) -> None:
        """`row` is the table that the database still has open under this number."""
        save = self._folder.save(number)
        try:
            game = open_game(save).table
            if roster and (roster.game, len(roster.seats)) != (game_id(game), len(game.seats)):
                roster = None
            with self._db.writing():
                listing = self._listing(number, game, roster, row)
                if row and not set(row.people) & set(listing.people):
                    self._renumber(listing)
                self._leagues.take_back(listing)
                self._tables.store(listing)
        except StorageError:
            raise
        except Problem as problem:
            self._folder.set_game_aside(number, problem.describe(words("en")))
            return
        names = ", ".join(seat.name for seat in listing.seats if seat.person)
        _log.warning("%s was not in the database; it is table %d of %s", save, listing.id, names)

    def _renumber(self, listing: Listing) -> None:
        """The number belongs to other people's table."""
        old = listing.id
        listing.id = self._tables.next_id(self._folder.used_numbers())
        if self._folder.roster(old).exists():
            self._folder.roster(old).replace(self._folder.roster(listing.id))
        self._folder.save(old).rename(self._folder.save(listing.id))
        listing.invitation = listing.invitation and codes.new_invitation()

    def _listing(
        self, number: int, game: Table, roster: Roster | None, row: Listing | None
    ) -> Listing:
        listing = Listing(number, 0, "playing", codes.new_invitation(), 0, False)
        listing.game = game_id(game)
        if day := day_of(game):
            listing.daily = day.isoformat()
        for index, (name, kind) in enumerate(zip(game.record.names, game.seats, strict=True)):
            if kind == "human":
                person = self._player(name, roster.seats[index] if roster else None)
                listing.seats.append(TableSeat(person.nickname, person.id))
            else:
                listing.seats.append(TableSeat(name, bot=kind))
        if not listing.people or len(set(listing.people)) < len(listing.people):
            raise Problem("cmd_serve.unknown_players")
        listing.owner = listing.people[0]
        if terms := roster or row:
            holder = self._tables.with_invitation(terms.invitation or "")
            if holder is None or holder.id == number:
                listing.invitation = terms.invitation
            listing.clock = terms.clock
            listing.hints = terms.hints
            listing.rated = terms.rated
            listing.league = terms.league
            listing.league_round = terms.league_round
            listing.started = terms.started
        if roster:
            self._note_departures(listing, roster)
        return listing

    def _player(self, name: str, known: RosterSeat | None) -> Person:
        """With no roster, all there is to go by is the nickname."""
        if person := self._people.recognize(known.person) if known else self._people.named(name):
            return person
        raise Problem("cmd_serve.unknown_players")
