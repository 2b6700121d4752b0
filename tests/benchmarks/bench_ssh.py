"""`rftg serve` under load, on loopback: key-to-repaint, first paint, CPU and memory.

tables   Sessions arrive five a second, with default settings, in games between their first and
         seventh rounds: 60% at live tables of three people, the others against two bots. Each then
         presses a key every two seconds: Enter, which makes a move, or `i`, the tile reader.
lobby    40 sessions go down a list in the lobby while 20 play and one chats, first in a new club
         and then in one with 5,000 finished rated games and 2,000 people.
reviews  40 people ask for reviews at once, while another plays against `normal` bots.
churn    Connections come, make a move and are cut off.
"""

import argparse
import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import psutil

from rftg_core import bots
from rftg_core.record import Record
from rftg_tui.club.club import Club
from rftg_tui.club.games.listing import Listing, TableSeat
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.game.table import Table

with warnings.catch_warnings(action="ignore"):
    import asyncssh

KEY_SECONDS = 2
PLACE = re.compile(r"\x1b\[(\d+);(\d+)H")
ESCAPE = re.compile(r"\x1b\[[?\d;]*[a-zA-Z]|[\r\n\a]")


class Player(asyncssh.SSHClientSession):
    def __init__(self, height):
        self.height = height
        self.key_line = ""
        self.painted = asyncio.Event()
        self.waiting, self.browsing = None, False
        self.any_repaint, self.own_repaint, self.unanswered = [], [], 0

    @property
    def reading(self):
        return "esc back" in self.key_line

    def data_received(self, data, datatype):
        parts = PLACE.split(data)
        rows = list(map(int, parts[1::3]))
        for row, column, text in zip(rows, parts[2::3], parts[3::3], strict=True):
            if row == self.height:
                start, text = int(column) - 1, ESCAPE.sub("", text)
                self.key_line = self.key_line[:start] + text + self.key_line[start + len(text) :]
        if "Active pool" in data or "Here now" in data:
            self.painted.set()
        # The clock, in the first row, is nobody's answer.
        if self.waiting and set(rows) - {1}:
            since, expected, first = self.waiting
            elapsed = time.perf_counter() - since
            if first:
                self.any_repaint.append(elapsed)
            if expected == self.reading:
                self.own_repaint.append(elapsed)
            done = expected in (None, self.reading)
            self.waiting = None if done else (since, expected, False)

    def next_key(self, rng):
        """A key, and whether it will leave the tile reader open, if that is known."""
        if "tab panel" in self.key_line:
            # Shift+Tab twice leads to the list of who is here, and Down goes through it.
            browsing, self.browsing = self.browsing, True
            return "\x1b[B" if browsing else "\x1b[Z\x1b[Z", None
        asked = "enter" in self.key_line and not self.reading
        if asked and rng.random() < 0.6:
            return "\r", None
        return "i", not self.reading if asked or self.reading else None

    async def play(self, rng, until):
        await asyncio.sleep(rng.random() * KEY_SECONDS)
        while time.perf_counter() < until:
            self.unanswered += self.waiting is not None
            key, expected = self.next_key(rng)
            self.waiting = (time.perf_counter(), expected, True)
            self.channel.write(key)
            await asyncio.sleep(KEY_SECONDS)


def connect(port, key):
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username="player",
        client_keys=[key],
        known_hosts=None,
        agent_path=None,
        config=None,
        gss_host=None,
    )


async def arrive(port, key, command, size):
    """A session, and the time from the first byte of its connection to its first screen."""
    start = time.perf_counter()
    connection = await connect(port, key)
    channel, player = await connection.create_session(
        lambda: Player(size[1]), command, term_type="xterm-256color", term_size=size
    )
    player.connection, player.channel = connection, channel
    await asyncio.wait_for(player.painted.wait(), 60)
    return player, time.perf_counter() - start


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


@contextmanager
def opened(folder, workers=0):
    club = Club(DataFolder(folder), ClubConfig(), Workers(workers))
    club.start()
    try:
        yield club
    finally:
        club.close()
        club.workers.close()


def new_member(club):
    key = new_key()
    return key, club.people.add(f"p{key.get_fingerprint()[-6:]}", key.get_fingerprint())


