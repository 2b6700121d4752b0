"""One session's time at one table, be it on screens or in lines."""

from collections.abc import Callable

from rftg_tui.club.tables import ChatMessage
from rftg_tui.ssh.transport.session import Session


class TableVisit:
    def __init__(self, session: Session, table: int, changed: Callable[[], None]) -> None:
        self.lobby = session.lobby
        self.person = session.person
        self.room = self.lobby.room(table)
        self.muted = self.lobby.people.muted_by(self.person)
        self._changed = changed
        self._heard = self.room.chat[-1] if self.room.chat else None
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
        return [said for said in self.room.chat if said.person not in self.muted]

    def fresh_chat(self) -> list[ChatMessage]:
        """What has been said since this was last asked."""
        chat = self.room.chat
        start = next((n + 1 for n, said in enumerate(chat) if said is self._heard), 0)
        self._heard = chat[-1] if chat else None
        return [said for said in chat[start:] if said.person not in self.muted]

    def others(self) -> dict[int, str]:
        """Those whom one might want to mute, by id."""
        names = {seat.person: seat.name for seat in self.room.listing.seats if seat.person}
        names |= {said.person: said.name for said in self.room.chat}
        names.pop(self.person.id, None)
        return names

    def set_muted(self, other: int, muted: bool) -> None:
        self.lobby.people.set_muted(self.person, other, muted)
        self.muted = self.lobby.people.muted_by(self.person)

    def say(self, text: str) -> None:
        self.lobby.say(self.person, self.room, text)

    def end(self, on_purpose: bool) -> None:
        """Someone who is cut off comes back to this table."""
        self.room.listeners.remove(self._changed)
        self.room.leave(self.person.id)
        if on_purpose and self.seat is not None:
            self.lobby.people.set_last_table(self.person, None)
