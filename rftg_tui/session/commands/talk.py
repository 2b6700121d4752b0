"""Chat, in the lobby or at a table."""

from functools import partial

from rftg_tui.session.commands.command import ANY_NUMBER, Command, Outcome, Request, usage
from rftg_tui.text.catalogue import Message


async def _chat(request: Request) -> Outcome:
    return request.view.chat(request.room if request.table else None)


async def _say(request: Request) -> Outcome:
    """A message may begin with a number, so a table is named with a flag."""
    lobby = request.club.lobby
    words = request.words
    table = request.table
    if words[0] == "--table":
        if len(words) < 3:
            raise usage("say")
        table = lobby.find(request.person, words[1])
        words = words[2:]
    room = lobby.room(table.id) if table else None
    request.club.chat.say(request.person, " ".join(words), room)
    return None


async def _mute(request: Request, muted: bool) -> Outcome:
    other = request.club.people.find(request.words[0])
    request.club.set_muted(request.person, other, muted)
    return Message("commands.muted" if muted else "commands.unmuted", name=other.nickname)


async def _about(request: Request) -> Outcome:
    return request.view.about()


COMMANDS = (
    Command("say", _say, least_words=1, most_words=ANY_NUMBER, at_table=True),
    Command("chat", _chat, takes_table=True, at_table=True),
    Command("mute", partial(_mute, muted=True), least_words=1, most_words=1, at_table=True),
    Command("unmute", partial(_mute, muted=False), least_words=1, most_words=1, at_table=True),
    Command("about", _about),
)