def set_tables(club, count, rng):
    """Each player's key and command."""
    seated = []
    while len(seated) < count:
        shared = len(seated) + 3 <= count * 0.6
        keys, people = zip(*(new_member(club) for _ in range(3 if shared else 1)), strict=True)
        options = TableOptions([None] * 2) if shared else TableOptions(["normal"] * 2, clock=0)
        room = club.lobby.create(people[0], options)
        for other in people[1:]:
            club.lobby.join(other, room)
        # A live game starts only while its players are at the table.
        for person in room.listing.players:
            room.enter(person)
        record, last = room.live.table.record, rng.randint(1, 7)
        game = Table(record, ["normal"] * 3, room.live.table.seed)
        while record.state.round < last:
            game.play(bots.decide(*game.bot_turn()))
        room.live.table.write()
        room.present.clear()
        seated += [(key, f"join {room.listing.id}") for key in keys]
    return seated


def add_history(club, people, games, rng):
    """Results alone, without their saves."""
    with club.db.writing():
        members = [club.people.add(f"member-{n:x}-{n}", f"SHA256:{n}") for n in range(people)]
        for _ in range(games):
            seats = [
                TableSeat(one.nickname, one.id, score=60 - 9 * rank, rank=rank)
                for rank, one in enumerate(rng.sample(members, rng.randint(2, 4)), 1)
            ]
            terms = (club.lobby.rooms.new_id(), seats[0].person, "over", None, 120, False)
            listing = Listing(*terms, rated=True, ended=club.now(), seats=seats)
            club.lobby.tables.store(listing)
            club.ratings.record(listing)


def spread(seconds):
    ordered = sorted(seconds)
    median, high, most = (1000 * ordered[int((len(ordered) - 1) * q)] for q in (0.5, 0.95, 1))
    return f"median {median:.0f} ms, 95% {high:.0f} ms, worst {most:.0f} ms (n={len(ordered)})"


def megabytes(process):
    return process.memory_info().rss / 1e6


def cpu(process):
    return sum(process.cpu_times()[:2])


def starved(process):
    """Seconds that it was ready to run while other programs had the cores, where Linux tells."""
    path = Path(f"/proc/{process.pid}/schedstat")
    return int(path.read_text().split()[1]) / 1e9 if path.exists() else 0


async def load(server, port, seated, options, rng, title):
    warm, _ = await arrive(port, new_key(), "play", options.size)
    warm.connection.abort()
    empty = megabytes(server)
    end = time.perf_counter() + len(seated) / 5 + KEY_SECONDS + options.seconds
    players, paints, playing = [], [], []

    async def join(key, command):
        player, paint = await arrive(port, key, command, options.size)
        players.append(player)
        paints.append(paint)
        await player.play(rng, end)

    for seat in seated:
        playing.append(asyncio.create_task(join(*seat)))
        await asyncio.sleep(0.2)
    await asyncio.sleep(KEY_SECONDS)
    for player in players:
        player.any_repaint, player.own_repaint, player.unanswered = [], [], 0
    began, spent, waited = time.perf_counter(), cpu(server), starved(server)
    await asyncio.gather(*playing)
    spent, lasted = cpu(server) - spent, time.perf_counter() - began
    repaints = [seconds for player in players for seconds in player.any_repaint]
    print(
        f"{title}: {len(players)} sessions at {options.size[0]}x{options.size[1]}, {lasted:.0f} s"
    )
    print(f"  key to the next repaint:    {spread(repaints)}")
    print(f"  key to its own effect (i):  {spread(s for p in players for s in p.own_repaint)}")
    print(f"  keys with no effect in 2 s: {sum(player.unanswered for player in players)}")
    print(f"  connection to first paint:  {spread(paints)}")
    print(
        f"  server CPU: {1000 * spent / len(repaints):.1f} ms a key, {spent / lasted:.0%} of a core"
    )
    print(f"  the server waited for a core {(starved(server) - waited) / lasted:.0%} of the time")
    full = megabytes(server)
    print(
        f"  memory: {empty:.0f} MB to {full:.0f} MB, {(full - empty) / len(players):.1f} a session"
    )
    for player in players:
        player.connection.abort()


