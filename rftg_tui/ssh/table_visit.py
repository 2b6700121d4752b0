"""One session's time at one table, be it on screens or in lines."""

from collections.abc import Callable

from rftg_tui.club.chat import ChatMessage
from rftg_tui.ssh.transport.session import Session


class TableVisit:
    def __init__(self, session: Session, table: int, changed: Callable[[], None]) -> None:
        self.lobby = session.lobby
        self.person = session.person
        self.room = self.lobby.room(table)
        self.muted = self.lobby.people.muted_by(self.person)
        self._changed = changed
        self._chat = session.club.chat
        self._heard = self.chat[-1].id if self.chat else 0
        if self.seat is not None:
            self.lobby.people.set_last_table(self.person, table)
        self.room.enter(self.person.id)
        self.room.listeners.append(changed)

    @property
    def seat(self) -> int | None:
        """None for a watcher, and for someone who has resigned."""
        return self.room.seat_played_by(self.person.id)

    @property
    def away(self) -> bool:
        return self.seat in self.room.clock.away and self.room.listing.status == "playing"

    @property
    def chat(self) -> list[ChatMessage]:
        return self._chat.heard_by(self.person, self.room)

    def fresh_chat(self) -> list[ChatMessage]:
        """What has been said since this was last asked."""
        fresh = [said for said in self.chat if said.id > self._heard]
        self._heard = fresh[-1].id if fresh else self._heard
        return fresh

    def others(self) -> dict[int, str]:
        """Those whom one might want to mute, by id."""
        names = {seat.person: seat.name for seat in self.room.listing.seats if seat.person}
        names |= {said.person: said.name for said in self.chat}
        names.pop(self.person.id, None)
        return names

    def set_muted(self, other: int, muted: bool) -> None:
        self.lobby.people.set_muted(self.person, other, muted)
        self.muted = self.lobby.people.muted_by(self.person)

    def say(self, text: str) -> None:
        self._chat.say(self.person, text, self.room)

    def end(self, on_purpose: bool) -> None:
        """Someone who is cut off comes back to this table."""
        self.room.listeners.remove(self._changed)
        self.room.leave(self.person.id)
        if on_purpose and self.seat is not None:
            self.lobby.people.set_last_table(self.person, None)
