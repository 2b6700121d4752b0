"""Chat in the lobby and at tables, where watchers have a channel of their own."""

from typing import Literal, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from rftg_tui.club.games.room import Room
from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.host.limits import Allowances
from rftg_tui.club.listeners import call_each
from rftg_tui.club.members.people import People, Person
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

ChatChannel: TypeAlias = Literal["lobby", "players", "watchers", "host"]
MAX_CHAT = 200
CHAT_KEPT = 100
"""In each channel."""
_BURST = 5


class ChatMessage(NamedTuple):
    id: int
    person: int
    """0 for the host."""
    name: str
    text: str
    at: float
    """0 if the time is not known."""
    moves: int
    """How far the game had got."""
    channel: ChatChannel


def add_message(database: Database, table: int | None, message: ChatMessage) -> None:
    with database.writing(flush=False):
        columns = ", ".join(("table_id", *ChatMessage._fields[1:]))
        insert = f"INSERT INTO chat ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)"
        database.rows(insert, table, *message[1:])
        database.rows(
            "DELETE FROM chat WHERE id IN (SELECT id FROM chat WHERE table_id IS ? AND channel = ?"
            " ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(table, message.channel, CHAT_KEPT),
        )


class Chat:
    def __init__(self, database: Database, people: People, rooms: Rooms, rate: int) -> None:
        self._db = database
        self._people = people
        self._rooms = rooms
        self._rate = rate
        self._allowances = Allowances(rate / MINUTE, min(_BURST, rate), rooms.time.monotonic)
        self._in_lobby: list[ChatMessage] | None = None
        self._in_rooms: WeakKeyDictionary[Room, list[ChatMessage]] = WeakKeyDictionary()

    def _read(self, table: int | None) -> list[ChatMessage]:
        rows = self._db.rows(
            "SELECT id, person, CAST(name AS TEXT), CAST(text AS TEXT),"
            " max(0, min(1e11, CAST(at AS REAL))), CAST(moves AS INTEGER), channel"
            " FROM chat WHERE table_id IS ? ORDER BY id",
            table,
        )
        return [
            ChatMessage(id, person, printable(name), printable(text), *rest)
            for id, person, name, text, *rest in rows
        ]

    def _messages(self, room: Room | None) -> list[ChatMessage]:
        if room is None:
            if self._in_lobby is None:
                self._in_lobby = self._read(None)
            return self._in_lobby
        if room not in self._in_rooms:
            self._in_rooms[room] = self._read(room.listing.id)
        return self._in_rooms[room]

    def open_to(self, person: Person, room: Room | None) -> list[ChatMessage]:
        """The players' chat is theirs alone. They read the watchers' once the game is over."""
        hidden: ChatChannel | None = None
        if room and person.id not in room.listing.people:
            hidden = "players"
        elif room and room.listing.unfinished:
            hidden = "watchers"
        return [message for message in self._messages(room) if message.channel != hidden]

    def heard_by(self, person: Person, room: Room | None = None) -> list[ChatMessage]:
        muted = self._people.muted_by(person)
        return [message for message in self.open_to(person, room) if message.person not in muted]

    def say(self, person: Person, typed: str, room: Room | None = None) -> None:
        # A run of spaces could push the rest to the start of a line, as if another had said it.
        text = " ".join(printable(typed).split())
        if not text or (room and room.closed):
            return
        if len(text) > MAX_CHAT:
            raise Problem("club.refused.chat_length", limit=MAX_CHAT)
        person.check_entered()
        if person.id in self._people.silenced():
            raise Problem("club.refused.silenced")
        if not self._allowances.take(person.id):
            raise Problem("club.refused.chat_rate", n=self._rate)
        channel: ChatChannel = "lobby"
        if room:
            channel = "players" if person.id in room.listing.people else "watchers"
        moves = len(room.live.table.record) if room and room.live else 0
        now = self._rooms.time.now()
        message = ChatMessage(0, person.id, person.nickname, text, now, moves, channel)
        add_message(self._db, room.listing.id if room else None, message)
        self.changed(room)

    def changed(self, room: Room | None = None) -> None:
        if room:
            self._in_rooms.pop(room, None)
        else:
            self._in_lobby = None
        call_each(room.listeners if room else self._rooms.listeners)
