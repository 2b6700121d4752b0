"""Browsers at two-player tables of a real server on loopback. Each taps every five seconds.

They do as the page's script does: keep a stream of events open, and fetch the page when told to.
python tests/benchmarks/bench_web.py [PLAYERS] [SECONDS]
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import aiohttp
import psutil

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.ssh.clients import ServerProcess
from tests.web.phones import Phone

SECONDS_A_TAP = 5


class Player(Phone):
    """It parses only the forms that it taps, so that the clients leave the server its core."""

    is_busy = False

    @property
    def version(self):
        return int(re.search(r'data-version="(\d+)"', self.html)[1])

    async def listen(self, table):
        sent = {"Cookie": self.cookie}
        forever = aiohttp.ClientTimeout()
        async with self.session.get(
            f"{self.site}/events?table={table}", headers=sent, timeout=forever
        ) as events:
            async for line in events.content:
                if line.startswith(b"data:") and not self.is_busy and int(line[5:]) > self.version:
                    await self.request("GET", self.url, **{"X-Page": "refresh"})

    async def tap_something(self, table, rng):
        """Half of the taps while assigning move a die. Someone who is not asked opens a tab."""
        self.html = self.html.partition('data-part="pool"')[2].partition('data-part="below"')[0]
        self._read = None
        answers = self.answers
        stars = [one for one in self.page.buttons if one.field[:1] == ("select",)]
        started = time.perf_counter()
        if stars and rng.random() < 0.5:
            await self.tap(rng.choice(stars))
        elif answers:
            await self.play()
        else:
            await self.open(f"/table/{table}?tab=rivals")
        assert self.status == 200, self.text
        return time.perf_counter() - started

    async def play_for(self, table, seconds, times, sizes):
        rng = Random(self.cookie)
        self.headers["X-Page"] = "action"
        await self.open(f"/table/{table}")
        listening = asyncio.create_task(self.listen(table))
        await asyncio.sleep(SECONDS_A_TAP * (1 + rng.random()))
        for _ in range(seconds // SECONDS_A_TAP):
            self.is_busy = True
            times.append(await self.tap_something(table, rng))
            self.is_busy = False
            sizes.append(len(self.html.encode()))
            await asyncio.sleep(max(0, SECONDS_A_TAP - times[-1]))
        listening.cancel()


async def main(count=500, seconds=60):
    limits = ["--max-sessions", "2000", "--max-per-address", "2000", "--input-rate", "100000"]
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(folder, "--web-port", "0", *limits)
        await server.start()
        players = [Player(re.search(r"http://\S+", server.said)[0]) for _ in range(count)]
        try:
            for number, player in enumerate(players):
                if number % 2:
                    await player.enter(f"p{number}", f"/join/{number // 2 + 1}")
                else:
                    await player.enter(f"p{number}", "/rules")
                    await player.request("POST", "/do", [("w", "new 1d public")])
            times, sizes = [], []
            print("seated", file=sys.stderr)
            process = psutil.Process(server.process.pid)
            process.cpu_percent()
            await asyncio.gather(
                *(one.play_for(n // 2 + 1, seconds, times, sizes) for n, one in enumerate(players))
            )
            print(
                f"{count} players, {len(times)} taps:"
                f" median {1000 * statistics.median(times):.0f} ms,"
                f" 95th percentile {1000 * statistics.quantiles(times, n=20)[-1]:.0f} ms;"
                f" largest page {max(sizes) // 1000} KB;"
                f" {process.cpu_percent():.0f}% of a core,"
                f" {process.memory_info().rss >> 20} MB"
            )
        finally:
            for player in players:
                await player.session.close()
            await server.kill()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
