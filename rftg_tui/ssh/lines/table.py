"""Line mode at a shared table."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from rftg_tui.club.games.options import read_levels
from rftg_tui.club.reports import rating_text
from rftg_tui.club.wording import kind_of, played_for, seated
from rftg_tui.plain.console import Console, Woken
from rftg_tui.plain.game import LineGame
from rftg_tui.plain.study import offer_review
from rftg_tui.session.sitting import Sitting
from rftg_tui.ssh.greetings import greetings
from rftg_tui.ssh.lines.news import LineChat, telling_news
from rftg_tui.ssh.lines.terminals import open_console
from rftg_tui.ssh.queries import is_refusal
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem


async def _obey(command: Callable[[str], None], rest: str) -> None:
    command(rest)


class LineTable:
    """While it runs it stands in for the console's terminal, to see who is back at their seat."""

    def __init__(self, session: Session, console: Console, table: int) -> None:
        self._session, self._console, self.t = session, console, console.t
        self._terminal = console.terminal
        self._changed, self._gone = asyncio.Event(), asyncio.Event()
        self._told_away = False
        self._visit = TableVisit(session, table, self._room_changed)
        self._room, self._seat = self._visit.room, self._visit.seat
        self._offered = bool(self._visit.calling_off)
        self._chat = LineChat(session, console, self._room)

    def write(self, text: str) -> None:
        self._terminal.write(text)

    async def read_line(self) -> str | None:
        """A line typed while a bot stood in was meant for a question that has passed."""
        while (line := await self._terminal.read_line()) is not None:
            if self._gone.is_set() or not self._visit.away:
                break
            self._room.take_seat_back(self._visit.person.id)
            self._tell_what_was_missed()
            self._console.say(self.t("ssh.table.back"))
        return line

    def _tell_what_was_missed(self) -> None:
        missed = self._room.take_missed(self._visit.person.id)
        self._console.say(*played_for(self.t, self._room, missed))

    def _room_changed(self) -> None:
        visit, say = self._visit, self._console.say
        self._changed.set()
        if self._room.closed:
            self._gone.set()
        elif self._seat is not None and visit.seat is None:
            say(self.t("ssh.lines.resigned" if self._room.live else "ssh.lines.left"))
            self._seat = None
            self._gone.set()
        if visit.away and not self._told_away:
            say(self.t("ssh.lines.stand_in"))
        self._told_away = visit.away
        say(*(news.describe(self.t) for news in visit.news()))
        offered, self._offered = self._offered, bool(visit.calling_off)
        if self._offered and not offered and self._may_answer_offer():
            say(self.t("ssh.lines.answer"))
        self._chat.catch_up()

    def _may_answer_offer(self) -> bool:
        return self._seat is not None and not self._room.listing.seats[self._seat].calls_off

    def _resign(self, rest: str) -> None:
        if rest.lower() not in ("yes", "да"):
            raise Problem("ssh.lines.resign")
        self._give_up("")

    def _give_up(self, rest: str) -> None:
        self._session.lobby.give_up(self._visit.person, self._room)

    def _call_off(self, rest: str) -> None:
        agree = not is_refusal(rest)
        self._session.lobby.call_off(self._visit.person, self._room, agree)
        if not self._room.closed:
            self._console.say(self.t("ssh.table.offer_made" if agree else "ssh.lines.plays_on"))

    def _fill(self, rest: str) -> None:
        levels = read_levels(rest.split()[:1])
        self._session.lobby.fill_with_bots(self._visit.person, self._room, *levels)

    def _describe_table(self, rest: str = "") -> None:
        t, listing, say = self.t, self._room.listing, self._console.say
        kind, players = kind_of(t, listing), seated(t, listing)
        say(t("ssh.lines.table", table=listing.id, kind=kind, players=players))
        if clock := self._visit.clock_words(t):
            say(t("ssh.lines.clock", time=clock))
        if watchers := self._visit.watchers:
            say(t("ssh.lines.watchers", names=", ".join(watchers)))
        if offering := self._visit.calling_off:
            say(t("ssh.table.offered", names=", ".join(offering)))
            if self._may_answer_offer():
                say(t("ssh.lines.answer"))

    async def _wait_for_players(self) -> bool:
        """Whether the game has started, rather than the reader gone."""
        commands = {**self._chat.commands(), "bots": self._fill, "leave": self._give_up}
        if code := self._room.listing.invitation:
            self._console.say(f"{self.t('ssh.waiting.invitation')} {code}")
        how = "ssh.lines.waiting_rated" if self._room.listing.rated else "ssh.lines.waiting"
        self._console.say(self.t(how))
        if missing := self._visit.missing:
            self._console.say(self.t("ssh.waiting.missing", names=", ".join(missing)))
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
                        raise Problem(how)
                    commands[word.lower()](rest.strip())
                except Problem as problem:
                    self._console.say(problem.describe(self.t))
            if players != (players := seated(self.t, self._room.listing)):
                self._describe_table()
        return True

    async def _play(self) -> None:
        room, t, say = self._room, self.t, self._console.say
        self._describe_table()
        self._chat.recall()
        if not room.live and not await self._wait_for_players():
            say(t("ssh.lines.kept", table=room.listing.id))
            return
        assert room.live
        self._tell_what_was_missed()
        session, seats = self._session, [] if self._seat is None else [self._seat]
        commands = {
            "resign": self._resign,
            "calloff": self._call_off,
            "clock": self._describe_table,
        }
        sitting = Sitting(
            room.live,
            seats,
            hints=room.hints_allowed,
            executor=session.club.workers.hints(session.person.id),
            study=lambda: session.club.study(session.person),
        )
        sitting.follow_settings(session.settings)
        words = self._chat.commands() | commands
        ending = await LineGame(
            sitting,
            self._console,
            commands={word: partial(_obey, command) for word, command in words.items()},
            commands_help=t("ssh.lines.help"),
            problem=lambda: Problem("ssh.table.unwritable") if room.unwritable else None,
        ).run()
        if ending == "over":
            if rating := self._visit.new_rating():
                say(f"{t('ssh.table.changed')} {rating_text(rating)} ({rating.change:+})")
            say(t("ssh.table.export", table=room.listing.id))
            await offer_review(self._console, sitting)
        elif self._seat is not None:
            say(t("ssh.lines.saved", table=room.listing.id))

    async def run(self) -> None:
        """Raises the reason if the table is closed under a game or a challenge."""
        playing, gone = asyncio.create_task(self._play()), asyncio.create_task(self._gone.wait())
        self._console.terminal = self
        try:
            with telling_news(self._session, self._console, self._room.listing.id):
                await asyncio.wait([playing, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._console.terminal = self._terminal
            self._gone.set()
            playing.cancel()
            if self._room.live and self._seat is not None:
                self._room.live.table.follow_settings([self._seat], None)
                self._visit.play_forced_moves()
            self._visit.end(on_purpose=not self._session.ended.is_set())
        with suppress(asyncio.CancelledError):
            await playing
        if why := self._room.why_closed:
            if self._room.listing.status != "called_off":
                raise why
            self._console.say(why.describe(self.t))


async def converse(session: Session, talk: Callable[[Console], Awaitable[None]]) -> None:
    """Hold a conversation in line mode, until it or the session ends."""

    async def work() -> None:
        console.say(*greetings(session))
        if announcement := session.club.announcement:
            console.say(session.t("club.news.announcement", text=announcement))
        await talk(console)

    with open_console(session) as console:
        await session.until_ended(work())
    if session.farewell:
        session.print()


async def run_lines(session: Session, table: int) -> None:
    await converse(session, lambda console: LineTable(session, console, table).run())
