"""Everything that the lobby shows one person."""

from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from rftg_tui.club.contests.leagues import League
from rftg_tui.club.contests.ratings import Rating, Ratings
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.lobby import LISTED, Lobby
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.presence import Presence

Activity: TypeAlias = Literal["you", "waiting", "playing", "watching", "guest", "lobby"]
_FINISHED_LISTED = 5
_LEADERS_LISTED = 20


class Here(NamedTuple):
    person: int
    name: str
    activity: Activity


class Overview(NamedTuple):
    mine: list[Listing]
    """Those that wait for this person come first."""
    waiting: int
    """How many of them do."""
    open: list[Listing]
    playing: list[Listing]
    finished: list[Listing]
    here: list[Here]
    leaders: list[Rating]
    rating: Rating | None
    league: League | None


def _here(viewer: Person, lobby: Lobby, presence: Presence) -> list[Here]:
    doing: dict[int, Activity] = {}
    for listing in lobby.tables.public("open", LISTED):
        doing.update(dict.fromkeys(listing.players, "waiting"))
    for room in lobby.rooms.loaded.values():
        for person in room.present:
            if room.listing.status == "open":
                doing[person] = "waiting"
            else:
                doing[person] = "playing" if room.listing.plays(person) else "watching"
    doing[viewer.id] = "you"
    here = [
        Here(one.id, one.nickname, doing.get(one.id, "guest" if one.is_guest else "lobby"))
        for one in presence.here()
    ]
    return sorted(here, key=lambda one: (one.activity != "you", one.activity != "waiting"))


def overview(
    person: Person, lobby: Lobby, presence: Presence, ratings: Ratings, league: League | None
) -> Overview:
    def of_others(listings: list[Listing]) -> list[Listing]:
        return [listing for listing in listings if listing.seat_of(person.id) is None]

    tables, calls = lobby.tables, partial(lobby.calls, person)
    mine = sorted(tables.unfinished_of(person.id), key=lambda listing: not calls(listing))
    return Overview(
        mine,
        sum(map(calls, mine)),
        of_others(tables.public("open", LISTED)),
        of_others(tables.public("playing", LISTED)),
        tables.public("over", _FINISHED_LISTED),
        _here(person, lobby, presence),
        ratings.leaderboard()[:_LEADERS_LISTED],
        ratings.of(person.id),
        league,
    )
