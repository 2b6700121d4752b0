"""The leagues and who is in them, in a file, in case the database is lost or goes back."""

import logging
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from rftg_tui.club.contests.leagues import League
from rftg_tui.club.games.listing import Count
from rftg_tui.club.members.people import Identity
from rftg_tui.club.storage.database import StorageError
from rftg_tui.club.storage.folder import DataFolder, read_struct, write_struct
from rftg_tui.club.stores import Stores

_REVISION = "league_roster"
_ENTRANTS = "SELECT league, person, withdrawn FROM entrants ORDER BY rowid"
_log = logging.getLogger(__name__)


class _Entrant(Struct):
    league: Count
    person: Identity
    withdrawn: bool


class _Contents(Struct):
    format: Literal[1]
    revision: Count
    """The database has this number too, and gets it first. With a lower one it is older."""
    leagues: list[League]
    entrants: list[_Entrant]


def leagues_in_roster(folder: DataFolder) -> list[League]:
    contents = read_struct(folder.leagues, _Contents)
    return contents.leagues if contents else []


class LeagueRoster:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._db = stores.db
        self._written: tuple[list[League], list[Any]] = ([], [])

    def _revision(self) -> int:
        revision = self._db.fact(_REVISION)
        return revision if isinstance(revision, int) else 0

    def update(self) -> None:
        """Write the file if anything has changed. What cannot be written waits for a next call."""
        with suppress(OSError, StorageError):
            leagues = self._stores.leagues.all()
            rows = self._db.rows(_ENTRANTS)
            if (leagues, rows) == self._written:
                return
            entrants = [
                _Entrant(league, identity, bool(withdrawn))
                for league, person, withdrawn in rows
                if (identity := self._stores.people.identity(person))
            ]
            contents = _Contents(1, self._revision() + 1, leagues, entrants)
            self._db.set_fact(_REVISION, contents.revision)
            write_struct(self._stores.folder.leagues, contents)
            self._written = leagues, rows

    def catch_up(self) -> None:
        """Bring a database that is older than the file up to it."""
        contents = read_struct(self._stores.folder.leagues, _Contents)
        if contents and contents.revision > self._revision():
            with self._db.writing():
                for league in contents.leagues:
                    entrants = [one for one in contents.entrants if one.league == league.id]
                    self._take_back(league, entrants)
                self._db.set_fact(_REVISION, contents.revision)

    def _take_back(self, league: League, entrants: list[_Entrant]) -> None:
        known = next((one for one in self._stores.leagues.all() if one.id == league.id), None)
        if known and known.opened != league.opened:
            _log.error("the league %s is lost: %s has its number", league.name, known.name)
            return
        if known and known.status == "over":
            # The host may have ended it since the restore.
            league = league._replace(status="over")
        self._db.rows("DELETE FROM leagues WHERE id = ?", league.id)
        self._db.insert("leagues", **league._asdict())
        for entrant in entrants:
            if person := self._stores.people.recognize(entrant.person):
                insert = "INSERT OR IGNORE INTO entrants VALUES (?, ?, ?)"
                self._db.rows(insert, league.id, person.id, entrant.withdrawn)
