"""The club's own deal of the day: one attempt each, a par and a board."""

import asyncio
from contextlib import suppress
from datetime import date

from rftg_core.record import Record
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.lobby import Lobby
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.studies import StudyShelf
from rftg_tui.game import daily
from rftg_tui.game.table import Table
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode, open_game
from rftg_tui.text.catalogue import Problem


def lead_at(listing: Listing) -> int | None:
    """None unless it was played to its end."""
    if listing.status != "over" or listing.fault or listing.seats[0].resigned:
        return None
    return listing.seats[0].score - listing.seats[1].score


class Dailies:
    def __init__(self, lobby: Lobby, shelf: StudyShelf) -> None:
        self._lobby = lobby
        self._rooms = lobby.rooms
        self._shelf = shelf

    def today(self) -> date:
        return date.fromtimestamp(self._rooms.stores.now())

    def attempts(self, day: date) -> list[Listing]:
        """Each person's first. Linking two keys may have given someone two."""
        firsts: dict[int | None, Listing] = {}
        for listing in self._lobby.tables.of_day(day.isoformat()):
            if listing.seats:
                firsts.setdefault(listing.seats[0].person, listing)
        return list(firsts.values())

    def attempt_of(self, person: Person, day: date) -> Listing | None:
        return next((one for one in self.attempts(day) if person.id in one.people), None)

    def begin(self, person: Person) -> Listing:
        if person.is_guest:
            raise Problem("daily.guest")
        options = TableOptions([daily.OPPONENT], 0, private=True, daily=self.today().isoformat())
        return self._lobby.create(person, options).listing

    def streak(self, person: Person) -> int:
        days = set()
        for day in self._lobby.tables.days_finished_by(person.id):
            with suppress(ValueError):
                days.add(date.fromisoformat(day))
        return daily.streak(days, self.today())

    def game_at(self, listing: Listing) -> Record:
        return open_game(self._rooms.folder.save(listing.id)).table.record

    async def par_game(self, day: date, person: Person) -> Record:
        key = f"par {day}"
        with suppress(KeyError, Problem):
            return decode(self._shelf[key]).table.record
        seed = self._rooms.seed_of_day(day)
        playing = self._rooms.workers.reviews(person.id).submit(daily.par_game, seed)
        record = await asyncio.wrap_future(playing)
        self._shelf[key] = encode(Table(record, ["expert", daily.OPPONENT], seed))
        return record
