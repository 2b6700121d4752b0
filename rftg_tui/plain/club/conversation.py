"""A visit in line mode: its commands, and the news and chat that come between its lines."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rftg_tui.plain.console import Console
from rftg_tui.session.club_views import ChatView
from rftg_tui.session.commands.command import Export, Place, Verbatim
from rftg_tui.session.reports import report_lines
from rftg_tui.session.visit import Visit
from rftg_tui.session.wording import chat_line

_RECALLED = 5


class Conversation:
    """`cut_off` is set when the reader has to go without having chosen to."""

    def __init__(
        self, visit: Visit, console: Console, ring: Callable[[], None], cut_off: asyncio.Event
    ) -> None:
        self.visit = visit
        self.console = console
        self.cut_off = cut_off
        self._ring = ring

    def greet(self) -> None:
        t = self.console.t
        if greeting := self.visit.greeting():
            self.console.say(greeting.describe(t))
        if announcement := self.visit.view.about().announcement:
            self.console.say(t("club.said.host", text=announcement))

    async def obey(self, word: str, rest: str) -> Place | None:
        """Run a command and say what it came to, unless that is a place to go."""
        outcome = await self.visit.run_typed(word, *rest.split())
        self.console.t = self.visit.settings.t
        if isinstance(outcome, Place):
            return outcome
        table = self.visit.table
        lines = await report_lines(self.console.t, outcome)
        if isinstance(outcome, Verbatim | Export):
            # Not wrapped, since a program is to read it.
            self.console.terminal.write("".join(f"{line}\n" for line in lines))
            if isinstance(outcome, Verbatim) and outcome.aside:
                self.console.say(*outcome.aside_lines(self.console.t))
        elif not (table and table.why_closed):
            # A table that has closed says why itself.
            self.console.say(*lines)
        return None

    @contextmanager
    def hearing_news(self) -> Iterator[None]:
        self.visit.on_news = self._say_news
        self._say_news()
        try:
            yield
        finally:
            self.visit.on_news = None

    def _say_news(self) -> None:
        for news in self.visit.take_news():
            if news.rings:
                self._ring()
            if news.message:
                self.console.say(news.message.describe(self.console.t))


class LineChat:
    """Says each message of one chat as it comes."""

    def __init__(self, console: Console, chat: Callable[[], ChatView]) -> None:
        self._console = console
        self._chat = chat
        self._last = chat().last_id

    def recall(self) -> None:
        chat = self._chat()
        for message in chat.messages[-_RECALLED:]:
            self._console.say(chat_line(self._console.t, message, chat.now))

    def catch_up(self) -> None:
        chat = self._chat()
        for message in chat.messages:
            # The host's announcements come as news.
            if message.id > self._last and message.channel != "host":
                self._console.say(chat_line(self._console.t, message, chat.now))
        self._last = chat.last_id
