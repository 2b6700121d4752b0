"""The lobby in line mode: the commands of `ssh host`, at a prompt that also brings the news."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from rftg_tui.club.games.room import Room
from rftg_tui.club.wording import call_words, league_line
from rftg_tui.game.seats import own_name, seat_names
from rftg_tui.plain.console import Console
from rftg_tui.plain.lessons import take_lessons
from rftg_tui.plain.study import practice, review
from rftg_tui.session.practice import Practice
from rftg_tui.session.sitting import Sitting
from rftg_tui.ssh.lines.news import LineChat, telling_news
from rftg_tui.ssh.lines.table import LineTable, converse
from rftg_tui.ssh.queries import QUERIES
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

Ways: TypeAlias = Mapping[str, Callable[[Session, list[str]], Room]]
"""The commands that lead to a table."""


class _LineLobby:
    def __init__(self, session: Session, console: Console, ways: Ways) -> None:
        self._session, self._console, self.t = session, console, console.t
        self._club, self._me = session.club, session.person
        self._ways = {**ways, "accept": ways["join"], "rematch": self._rematch}
        self._chat = LineChat(session, console, None)

    def _greet(self) -> None:
        t, club, say = self.t, self._club, self._console.say
        name = club.config.name or t("club.default_name")
        say(t("ssh.lines.lobby", club=name, name=self._me.nickname))
        say(*club.config.welcome.splitlines())
        if league := club.leagues.current():
            say(league_line(t, league, club.now()))
        here = [person.nickname for person in club.presence.here()]
        say(t("ssh_commands.here", n=len(here), names=", ".join(here)))
        self._chat.recall()
        self._tell_calls()

    def _tell_calls(self) -> None:
        calls = self._club.lobby.calling(self._me)
        self._console.say(
            *(call_words(self.t, one, self._me.id, self._club.now()) for one in calls)
        )
        self._console.say(self.t("ssh.lines.lobby_hint"))

    @contextmanager
    def _listening(self) -> Iterator[None]:
        self._chat.catch_up()
        self._club.lobby.listeners.append(self._chat.catch_up)
        try:
            with telling_news(self._session, self._console, None):
                yield
        finally:
            self._club.lobby.listeners.remove(self._chat.catch_up)

    async def run(self) -> None:
        self._greet()
        while not self._session.ended.is_set():
            with self._listening():
                line = await self._console.ask(self.t("ssh.lines.lobby_prompt"))
            word, _, rest = (line or "").partition(" ")
            if line is None or word.lower() in ("quit", "exit"):
                return
            try:
                await self._obey(word.lower(), rest.strip())
            except Problem as problem:
                self._console.say(problem.describe(self.t))

    async def _obey(self, word: str, rest: str) -> None:
        session, console, chat = self._session, self._console, self._chat.commands()
        if word in chat:
            chat[word](rest)
        elif word in self._ways:
            room = self._ways[word](session, rest.split())
            await LineTable(session, console, room.listing.id).run()
            self._tell_calls()
        elif word in QUERIES and word != "export":
            with telling_news(session, console, None):
                await QUERIES[word](session, rest.split())
        elif word == "review":
            await self._review(rest)
        elif word == "practice":
            await practice(console, Practice(self._club.study(self._me)))
        elif word == "learn":
            names = seat_names(self.t, [own_name(self.t, session.settings), ""])
            await take_lessons(names, console, session.settings, self._store_settings)
        elif word in ("help", "?"):
            console.say(self.t("ssh.lines.lobby_help"))
        elif word:
            raise Problem("ssh.lines.unknown", word=shown(word, 30))

    def _store_settings(self) -> None:
        self._club.people.store_settings(self._me, self._session.settings)

    def _own_finished(self, wanted: str) -> Room:
        """The game with this number, or else the latest."""
        lobby = self._club.lobby
        games = (
            [lobby.find(self._me, wanted)] if wanted else lobby.tables.finished_of(self._me.id, 1)
        )
        if not games or games[0].status != "over" or self._me.id not in games[0].people:
            raise Problem("ssh.lines.not_finished")
        return lobby.room(games[0].id)

    def _rematch(self, session: Session, words: list[str]) -> Room:
        return self._club.lobby.rematch(self._me, self._own_finished(" ".join(words)))

    async def _review(self, wanted: str) -> None:
        room = self._own_finished(wanted)
        seat = room.listing.seat_of(self._me.id)
        assert room.live and seat is not None
        sitting = Sitting(room.live, [seat], study=lambda: self._club.study(self._me))
        await review(self._console, sitting.replay(), seat)


async def run_line_lobby(session: Session, ways: Ways) -> None:
    await converse(session, lambda console: _LineLobby(session, console, ways).run())
