"""What may follow `ssh host`. The words are matched here and never reach a shell."""

from collections.abc import Awaitable, Callable, Sequence

from rftg_core.bots import LEVELS, Level
from rftg_tui.club.lobby import CLOCKS, DEFAULT_CLOCK, LISTED
from rftg_tui.club.room import Room
from rftg_tui.club.tables import Listing
from rftg_tui.club.wording import columns, kind_of, progress, seated, standing
from rftg_tui.ssh.app import run_app
from rftg_tui.ssh.lines.table import run_lines
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

_MAX_WORDS = 10
_PACES = {f"{seconds}s" if seconds else "slow": seconds for seconds in CLOCKS}
_ALIASES = {"-h": "help", "--help": "help"}


def _levels(given: Sequence[str]) -> list[Level]:
    known: dict[str, Level] = {level: level for level in LEVELS}
    for word in given:
        if word not in known:
            raise Problem("ssh_commands.level", word=printable(word[:30]), levels=", ".join(LEVELS))
    return [known[word] for word in given]


def _has_screen(session: Session) -> bool:
    return session.has_terminal and session.environment["TERM"] != "dumb"


async def _sit(session: Session, room: Room) -> None:
    if _has_screen(session):
        await run_app(session, room.listing.id)
    else:
        _point_the_way(session)
        await run_lines(session, room.listing.id)


def _point_the_way(session: Session) -> None:
    """For someone who has not asked for line mode, and may only have left out `-t`."""
    session.print(session.t("ssh_commands.no_screen"))


def _interrupted(session: Session) -> int | None:
    """The table at which the person's last connection was cut off, if it is still going."""
    lobby = session.lobby
    listing = lobby.tables.get(lobby.people.last_table(session.person) or 0)
    if listing is None or listing.status == "over" or not listing.plays(session.person.id):
        return None
    return listing.id


async def _lobby(session: Session) -> None:
    if _has_screen(session):
        await run_app(session, _interrupted(session))
    else:
        _point_the_way(session)
        await _plain(session, [])


async def _play(session: Session, words: list[str]) -> None:
    await _sit(session, session.lobby.quick_game(session.person, _levels(words)))


async def _join(session: Session, words: list[str]) -> None:
    if not words:
        raise Problem("ssh_commands.usage", usage="join ID|CODE")
    await _sit(session, session.lobby.approach(session.person, " ".join(words)))


def _new_table(session: Session, words: list[str]) -> Room:
    """The words come in any order. Each bot takes a seat, and the others wait for people."""
    counts = [word for word in words if word.isascii() and word.isdigit() and len(word) < 4]
    paces = [word for word in words if word in _PACES]
    bots = _levels([word for word in words if word in LEVELS])
    players = int(counts[0]) if counts else len(bots) + 2
    unknown = set(words) - {*counts, *paces, *bots, "private", "hints"}
    if unknown or len(counts) > 1 or len(paces) > 1 or 0 < players - 1 < len(bots):
        raise Problem("ssh_commands.new", paces="|".join(_PACES), levels=", ".join(LEVELS))
    others = [*[None] * (players - 1 - len(bots)), *bots][: max(0, players - 1)]
    clock = _PACES[paces[0]] if paces else DEFAULT_CLOCK
    lobby = session.lobby
    return lobby.create(session.person, others, "private" in words, clock, "hints" in words)


async def _new(session: Session, words: list[str]) -> None:
    await _sit(session, _new_table(session, words))


async def _plain(session: Session, words: list[str]) -> None:
    lobby = session.lobby
    if not words:
        table = _interrupted(session) or lobby.quick_game(session.person, []).listing.id
    elif words[0] == "new":
        table = _new_table(session, words[1:]).listing.id
    elif words[0] in LEVELS:
        table = lobby.quick_game(session.person, _levels(words)).listing.id
    else:
        table = lobby.approach(session.person, " ".join(words)).listing.id
    await run_lines(session, table)


def _print_tables(session: Session, listings: Sequence[Listing]) -> None:
    t, me = session.t, session.person.id
    rows = [
        [str(game.id), progress(t, game), standing(t, game, me), kind_of(t, game), seated(t, game)]
        for game in listings
    ]
    session.print("\n".join(columns([t("ssh_commands.heads").split("|"), *rows])))


async def _tables(session: Session, words: list[str]) -> None:
    if words:
        raise Problem("ssh_commands.usage", usage="tables")
    t, tables = session.t, session.lobby.tables
    here = session.server.nicknames_here()
    session.print(f"{t('ssh.lobby.here', n=len(here))} {', '.join(here)}")
    if listings := [*tables.public("open", LISTED), *tables.public("playing", LISTED)]:
        _print_tables(session, listings)
    session.print(t("ssh_commands.tables" if listings else "ssh_commands.no_tables"))


async def _games(session: Session, words: list[str]) -> None:
    if words:
        raise Problem("ssh_commands.usage", usage="games")
    t, tables, me = session.t, session.lobby.tables, session.person.id
    if games := [*tables.unfinished_of(me), *tables.finished_of(me)]:
        _print_tables(session, games)
    elif session.login.is_new and session.person.is_guest:
        session.print(t("ssh_commands.new_guest"))
    else:
        session.print(t("ssh_commands.no_games", name=session.person.nickname))


async def _export(session: Session, words: list[str]) -> None:
    if len(words) != 1:
        raise Problem("ssh_commands.usage", usage="export ID > game.json")
    lobby = session.lobby
    listing = lobby.find(session.person, words[0])
    if listing.status != "over":
        raise Problem("ssh_commands.unfinished", table=listing.id)
    try:
        session.write(lobby.save_path(listing.id).read_bytes())
    except OSError as error:
        raise Problem("club.refused.damaged", table=listing.id) from error


async def _help(session: Session, words: list[str]) -> None:
    session.print(session.t("ssh_commands.help"))


_COMMANDS: dict[str, Callable[[Session, list[str]], Awaitable[None]]] = {
    "play": _play,
    "join": _join,
    "new": _new,
    "plain": _plain,
    "tables": _tables,
    "games": _games,
    "export": _export,
    "help": _help,
}


async def run_command(session: Session, command: str) -> None:
    name, *words = command.lower().split(maxsplit=_MAX_WORDS) or [""]
    name = _ALIASES.get(name, name)
    if not name:
        await _lobby(session)
    elif name in _COMMANDS:
        await _COMMANDS[name](session, words)
    else:
        raise Problem("ssh_commands.unknown", word=printable(name[:30]), known=", ".join(_COMMANDS))
