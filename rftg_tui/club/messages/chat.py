"""Chat in the lobby and at tables, where watchers have a channel of their own."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from rftg_tui.club.games.room import Room
from rftg_tui.club.games.rooms import Rooms
from rftg_tui.club.host.limits import Allowances
from rftg_tui.club.listeners import call_each
from rftg_tui.club.members.people import Person, skeleton
from rftg_tui.club.storage.database import Database
from rftg_tui.club.timekeeper import MINUTE
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

ChatChannel: TypeAlias = Literal["lobby", "players", "watchers", "host"]
MAX_CHAT = 200
CHAT_KEPT = 100
"""In each channel."""
_BURST = 5
_MOST_NAMED = 5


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


def _forms(word: str) -> tuple[str, str]:
    """A nickname may end in a full stop, and so may a sentence."""
    return word, word.rstrip(".")


def _add_message(database: Database, table: int | None, message: ChatMessage) -> None:
    with database.writing(flush=False):
        database.insert("chat", table_id=table, **message._asdict() | {"id": None})
        database.rows(
            "DELETE FROM chat WHERE id IN (SELECT id FROM chat WHERE table_id IS ? AND channel = ?"
            " ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(table, message.channel, CHAT_KEPT),
        )


def announce(database: Database, text: str, now: float) -> None:
    """The host's words go into the lobby's chat too. With none, the announcement is cleared."""
    with database.writing():
        database.set_fact("announcement", text)
        if text:
            _add_message(database, None, ChatMessage(0, 0, "", text, now, 0, "host"))


def read_messages(database: Database, table: int | None) -> list[ChatMessage]:
    return _messages_where(database, "table_id IS ?", table)


def message_numbered(database: Database, number: int) -> ChatMessage | None:
    return next(iter(_messages_where(database, "id = ?", number)), None)


def _messages_where(database: Database, condition: str, value: int | None) -> list[ChatMessage]:
    return database.read(
        ChatMessage,
        "SELECT id, person, CAST(name AS TEXT), CAST(text AS TEXT),"
        " max(0, min(1e11, CAST(at AS REAL))), CAST(moves AS INTEGER), channel"
        f" FROM chat WHERE {condition} ORDER BY id",
        value,
    )


def delete_message(database: Database, number: int, said: float) -> bool:
    """Whether it was still there."""
    message = message_numbered(database, number)
    if message is None or message.at != said:
        return False
    with database.writing():
        database.rows("DELETE FROM chat WHERE id = ?", number)
        if message.channel == "host" and database.fact("announcement") == message.text:
            database.set_fact("announcement", "")
    return True


class Chat:
    def __init__(
        self, rooms: Rooms, rate: int, tell_named: Callable[[int, Person, Room | None], None]
    ) -> None:
        """`tell_named` is told who was named, by whom and where."""
        self._db = rooms.stores.db
        self._people = rooms.stores.people
        self._rooms = rooms
        self._rate = rate
        self._tell_named = tell_named
        self._allowances = Allowances(rate / MINUTE, min(_BURST, rate), rooms.stores.time.monotonic)
        self._read: WeakKeyDictionary[Room | Rooms, list[ChatMessage]] = WeakKeyDictionary()
        """Each table's messages for as long as it is in memory, and the lobby's under `rooms`."""

    def _messages(self, room: Room | None) -> list[ChatMessage]:
        place = room or self._rooms
        if place not in self._read:
            self._read[place] = read_messages(self._db, room.listing.id if room else None)
        return self._read[place]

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
        self._people.check_not_silenced(person)
        if not self._allowances.take(person.id):
            raise Problem("club.refused.chat_rate", n=self._rate)
        channel: ChatChannel = "lobby"
        if room:
            channel = "players" if person.id in room.listing.people else "watchers"
        moves = len(room.live.table.record) if room and room.live else 0
        now = self._rooms.stores.now()
        message = ChatMessage(0, person.id, person.nickname, text, now, moves, channel)
        _add_message(self._db, room.listing.id if room else None, message)
        self._read.pop(room or self._rooms, None)
        call_each(room.listeners if room else [])
        call_each(self._rooms.listeners)
        for named in self._named_in(text, person, room):
            self._tell_named(named, person, room)

    def _named_in(self, text: str, author: Person, room: Room | None) -> set[int]:
        """At a table, a player's bare name will do. In the lobby it takes an `@`."""
        if room and author.id not in room.listing.people:
            return set()
        words = re.findall(r"@?[\w.~-]+", text)
        if room:
            said = {skeleton(form.lstrip("@")) for word in words for form in _forms(word)}
            named = {s.person for s in room.listing.seats if s.person and skeleton(s.name) in said}
        else:
            marked = [word[1:] for word in words if word[0] == "@"][:_MOST_NAMED]
            found = (self._people.named(form) for word in marked for form in _forms(word))
            named = {person.id for person in found if person}
        return named - {author.id} - self._people.muting(author)

    def reload(self) -> None:
        """The host, or the merging of two people, has changed the messages."""
        self._read.clear()
        self._rooms.tell_everyone()
