"""Line mode at a shared table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rftg_tui.club.listing import Listing
from rftg_tui.club.wording import kind_of, seated
from rftg_tui.plain.console import Console, Woken
from rftg_tui.plain.game import LineGame
from rftg_tui.ssh.lines.terminals import open_console
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem

_CHAT_RECALLED = 5


class _LineVisit:
    def __init__(self, session: Session, console: Console, table: int) -> None:
        self._session, self.t = session, session.t
        self._console = console
        self._terminal, console.terminal = console.terminal, self
        self._changed = asyncio.Event()
        self._told_away = False
        self._visit = TableVisit(session, table, self._room_changed)
        self._room = self._visit.room
        self._seat = self._visit.seat

    def write(self, text: str) -> None:
        self._terminal.write(text)

    async def read_line(self) -> str | None:
        """A line typed while a bot stood in was meant for a question that has passed."""
        while (line := await self._terminal.read_line()) is not None and self._visit.away:
            self._room.take_seat_back(self._visit.person.id)
            self._console.say(self.t("ssh.table.back"))
        return line

    def _room_changed(self) -> None:
        visit, say = self._visit, self._console.say
        self._changed.set()
        if self._room.closed:
            self._session.end(Problem("club.table.closed", table=self._room.listing.id))
        elif self._seat is not None and visit.seat is None:
            say(self.t("ssh.lines.resigned" if self._room.live else "ssh.lines.left"))
            self._seat = None
            self._session.end()
        if visit.away and not self._told_away:
            say(self.t("ssh.lines.stand_in"))
        self._told_away = visit.away
        for said in visit.fresh_chat():
            say(self.t("ssh.lines.said", name=said.name, text=said.text))

    def _ring(self, listing: Listing) -> None:
        if self._session.has_terminal:
            self._session.write(b"\a")
        if listing.id != self._room.listing.id:
            self._console.say(self.t("ssh.lobby.called", table=listing.id))

    def _mute(self, muted: bool, name: str) -> None:
        for other, known in self._visit.others().items():
            if known.casefold() == name.casefold():
                self._visit.set_muted(other, muted)
                key = "ssh.lines.muted" if muted else "ssh.lines.unmuted"
                self._console.say(self.t(key, name=known))
                return
        raise Problem("ssh.lines.nobody", name=name[:40])

    def _resign(self, rest: str) -> None:
        if rest.lower() not in ("yes", "да"):
            raise Problem("ssh.lines.resign")
        self._give_up("")

    def _give_up(self, rest: str) -> None:
        self._visit.lobby.give_up(self._visit.person, self._room)

    def _fill(self, rest: str) -> None:
        empty = [number for number, seat in enumerate(self._room.listing.seats) if not seat.taken]
        self._visit.lobby.set_bots(self._visit.person, self._room, empty, "normal")

    def _chat_commands(self) -> dict[str, Callable[[str], None]]:
        mute, unmute = partial(self._mute, True), partial(self._mute, False)
        return {"say": self._visit.say, "mute": mute, "unmute": unmute}

    def _describe_table(self) -> None:
        t, listing = self.t, self._room.listing
        kind, players = kind_of(t, listing), seated(t, listing)
        self._console.say(t("ssh.lines.table", table=listing.id, kind=kind, players=players))

    async def _wait_for_players(self) -> bool:
        """Whether the game has started, rather than the reader gone."""
        commands = {**self._chat_commands(), "bots": self._fill, "leave": self._give_up}
        if code := self._room.listing.invitation:
            self._console.say(f"{self.t('ssh.waiting.invitation')} {code}")
        self._console.say(self.t("ssh.lines.waiting"))
        players = seated(self.t, self._room.listing)
        while not self._room.live:
            self._changed.clear()
            with suppress(Woken):
                line = await self._console.ask("> ", self._changed)
                word, _, rest = (line or "").partition(" ")
                if line is None or word.lower() == "quit":
                    return False
                try:
                    if word.lower() not in commands:
                        raise Problem("ssh.lines.waiting")
                    commands[word.lower()](rest.strip())
                except Problem as problem:
                    self._console.say(problem.describe(self.t))
            if players != (players := seated(self.t, self._room.listing)):
                self._describe_table()
        return True

    async def _play(self) -> None:
        room, t, say = self._room, self.t, self._console.say
        say(*self._session.greetings())
        self._describe_table()
        for said in self._visit.chat[-_CHAT_RECALLED:]:
            say(t("ssh.lines.said", name=said.name, text=said.text))
        if not room.live and not await self._wait_for_players():
            say(t("ssh.lines.kept", table=room.listing.id))
            return
        assert room.live
        ending = await LineGame(
            room.live,
            [] if self._seat is None else [self._seat],
            self._console,
            shared=len(room.listing.people) > 1 or self._seat is None,
            hints=room.hints_allowed,
            commands={**self._chat_commands(), "resign": self._resign},
            commands_help=t("ssh.lines.help"),
            problem=lambda: Problem("ssh.table.unwritable") if room.unwritable else None,
            ranks=room.places,
        ).run()
        if ending == "over":
            say(t("ssh.table.export", table=room.listing.id))
        elif self._seat is not None:
            say(t("ssh.lines.saved", table=room.listing.id))

    async def run(self) -> None:
        bell = (self._visit.person.id, self._ring)
        self._visit.lobby.bells.append(bell)
        try:
            await self._session.until_ended(self._play())
        finally:
            self._visit.lobby.bells.remove(bell)
            self._visit.end(on_purpose=not self._session.ended.is_set())
            if self._session.farewell:
                self._session.print()


async def run_lines(session: Session, table: int) -> None:
    with open_console(session) as console:
        await _LineVisit(session, console, table).run()
