"""What may follow `ssh host`. The words go to the visit's commands, and never to a shell."""

from rftg_tui.club.games.options import BOT_WORDS
from rftg_tui.plain.club.conversation import Conversation
from rftg_tui.plain.club.lobby import go_to, run_lobby
from rftg_tui.session.commands import BY_WORD
from rftg_tui.session.commands.command import GoTo, Place, StartAgain, Verbatim
from rftg_tui.session.reports import report_lines
from rftg_tui.session.visit import Visit
from rftg_tui.ssh.bridge.channel_app import ChannelApp
from rftg_tui.ssh.line_terminals import open_console
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.text.catalogue import Problem

_MAX_LENGTH = 1000
_ABOUT_ME = ("games", "wait", "profile", "keys", "notify")
"""Their answers would puzzle someone who has come with another key, and so as another person."""


class SshSession:
    """A visit on a channel."""

    def __init__(self, channel: SshChannel, visit: Visit) -> None:
        self.channel = channel
        self.visit = visit
        self.app: ChannelApp | None = None

    async def run(self, line: str) -> None:
        if len(line) > _MAX_LENGTH:
            raise Problem("commands.too_long", limit=_MAX_LENGTH)
        words = line.split()
        first = words[0].lower() if words else ""
        if first in _ABOUT_ME and self.visit.namesake() and (greeting := self.visit.greeting()):
            self.channel.print(greeting.describe(self.visit.settings.t), error=True)
        if first == "plain":
            await self._plain(words[1:])
        elif first == "wait" and len(words) == 1:
            await self._wait()
        elif words:
            await self._command(words, in_lines=False)
        elif self.channel.has_screen:
            table = self.visit.unfinished_table()
            await self._run_app(GoTo(table) if table else None)
        else:
            self._point_the_way()
            await self._plain([])

    async def _plain(self, words: list[str]) -> None:
        first = words[0].lower() if words else ""
        if first == "lobby":
            await self._converse(None)
        elif not words and (table := self.visit.unfinished_table()):
            await self._converse(GoTo(table))
        elif first in ("", "public", *BOT_WORDS):
            await self._command(["play", *words], in_lines=True)
        else:
            await self._command(words if first in BY_WORD else ["join", *words], in_lines=True)

    async def _command(self, words: list[str], in_lines: bool) -> None:
        outcome = await self.visit.run_typed(*words)
        t = self.visit.settings.t
        if isinstance(outcome, StartAgain):
            return
        if not isinstance(outcome, Place):
            lines = await report_lines(t, outcome)
            if BY_WORD[words[0].lower()].name == "help":
                lines = [t("commands.help"), *lines, t("commands.help_ssh")]
            self.channel.print("".join(f"{line}\n" for line in lines), end="")
            if isinstance(outcome, Verbatim) and outcome.aside:
                self.channel.print("\n".join(outcome.aside_lines(t, drawn=True)), error=True)
            # A change of keys ends this session too, but for a command that is no failure.
            self.channel.farewell = None
        elif in_lines:
            await self._converse(outcome)
        elif self.channel.has_screen:
            await self._run_app(outcome)
        else:
            self._point_the_way()
            await self._converse(outcome)

    def _point_the_way(self) -> None:
        """For someone who has not asked for line mode, and may only have left out `-t`."""
        self.channel.print(self.visit.settings.t("commands.no_screen"))

    async def _run_app(self, place: Place | None) -> None:
        # On the terminal's own screen, a guest's code outlasts the session.
        if greeting := self.visit.greeting():
            self.channel.print(greeting.describe(self.visit.settings.t))
        self.app = ChannelApp(self.channel, self.visit, place)
        await self.app.run_until_ended()
        lines_command = self.app.lines_command
        if lines_command is not None:
            await self._converse(GoTo(int(lines_command[0])) if lines_command else None)

    async def _converse(self, place: Place | None) -> None:
        """In the lobby, or only at one place."""
        channel = self.channel
        with open_console(channel, self.visit.settings) as console:
            talk = Conversation(self.visit, console, self._ring, channel.ended)
            talk.greet()
            await channel.until_ended(go_to(talk, place) if place else run_lobby(talk))
        if channel.farewell:
            channel.print()

    def _ring(self) -> None:
        if self.channel.has_terminal:
            self.channel.write(b"\a")

    async def _wait(self) -> None:
        async def print_calls() -> None:
            for call in await self.visit.until_called():
                self.channel.print(call.describe(self.visit.settings.t))

        def stop_at_interrupt(keys: object) -> None:
            # With a terminal, Ctrl+C comes here instead of ending the client.
            if "\x03" in str(keys):
                self.channel.end(Problem("commands.interrupted"))

        self.channel.keep_open()
        if self.channel.has_terminal:
            self.channel.read_with(stop_at_interrupt)
        await self.channel.until_ended(print_calls())
