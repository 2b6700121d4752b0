"""What one person may see of a club, as plain data."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct, structs

from rftg_tui.club.contests.leagues import League, LeagueRow
from rftg_tui.club.contests.ratings import ABSENT_DAYS, FIRST_RATING, Rating
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.notebooks import MAX_NOTE
from rftg_tui.club.games.options import PACES
from rftg_tui.club.members.keys import BROWSER, LinkedKey
from rftg_tui.club.members.profiles import HeadToHead, PlayerRecord, ProfileGame
from rftg_tui.club.messages.chat import ChatMessage
from rftg_tui.club.messages.news import NOTICE_KINDS
from rftg_tui.club.messages.notices import Address
from rftg_tui.text.catalogue import Message

# Front ends may not import the club, so they take these records from here.
__all__ = [
    "ABSENT_DAYS",
    "BROWSER",
    "FIRST_RATING",
    "MAX_NOTE",
    "NOTICE_KINDS",
    "PACES",
    "ChatMessage",
    "League",
    "LeagueRow",
    "Listing",
    "PlayerRecord",
    "ProfileGame",
    "Rating",
    "TableSeat",
]
Activity: TypeAlias = Literal["you", "waiting", "playing", "watching", "guest", "lobby", "away"]


def shown_listing(listing: Listing) -> Listing:
    """A copy, without the hash of the seed or the host's note of a fault."""
    return structs.replace(
        listing,
        game=None,
        fault="set aside" if listing.fault else None,
        seats=[structs.replace(seat) for seat in listing.seats],
    )


def shown_listings(listings: Iterable[Listing]) -> list[Listing]:
    return [shown_listing(listing) for listing in listings]


class Member(NamedTuple):
    id: int
    name: str
    is_guest: bool


class Here(NamedTuple):
    person: int
    name: str
    activity: Activity


class AboutView(Struct, frozen=True):
    name: str
    """Empty if the host has given none."""
    welcome: list[str]
    announcement: str
    league: League | None
    now: float
    is_paused: bool


class LobbyView(Struct, frozen=True):
    about: AboutView
    mine: list[Listing]
    due: int
    """How many of those wait for this person. They come first."""
    open: list[Listing]
    playing: list[Listing]
    finished: list[Listing]
    here: list[Here]
    leaders: list[Rating]
    rating: Rating | None
    ratings: dict[int, Rating]
    """Of the people at tables that have yet to start."""
    unread: dict[int, int]
    """Messages, by table."""
    holiday_ends: float


class TablesView(Struct, frozen=True):
    """The public tables and who is here, or with no `here` one person's games."""

    person: int
    tables: list[Listing]
    now: float
    here: list[str] | None = None
    unread: dict[int, int] = {}


class ClockView(Struct, frozen=True):
    seconds_left: float | None
    """Of the viewer's time, or else of whoever has the least."""
    waited: float
    now: float


class ClubTableView(Struct, frozen=True):
    """A table around its game."""

    listing: Listing
    person: int
    seat: int | None
    """None for a watcher, and for someone who has resigned."""
    started: bool
    present: frozenset[int]
    """The people who have it on screen."""
    out_of_time: frozenset[int]
    """The seats at which a bot stands in."""
    missing: list[str]
    """Those for whom a full table waits before it starts."""
    untimed: list[str]
    """Those at a live rated table whose clock will start only when they come."""
    watchers: list[str]
    unwritable: bool
    ratings: dict[int, Rating]
    clock: ClockView
    is_paused: bool
    holidays: dict[str, float]
    """When each player who is on holiday comes back."""
    note: str
    has_plan: bool

    @property
    def invites_plan(self) -> bool:
        """Whether the viewer could now save the others a wait, by planning the round."""
        listing = self.listing
        is_slow = not listing.is_live and len(listing.players) > 1
        return is_slow and self.seat is not None and listing.status == "playing"

    @property
    def is_out_of_time(self) -> bool:
        return self.seat in self.out_of_time and self.listing.status == "playing"

    @property
    def may_answer_offer(self) -> bool:
        """Whether others want to call the game off, and the viewer has not agreed."""
        if self.seat is None or not self.listing.calling_off:
            return False
        return not self.listing.seats[self.seat].calls_off


class ChatView(Struct, frozen=True):
    messages: list[ChatMessage]
    last_id: int
    """Counting what is muted, so that unmuting someone does not make their old lines news."""
    now: float


class RatingsView(Struct, frozen=True):
    person: int
    ratings: list[Rating]


class ProfileView(Struct, frozen=True):
    member: Member
    is_here: bool
    is_muted: bool
    rating: Rating | None
    record: PlayerRecord
    games: list[ProfileGame]
    rivals: list[HeadToHead]
    titles: list[str]
    """The leagues that they have won."""
    holiday_ends: float


class LeagueView(Struct, frozen=True):
    league: League | None
    standings: list[LeagueRow]
    tables: list[Listing]
    entered: bool | None
    """None for the host, who cannot enter."""
    now: float


class LeaguesView(Struct, frozen=True):
    leagues: list[tuple[League, list[str]]]
    """Each with its winners, the newest first."""


class KeysView(Struct, frozen=True):
    keys: list[LinkedKey]
    in_use: str | None


class NoticesView(Struct, frozen=True):
    channels: dict[str, str | Message]
    """What to enter as an address, by the name of each channel."""
    address: Address | None


class SettingsView(Struct, frozen=True):
    settings: list[tuple[str, str, list[str]]]
    """Each name, its value, and the values that it can take."""


class HelpView(Struct, frozen=True):
    commands: list[str]
