"""What a command is, what it is given, and what it can come to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec import Struct

from rftg_tui.club.club import Club
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.room import Room
from rftg_tui.club.members.people import Person
from rftg_tui.session import club_views as views
from rftg_tui.session.caller import Caller
from rftg_tui.session.club_settings import ClubSettings
from rftg_tui.session.daily_views import DayView
from rftg_tui.session.planning import PlanView
from rftg_tui.session.viewer import Viewer
from rftg_tui.text.catalogue import Message, Problem, Translator
from rftg_tui.text.qr import qr_lines


class GoTo(Struct, frozen=True):
    table: int


class Open(Struct, frozen=True):
    """Something that each front end has a screen or a conversation for."""

    place: Literal["lessons", "practice", "review"]
    table: int = 0


class StartAgain(Struct, frozen=True):
    """The caller is now someone else, so this visit ends and another begins."""


class Verbatim(Struct, frozen=True):
    """Text for a program to read, such as a code or JSON."""

    text: str
    aside: Message | None = None
    """What to do with it, for a person."""
    url: str = ""
    """Does the same in a browser, if the club has a door for those."""

    def aside_lines(self, t: Translator, drawn: bool = False) -> list[str]:
        """With `drawn`, the link comes as a QR code too."""
        lines = [self.aside.describe(t)] if self.aside else []
        if self.url:
            lines += [
                t("commands.in_browser", url=self.url),
                *(qr_lines(self.url) if drawn else ()),
            ]
        return lines


class Export(Struct, frozen=True):
    table: int
    save: str


class Confirmation(Struct, frozen=True):
    """Nothing was done. The command takes `yes` after its words."""

    question: Message
    yes: Message
    no: Message


Place: TypeAlias = GoTo | Open | StartAgain
Report: TypeAlias = (
    Message
    | Verbatim
    | Export
    | views.AboutView
    | views.TablesView
    | views.ClubTableView
    | views.ChatView
    | views.RatingsView
    | views.ProfileView
    | views.LeagueView
    | views.LeaguesView
    | PlanView
    | DayView
    | views.KeysView
    | views.NoticesView
    | views.SettingsView
    | views.HelpView
    | None
)
Outcome: TypeAlias = Place | Report | Confirmation


def usage(command: str) -> Problem:
    return Problem("commands.usage", name=command, words=Message(f"commands.words.{command}"))


@dataclass(frozen=True)
class Request:
    name: str
    words: list[str]
    """Those after the command's name and its table."""
    table: Listing | None
    """The one that was named, or else the one at which the visitor is."""
    said_yes: bool
    may_be_slip: bool
    """It came of a key or a tap, and has not been confirmed."""
    club: Club
    person: Person
    caller: Caller
    is_new: bool
    settings: ClubSettings
    view: Viewer

    @property
    def lowered(self) -> list[str]:
        return [word.lower() for word in self.words]

    @property
    def listing(self) -> Listing:
        """The table, for a command that cannot do without one."""
        if self.table is None:
            raise usage(self.name)
        return self.table

    @property
    def own_listing(self) -> Listing:
        """The table, at which the person must have or have had a seat."""
        if self.person.id not in self.listing.people:
            raise Problem("club.refused.not_playing", table=self.listing.id)
        return self.listing

    @property
    def room(self) -> Room:
        return self.club.lobby.room(self.listing.id)


class Command(Struct, frozen=True):
    """Its messages are `commands.words.NAME` and `commands.about.NAME`."""

    name: str
    run: Callable[[Request], Awaitable[Outcome]]
    aliases: tuple[str, ...] = ()
    takes_table: bool = False
    """Its first word may be a table's number or code."""
    takes_text: bool = False
    """Its other words are free text, so at a table a number names another only after `#`."""
    least_words: int = 0
    most_words: int = 0
    needs: Literal["nothing", "entry", "key"] = "nothing"
    """A newcomer on a full disk has no entry in the database, and a guest has no key."""
    takes_yes: bool = False
    """It may answer with a `Confirmation`."""
    at_table: bool = False
    """It may be typed at a table, among the game's moves."""
    is_slow: bool = False
    """It may wait for another machine, or for a worker."""

    def check_allowed(self, person: Person) -> None:
        if self.needs != "nothing":
            person.check_entered()
        if self.needs == "key" and person.is_guest:
            raise Problem("commands.guest_keys")

    def is_for(self, person: Person) -> bool:
        try:
            self.check_allowed(person)
        except Problem:
            return False
        return True
