"""What people have done in their finished games."""

from typing import NamedTuple

from rftg_tui.club.contests.ratings import Rating, Ratings
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.members.people import Person
from rftg_tui.club.storage.database import Database

GAMES_LISTED = 100
_RECORDS = (
    "SELECT person, CAST(nickname AS TEXT), count(*) AS games,"
    " sum(rank = 1 AND NOT resigned) AS wins, sum(resigned != 0),"
    " coalesce(max(CAST(score AS INTEGER)) FILTER (WHERE NOT resigned), 0),"
    " coalesce(avg(score) FILTER (WHERE NOT resigned), 0)"
    " FROM seats JOIN people ON people.id = person WHERE rank > 0 AND {}"
    " GROUP BY person ORDER BY wins DESC, games, person"
)


class PlayerRecord(NamedTuple):
    person: int
    name: str
    games: int
    wins: int
    resigned: int
    best: int
    average: float


class HeadToHead(NamedTuple):
    """How often someone finished above, below or level with this rival."""

    person: int
    name: str
    wins: int
    losses: int
    draws: int


class ProfileGame(NamedTuple):
    listing: Listing
    change: int | None
    """Of the rating; None for a casual game."""


class Profile(NamedTuple):
    person: Person
    rating: Rating | None
    record: PlayerRecord
    games: list[ProfileGame]
    """The latest that the viewer may see, newest first."""
    rivals: list[HeadToHead]


class Profiles:
    def __init__(self, database: Database, tables: Tables, ratings: Ratings) -> None:
        self._db = database
        self._tables = tables
        self._ratings = ratings

    def records(self) -> list[PlayerRecord]:
        """Everyone who has finished a game, those with most wins first."""
        return self._db.read(PlayerRecord, _RECORDS.format("1"))

    def _rivals(self, viewer: Person, person: Person) -> list[HeadToHead]:
        """Private games count only for a viewer who played in them, unless they were rated."""
        return self._db.read(
            HeadToHead,
            "SELECT rival.person, CAST(nickname AS TEXT), sum(own.rank < rival.rank),"
            " sum(own.rank > rival.rank), sum(own.rank = rival.rank) FROM seats own"
            " JOIN seats rival ON rival.table_id = own.table_id AND rival.person != own.person"
            " JOIN people ON people.id = rival.person JOIN tables ON tables.id = own.table_id"
            " WHERE own.person = ?1 AND own.rank > 0"
            " AND (invitation IS NULL OR rated OR ?2 IN (own.person, rival.person))"
            " GROUP BY rival.person ORDER BY count(*) DESC, rival.person",
            *(person.id, viewer.id),
        )

    def of(self, viewer: Person, person: Person) -> Profile:
        changes = self._ratings.changes(person.id)
        finished = self._tables.finished_of(person.id, GAMES_LISTED)
        visible = [listing for listing in finished if listing.visible_to(viewer.id)]
        visible.sort(key=lambda listing: listing.ended, reverse=True)
        records = self._db.read(PlayerRecord, _RECORDS.format("person = ?"), person.id)
        blank = PlayerRecord(person.id, person.nickname, 0, 0, 0, 0, 0)
        return Profile(
            person,
            self._ratings.of(person.id),
            records[0] if records else blank,
            [ProfileGame(listing, changes.get(listing.id)) for listing in visible],
            self._rivals(viewer, person),
        )