async def churn(server, port, options):
    """Each connection has a new key, starts a game, makes a move and is cut off."""

    async def once():
        player, _ = await arrive(port, new_key(), "play", options.size)
        player.channel.write("\r")
        player.connection.close()
        await player.connection.wait_closed()

    sizes, spent = [], cpu(server)
    for _ in range(10):
        for _ in range(options.connections // 40):
            await asyncio.gather(*(once() for _ in range(4)))
        sizes.append(f"{megabytes(server):.0f}")
    each = 1000 * (cpu(server) - spent) / options.connections
    print(f"{options.connections} connections to a fresh server, {each:.0f} ms of its CPU each")
    print(f"  memory after each tenth: {' '.join(sizes)} MB")


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "rftg_tui", "--lang", "en", "serve", "--port", "0"]
    command += ["--data", str(folder), "--max-per-address", "200"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            ports = (re.search(rb"127\.0\.0\.1:(\d+)", line) for line in server.stdout)
            yield psutil.Process(server.pid), int(next(filter(None, ports))[1])
        finally:
            server.terminate()
    if errors := (folder / "server.log").read_text(encoding="utf-8").count(" ERROR "):
        print(f"  errors in the server's log: {errors}")


async def tables(folder, options, rng):
    with opened(folder) as club:
        seated = set_tables(club, options.sessions, rng)
    with serving(folder) as (server, port):
        await load(server, port, seated, options, rng, "At tables")


async def chatter(port):
    async with await connect(port, new_key()) as connection:
        while True:
            await connection.run("say is anyone up for a game?")
            await asyncio.sleep(5)


async def lobby(folder, options, rng):
    for people, games in ((0, 0), (2000, 5000)):
        (home := folder / str(games)).mkdir()
        with opened(home) as club:
            add_history(club, people, games, rng)
            seated = set_tables(club, 20, rng) + [(new_member(club)[0], None) for _ in range(40)]
        with serving(home) as (server, port):
            chatting = asyncio.create_task(chatter(port))
            await load(server, port, seated, options, rng, f"In a lobby with {games} games")
            chatting.cancel()


def finished_game(seed):
    game = Table(Record(["Ann", "Bo"]), ["normal"] * 2, seed)
    game.advance()
    while not game.over:
        game.play(bots.decide(*game.bot_turn()))
    return game


async def bots_moves(club, person, until):
    """Play against two bots. Gives the time from each bot's turn to its move being stored."""
    seconds = []
    while time.perf_counter() < until:
        room = club.lobby.quick_game(person, [])
        room.enter(person.id)
        table, since = room.live.table, [time.perf_counter()]

        def moved(since=since):
            since.append(time.perf_counter())

        table.listeners.append(moved)
        while not table.over and time.perf_counter() < until:
            await room.live.settled()
            seconds += [later - earlier for earlier, later in pairwise(since)]
            if not table.over:
                await asyncio.sleep(0.05)
                table.play(bots.decide("normal", table.view(0), 0))
            since[:] = [time.perf_counter()]
    return seconds


async def reviews(folder, options, rng):
    games = [finished_game(str(number)) for number in range(40)]
    with opened(folder, workers=2) as club:
        player, *readers = (new_member(club)[1] for _ in range(41))
        await asyncio.wrap_future(club.workers.moves.submit(int))
        asked = [
            asyncio.create_task(club.study(reader).review(game, 0))
            for reader, game in zip(readers, games, strict=True)
        ]
        seconds = await bots_moves(club, player, time.perf_counter() + options.seconds / 2)
        print(f"40 reviews asked for, {sum(not task.done() for task in asked)} still running")
        print(f"  a normal bot's move:        {spread(seconds)}")
        for task in asked:
            task.cancel()
        await asyncio.gather(*asked, return_exceptions=True)


async def churning(folder, options, rng):
    with serving(folder) as (server, port):
        await churn(server, port, options)


PARTS = {"tables": tables, "lobby": lobby, "reviews": reviews, "churn": churning}


async def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default all four")
    parser.add_argument("--sessions", type=int, default=150)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--connections", type=int, default=1000)
    parser.add_argument("--size", type=lambda s: tuple(map(int, s.split("x"))), default=(80, 24))
    options = parser.parse_args()
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            await PARTS[name](Path(folder), options, random.Random(1))


if __name__ == "__main__":
    asyncio.run(main())
