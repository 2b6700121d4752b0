"""Line mode at a club's table."""

import asyncio
from contextlib import suppress
from functools import partial

from rftg_tui.plain.club.conversation import Conversation, LineChat
from rftg_tui.plain.console import Woken
from rftg_tui.plain.game import LineGame
from rftg_tui.plain.study import offer_review
from rftg_tui.session.commands import BY_WORD
from rftg_tui.session.reports import table_lines
from rftg_tui.session.wording import rating_text, seated
from rftg_tui.text.catalogue import Problem


class LineTable:
    """While it runs it stands in for the console's terminal, to see who is back at their seat."""

    def __init__(self, talk: Conversation, table: int) -> None:
        self._talk = talk
        self._console = talk.console
        self.t = talk.console.t
        self._terminal = talk.console.terminal
        self._changed = asyncio.Event()
        self._gone = asyncio.Event()
        self._is_obeying = False
        self._table = talk.visit.go_to(table, self._table_changed)
        self._seen = self._table.view
        self._chat = LineChat(talk.console, self._table.chat)

    def write(self, text: str) -> None:
        self._terminal.write(text)

    async def read_line(self) -> str | None:
        """A line typed while a bot stood in was meant for a question that has passed."""
        while (line := await self._terminal.read_line()) is not None:
            if self._gone.is_set() or not self._table.view.is_out_of_time:
                break
            self._table.take_seat_back()
            self._console.say(*self._table.take_missed(self.t), self.t("visit.table.back"))
        return line

    def _table_changed(self) -> None:
        say = self._console.say
        before = self._seen
        now = self._table.view
        self._seen = now
        self._changed.set()
        if self._table.why_closed:
            self._gone.set()
        elif before.seat is not None and now.seat is None:
            self._gone.set()
            if not self._is_obeying:
                key = "commands.resigned" if now.started else "commands.left"
                say(self.t(key, table=now.listing.id))
        if now.is_out_of_time and not before.is_out_of_time:
            say(self.t("visit.lines.stand_in"))
        say(*(news.describe(self.t) for news in self._table.take_news()))
        if now.may_answer_offer and not before.listing.calling_off:
            say(self.t("visit.lines.answer"))
        if self._table.wants_plan():
            say(self.t("visit.lines.plan"))
        self._chat.catch_up()

    async def _obey(self, word: str, rest: str) -> None:
        self._is_obeying = True
        try:
            await self._talk.obey(word, rest)
        finally:
            self._is_obeying = False

    async def _wait_for_players(self) -> bool:
        """Whether the game has started, rather than the reader gone."""
        listing = self._table.view.listing
        how = "visit.lines.waiting_rated" if listing.rated else "visit.lines.waiting"
        self._console.say(self.t(how))
        while not self._table.view.started:
            previous = seated(self.t, self._table.view.listing)
            self._changed.clear()
            with suppress(Woken):
                line = await self._console.ask("> ", self._changed)
                word, _, rest = (line or "").partition(" ")
                if line is None or word.lower() == "quit":
                    return False
                command = BY_WORD.get(word.lower())
                try:
                    if not (command and command.at_table):
                        raise Problem(how)
                    await self._obey(word, rest)
                except Problem as problem:
                    self._console.say(problem.describe(self.t))
            if seated(self.t, self._table.view.listing) != previous:
                self._console.say(*table_lines(self.t, self._table.view))
        return True

    async def _play(self) -> None:
        t = self.t
        say = self._console.say
        table = self._table
        say(*table_lines(t, table.view))
        self._chat.recall()
        if not table.view.started and not await self._wait_for_players():
            say(t("visit.lines.kept", table=table.id))
            return
        say(*table.take_missed(t))
        sitting = table.sit()
        sitting.follow_settings(self._talk.visit.settings.current)
        words = [word for word, command in BY_WORD.items() if command.at_table]
        game = LineGame(
            sitting,
            self._console,
            commands={word: partial(self._obey, word) for word in words},
            commands_help=t("visit.lines.help"),
            problem=lambda: Problem("visit.table.unwritable") if table.view.unwritable else None,
        )
        try:
            ending = await game.run()
        finally:
            sitting.follow_settings(None)
            table.play_forced_moves()
        if ending == "over":
            if rating := table.new_rating():
                say(f"{t('visit.table.changed')} {rating_text(rating)} ({rating.change:+})")
            say(t("visit.table.export", table=table.id))
            await offer_review(self._console, sitting)
        elif table.view.seat is not None:
            say(t("visit.lines.saved", table=table.id))

    async def run(self) -> None:
        """Raises the reason if the table is closed under a game or a challenge."""
        playing = asyncio.create_task(self._play())
        gone = asyncio.create_task(self._gone.wait())
        self._console.terminal = self
        try:
            with self._talk.hearing_news():
                await asyncio.wait([playing, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._console.terminal = self._terminal
            self._gone.set()
            playing.cancel()
            await asyncio.wait([playing])
            self._talk.visit.leave_table(on_purpose=not self._talk.cut_off.is_set())
        if not playing.cancelled():
            playing.result()
        if why := self._table.why_closed:
            if self._table.view.listing.status != "called_off":
                raise why
            self._console.say(why.describe(self.t))
