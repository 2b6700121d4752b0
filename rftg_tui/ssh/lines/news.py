"""News from elsewhere in the club, told between the lines of a conversation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.room import Room
from rftg_tui.club.messages.chat import ChatMessage
from rftg_tui.club.wording import call_words, chat_line
from rftg_tui.plain.console import Console
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem

_RECALLED = 5
_RECALLED_ON_REQUEST = 20


@contextmanager
def telling_news(session: Session, console: Console, table: int | None) -> Iterator[None]:
    """Moves due and challenges at other tables than this one, and the club's own messages."""

    def ring(listing: Listing) -> None:
        if session.has_terminal:
            session.write(b"\a")
        if listing.id != table:
            console.say(call_words(console.t, listing, session.person.id, session.club.now()))

    bell = (session.person.id, ring)
    session.lobby.bells.append(bell)
    session.visitor.tell = lambda news: console.say(news.describe(console.t))
    try:
        yield
    finally:
        session.visitor.tell = None
        session.lobby.bells.remove(bell)


class LineChat:
    """The chat of a table, or with None of the lobby."""

    def __init__(self, session: Session, console: Console, room: Room | None) -> None:
        self._club, self._person, self._room = session.club, session.person, room
        self._console, self.t = console, console.t
        self._last = max((message.id for message in self._heard()), default=0)

    def _heard(self) -> list[ChatMessage]:
        return self._club.chat.heard_by(self._person, self._room)

    def _line(self, message: ChatMessage) -> str:
        return chat_line(self.t, message, self._club.now())

    def recall(self, count: int = _RECALLED) -> None:
        self._console.say(*map(self._line, self._heard()[-count:]))

    def catch_up(self) -> None:
        for message in self._heard():
            if message.id > self._last:
                self._last = message.id
                # The host's announcements come as news.
                if message.channel != "host":
                    self._console.say(self._line(message))

    def _show(self, rest: str) -> None:
        if not self._heard():
            raise Problem("ssh.chat.empty")
        self.recall(_RECALLED_ON_REQUEST)

    def _say(self, text: str) -> None:
        self._club.chat.say(self._person, text, self._room)

    def _mute(self, muted: bool, name: str) -> None:
        other = self._club.people.find(name)
        self._club.people.set_muted(self._person, other.id, muted)
        self._last = max((self._last, *(message.id for message in self._heard())))
        key = "ssh.lines.muted" if muted else "ssh.lines.unmuted"
        self._console.say(self.t(key, name=other.nickname))

    def commands(self) -> dict[str, Callable[[str], None]]:
        return {
            "say": self._say,
            "chat": self._show,
            "mute": partial(self._mute, True),
            "unmute": partial(self._mute, False),
        }
