"""What may follow `ssh host`. The words are matched here and never reach a shell."""

from collections.abc import Callable
from functools import partial

from rftg_tui.club.games.options import BOT_WORDS, read_challenge, read_levels, read_options
from rftg_tui.club.games.room import Room
from rftg_tui.ssh.app import run_app
from rftg_tui.ssh.greetings import namesake
from rftg_tui.ssh.lines.lobby import run_line_lobby
from rftg_tui.ssh.lines.table import run_lines
from rftg_tui.ssh.queries import QUERIES, Command, usage, wait
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import shown

_MAX_LENGTH = 1000
_ABOUT_ME = ("games", "wait", "profile", "keys", "notify")
"""Their answers would puzzle someone who has come with another key, and so as another person."""
_ALIASES = {"-h": "help", "--help": "help", "accept": "join", "resign": "leave"}


def _play(session: Session, words: list[str]) -> Room:
    levels = [word for word in words if word.lower() != "public"]
    private = False if len(levels) < len(words) else None
    return session.lobby.quick_game(session.person, read_levels(levels), private)


def _now(session: Session, words: list[str]) -> Room:
    if words:
        raise usage("now")
    return session.lobby.play_now(session.person)


def _join(session: Session, words: list[str]) -> Room:
    if not words:
        raise usage("join")
    return session.lobby.approach(session.person, " ".join(words))


def _new(session: Session, words: list[str]) -> Room:
    return session.lobby.create(session.person, read_options(words))


def _challenge(session: Session, words: list[str]) -> Room:
    return session.lobby.challenge(session.person, *read_challenge(words))


WAYS_TO_A_TABLE: dict[str, Callable[[Session, list[str]], Room]] = {
    "play": _play,
    "now": _now,
    "join": _join,
    "new": _new,
    "challenge": _challenge,
}


def _has_screen(session: Session) -> bool:
    return session.has_terminal and session.environment["TERM"] != "dumb"


def _point_the_way(session: Session) -> None:
    """For someone who has not asked for line mode, and may only have left out `-t`."""
    session.print(session.t("ssh_commands.no_screen"))


async def _sit(
    way: Callable[[Session, list[str]], Room], session: Session, words: list[str]
) -> None:
    table = way(session, words).listing.id
    if _has_screen(session):
        await run_app(session, table)
    else:
        _point_the_way(session)
        await run_lines(session, table)


async def _lobby(session: Session) -> None:
    if _has_screen(session):
        await run_app(session, session.lobby.resumable(session.person))
    else:
        _point_the_way(session)
        await _plain(session, [])


async def _plain(session: Session, words: list[str]) -> None:
    first = words[0].lower() if words else ""
    if first == "lobby":
        await run_line_lobby(session, WAYS_TO_A_TABLE)
        return
    if not words:
        table = session.lobby.resumable(session.person) or _play(session, []).listing.id
    elif first in WAYS_TO_A_TABLE:
        table = WAYS_TO_A_TABLE[first](session, words[1:]).listing.id
    elif first in (*BOT_WORDS, "public"):
        table = _play(session, words).listing.id
    else:
        table = _join(session, words).listing.id
    await run_lines(session, table)


async def _help(session: Session, words: list[str]) -> None:
    session.print(session.t("ssh_commands.help"))


_COMMANDS: dict[str, Command] = {
    **{name: partial(_sit, way) for name, way in WAYS_TO_A_TABLE.items()},
    "plain": _plain,
    "wait": wait,
    **QUERIES,
    "help": _help,
}


async def run_command(session: Session, command: str) -> None:
    if len(command) > _MAX_LENGTH:
        raise Problem("ssh_commands.too_long", limit=_MAX_LENGTH)
    typed, *words = command.split() or [""]
    name = _ALIASES.get(typed.lower(), typed.lower())
    if name in _ABOUT_ME and (other := namesake(session)):
        session.print(
            session.t("ssh.namesake", name=session.person.nickname, other=other), error=True
        )
    if not name:
        await _lobby(session)
    elif name in _COMMANDS:
        await _COMMANDS[name](session, words)
    else:
        raise Problem("ssh_commands.unknown", word=shown(typed, 30), known=", ".join(_COMMANDS))
