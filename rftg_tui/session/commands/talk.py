"""Chat, in the lobby or at a table."""

from rftg_tui.session.commands.command import Outcome, Request, usage
from rftg_tui.text.catalogue import Message


async def chat(request: Request) -> Outcome:
    return request.view.chat(request.room if request.table else None)


async def say(request: Request) -> Outcome:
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


async def mute(request: Request, muted: bool) -> Outcome:
    other = request.club.people.find(request.words[0])
    request.club.set_muted(request.person, other, muted)
    return Message("commands.muted" if muted else "commands.unmuted", name=other.nickname)


async def about(request: Request) -> Outcome:
    return request.view.about()
