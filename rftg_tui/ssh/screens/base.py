"""What the server's screens share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from rftg_tui.club.room import Room
from rftg_tui.ui.screens.base import BaseScreen

if TYPE_CHECKING:
    from rftg_tui.ssh.app import VisitorApp


class ServerScreen(BaseScreen[None]):
    @property
    def visitor(self) -> "VisitorApp":
        return cast("VisitorApp", self.app)

    def room_changed(self) -> None:
        """Something happened at the table where this person is."""

    def go_to(self, find: Callable[[], Room]) -> None:
        if room := self.visitor.attempt(find):
            self.visitor.go_to(room.listing.id)
