"""The one registry of a club's commands, which every front end offers."""

from typing import Final

from rftg_tui.session.club_views import HelpView
from rftg_tui.session.commands import account, daily, seats, slow_games, standings, study, talk
from rftg_tui.session.commands.command import Command, Outcome, Request


async def _help(request: Request) -> Outcome:
    return HelpView([command.name for command in ALL if command.is_for(request.person)])


ALL: Final = (
    *seats.COMMANDS,
    *slow_games.COMMANDS,
    *daily.COMMANDS,
    *study.COMMANDS,
    *talk.COMMANDS,
    *standings.COMMANDS,
    *account.COMMANDS,
    Command("help", _help, aliases=("?", "-h", "--help")),
)
BY_WORD: Final = {word: command for command in ALL for word in (command.name, *command.aliases)}
