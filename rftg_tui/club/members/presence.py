"""Who is connected, and how the club reaches them."""

import json
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rftg_tui.club.members.people import Person
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.system.reading import read_file
from rftg_tui.text.catalogue import Message, Problem

_RESERVED_BYTES = 32_000
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Visitor:
    """One session, as the club sees it."""

    person: Person
    address: str
    fingerprint: str | None
    since: float
    end: Callable[[Problem], None]
    hear: Callable[[Message], None] | None = None
    """Shows a line of news, where the session has a place for one."""
    in_background: bool = False
    """It only waits for a move, so its person does not count as being here."""


def read_sessions(path: Path) -> list[tuple[str, str, float]]:
    """The nickname, address and start of each session of a running server."""
    with suppress(OSError, ValueError, TypeError):
        sessions = json.loads(read_file(path).partition(b"\n")[0])
        return [(str(name), str(address), float(since)) for name, address, since in sessions]
    return []


class Presence:
    def __init__(self, path: Path, time: Timekeeper, changed: Callable[[], None]) -> None:
        self.visitors: list[Visitor] = []
        self._path = path
        self._time = time
        self._changed = changed

    def arrive(
        self, person: Person, address: str, fingerprint: str | None, end: Callable[[Problem], None]
    ) -> Visitor:
        self.visitors.append(Visitor(person, address, fingerprint, self._time.now(), end))
        self.changed()
        return self.visitors[-1]

    def depart(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        self.changed()

    def here(self) -> list[Person]:
        found = {one.person.id: one.person for one in self.visitors if not one.in_background}
        return sorted(found.values(), key=lambda person: person.nickname.casefold())

    def people(self) -> set[int]:
        return {one.person.id for one in self.visitors if not one.in_background}

    def send(self, news: Message, people: Collection[int] | None = None) -> None:
        """Tell these people, or everyone."""
        for visitor in list(self.visitors):
            if visitor.hear and (people is None or visitor.person.id in people):
                try:
                    visitor.hear(news)
                except Exception:
                    _log.exception("%s could not be told the news", visitor.person.nickname)

    def reserve(self) -> None:
        self._write(_RESERVED_BYTES)

    def changed(self) -> None:
        self._write(0)
        self._changed()

    def _write(self, padding: int) -> None:
        """The list for the host is written in place, which works on a full disk too."""
        sessions = [(one.person.nickname, one.address, one.since) for one in self.visitors]
        with suppress(OSError):
            self._path.touch()
            with self._path.open("r+b") as file:
                file.write(f"{json.dumps(sessions)}\n".encode().ljust(padding))
