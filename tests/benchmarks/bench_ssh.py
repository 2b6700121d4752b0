"""`rftg serve` under load, on loopback: key-to-repaint, first paint, CPU and memory.

Sessions arrive five a second, with default settings, in games between their first and seventh
rounds: 60% at live tables of three people, the others against two bots. Each then presses a key
every two seconds: Enter, which makes a move, or `i`, which opens or closes the tile reader.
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
from pathlib import Path

import psutil

from rftg_core import bots
from rftg_tui.club.database import Database
from rftg_tui.club.limits import Limits
from rftg_tui.club.lobby import Lobby
from rftg_tui.game.table import Table

with warnings.catch_warnings(action="ignore"):
    import asyncssh

KEY_SECONDS = 2
ROW = re.compile(r"\x1b\[(\d+);1H")


class Player(asyncssh.SSHClientSession):
    def __init__(self, height):
        self.height = height
        self.key_line = ""
        self.painted = asyncio.Event()
        self.waiting = None
        self.any_repaint, self.own_repaint, self.unanswered = [], [], 0

    @property
    def reading(self):
        return " back" in self.key_line

    def data_received(self, data, datatype):
        parts = ROW.split(data)
        rows = dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))
        self.key_line = rows.get(self.height, self.key_line)
        if "Active pool" in data:
            self.painted.set()
        # The clock, in the first row, is nobody's answer.
        if self.waiting and rows.keys() - {1}:
            since, expected, first = self.waiting
            elapsed = time.perf_counter() - since
            if first:
                self.any_repaint.append(elapsed)
            if expected == self.reading:
                self.own_repaint.append(elapsed)
            done = expected in (None, self.reading)
            self.waiting = None if done else (since, expected, False)

    async def play(self, rng, until):
        await asyncio.sleep(rng.random() * KEY_SECONDS)
        while time.perf_counter() < until:
            self.unanswered += self.waiting is not None
            asked = "enter" in self.key_line and not self.reading
            key = "\r" if asked and rng.random() < 0.6 else "i"
            # While the log is being told, a key only skips that.
            expected = not self.reading if key == "i" and (asked or self.reading) else None
            self.waiting = (time.perf_counter(), expected, True)
            self.channel.write(key)
            await asyncio.sleep(KEY_SECONDS)


async def arrive(port, key, command, size):
    """A session, and the time from the first byte of its connection to a table on its screen."""
    start = time.perf_counter()
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username="player",
        client_keys=[key],
        known_hosts=None,
        agent_path=None,
        config=None,
        gss_host=None,
    )
    channel, player = await connection.create_session(
        lambda: Player(size[1]), command, term_type="xterm-256color", term_size=size
    )
    player.connection, player.channel = connection, channel
    await asyncio.wait_for(player.painted.wait(), 60)
    return player, time.perf_counter() - start


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def set_tables(folder, count, rng):
    """Each player's key and table."""
    database = Database(folder)
    lobby, seated = Lobby(folder, database, Limits(), None), []
    while len(seated) < count:
        shared = len(seated) + 3 <= count * 0.6
        keys = [new_key() for _ in range(3 if shared else 1)]
        first, *others = (lobby.people.add("player", key.get_fingerprint()) for key in keys)
        room = lobby.create(first, [None] * 2 if shared else ["normal"] * 2, clock=120 * shared)
        for other in others:
            lobby.join(other, room)
        record, last = room.live.table.record, rng.randint(1, 7)
        game = Table(record, ["normal"] * 3, room.live.table.seed)
        while record.state.round < last:
            game.play(bots.decide(*game.bot_turn()))
        room.live.table.write()
        seated += [(key, room.listing.id) for key in keys]
    lobby.close()
    database.close()
    return seated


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


async def load(server, port, seated, options, rng):
    warm, _ = await arrive(port, new_key(), "play", options.size)
    warm.connection.abort()
    empty = megabytes(server)
    end = time.perf_counter() + len(seated) / 5 + options.seconds
    players, paints, playing = [], [], []

    async def join(key, table):
        player, paint = await arrive(port, key, f"join {table}", options.size)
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
    print(f"{len(players)} sessions at {options.size[0]}x{options.size[1]}, {lasted:.0f} s")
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


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--connections", type=int, default=1000)
    parser.add_argument("--size", type=lambda s: tuple(map(int, s.split("x"))), default=(80, 24))
    options, rng = parser.parse_args(), random.Random(1)
    if options.sessions:
        with tempfile.TemporaryDirectory() as folder:
            seated = set_tables(Path(folder), options.sessions, rng)
            with serving(Path(folder)) as (server, port):
                await load(server, port, seated, options, rng)
    if options.connections:
        with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as (server, port):
            await churn(server, port, options)


if __name__ == "__main__":
    asyncio.run(main())
