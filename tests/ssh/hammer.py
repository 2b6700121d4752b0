"""Seeded random keys, pastes, clicks and resizes, from several people at once, over SSH.

For a long run: python -m tests.ssh.hammer FIRST LAST
"""

import asyncio
import logging
import sys
import tempfile
from pathlib import Path
from random import Random

from rftg_tui.club.club import Club
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.host.limits import Limits
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.ssh.server import Server
from rftg_tui.ssh.transport.paste import END, START
from rftg_tui.text.catalogue import words
from tests.ssh.clients import DOWN, ENTER, LEFT, RIGHT, UP, until, visit
from tests.ssh.scenery import furnish
from tests.ssh.tables import play_until, seat

LIMITS = Limits(input_rate=10_000, chat_rate=600, backlog=100_000)
NAMES = ("vega", "mira", "sirius")
KEYS = [
    *[ENTER] * 12,
    *[UP, DOWN, DOWN, LEFT, RIGHT, "\t", "\x1b[27u"] * 3,
    *"ppncccllrrkkbjwssmmxxgefqqiv?o:t12 ы[",
    *("\x1b[Z", "\x1b[H", "\x1b[6~", "\x7f", "\x0f", "\x10", "\x1bOQ", "vega", "mira"),
]
PASTES = ["", "[b]x[/", "two\r\nlines", "\x1b[31m\x00", "漢字\u202e é", "1 2\r" * 3000]
SIZES = [(80, 24), (80, 24), (110, 30), (160, 45), (81, 50), (200, 24), (40, 10), (1, 1)]
WORDS = [
    *(
        "",
        "",
        "",
        "1",
        "2",
        "quit",
        "now",
        "play easy",
        "new 3 rated",
        "bots",
        "bots hard",
        "leave",
    ),
    *("join 8", "join 10", "join 11", "join x", "challenge mira 1d", "decline", "rematch", "help"),
    *("say hi", "chat", "mute mira", "unmute", "calloff", "calloff no", "resign yes", "clock"),
    *("games", "profile", "league join", "ratings", "link x", "keys remove 1", "\x1b[A", "\x04"),
]


def _poke(visitor, rng, in_lines):
    chance = rng.random()
    place = f"{rng.randint(1, 80)};{rng.randint(1, 24)}"
    if chance < 0.04:
        visitor.press(START, rng.choice(PASTES), END)
    elif chance < 0.08:
        visitor.channel.change_terminal_size(*rng.choice(SIZES))
        visitor.channel.change_terminal_size(*rng.choice(SIZES[:4] + SIZES))
    elif in_lines:
        visitor.press(rng.choice(WORDS), ENTER)
    elif chance < 0.22:
        visitor.press(f"\x1b[<0;{place}M\x1b[<0;{place}m")
    elif chance < 0.25:
        visitor.press(f"\x1b[<{rng.choice([64, 65, 32])};{place}M")
    else:
        visitor.press(*rng.choices(KEYS, k=rng.choice([1, 1, 1, 3])))


async def hammer(server, seed, pokes):
    """Returns how much was drawn. Whatever goes wrong is in the server's log."""
    rng = Random(seed)
    furnish(server.club)
    play_until(seat(server.lobby, "vega", "mira", rated=True))
    seat(server.lobby, "vega", "mira", clock=120)
    visitors, drawn = {}, 0
    for _ in range(pokes):
        name = rng.choice(NAMES)
        in_lines = name == NAMES[-1]
        if name not in visitors or visitors[name].closed or rng.random() < 0.02:
            if name in visitors:
                drawn += len(visitors[name].raw)
                visitors[name].drop()
            command = "plain lobby" if in_lines else rng.choice([None, None, "join 10", "join 11"])
            env = {"LANG": rng.choice(["C", "en_US.UTF-8", "ru_RU.UTF-8"])}
            visitors[name] = await visit(server.port, name, command, env=env)
        visitor = visitors[name]
        if not visitor.channel.is_closing():
            _poke(visitor, rng, in_lines)
        await asyncio.sleep(0.02)
    for visitor in visitors.values():
        visitor.drop()
    await until(lambda: not server.sessions)
    return drawn + sum(len(visitor.raw) for visitor in visitors.values())


def unexpected(errors):
    """The scenery's tables have no saves, and are set aside when someone opens them."""
    return [error for error in errors if "is set aside" not in error]


async def _run(seed, folder):
    club = Club(DataFolder(folder), ClubConfig(limits=LIMITS), Workers(0))
    server = Server(club, words("en"), None)
    await server.start("127.0.0.1", 0)
    print(seed, await hammer(server, seed, 600), flush=True)
    await server.stop()
    club.workers.close()


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    logging.getLogger().handlers[0].addFilter(lambda record: unexpected([record.getMessage()]))
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        with tempfile.TemporaryDirectory() as name:
            asyncio.run(_run(number, Path(name)))
