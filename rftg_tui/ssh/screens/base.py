"""What the server's screens share."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeVar, cast

from rftg_tui.club.lobby import Lobby
from rftg_tui.club.people import Person
from rftg_tui.club.room import Room
from rftg_tui.ssh.bridge.channel_app import ChannelApp
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.screens.base import BaseScreen

_T = TypeVar("_T")


class ClubApp(ChannelApp):
    """The app as its screens know it."""

    lobby: Lobby
    person: Person

    @abstractmethod
    def go_to(self, table: int | None) -> None:
        """Show a table, or with None the lobby."""

    def go_to_lobby(self) -> None:
        self.go_to(None)

    def attempt(self, action: Callable[[], _T]) -> _T | None:
        """Do something that the server may refuse, and say why if it does."""
        try:
            return action()
        except Problem as problem:
            self.warn(problem)
            return None


class ServerScreen(BaseScreen[None]):
    @property
    def visitor(self) -> ClubApp:
        return cast(ClubApp, self.app)

    def room_changed(self) -> None:
        """Something happened at the table where this person is."""

    def go_to(self, find: Callable[[], Room]) -> None:
        if room := self.visitor.attempt(find):
            self.visitor.go_to(room.listing.id)
