"""What one typed line costs in line mode, in CPU time. On a server, everyone waits for that long.

Lines as long as the limit allows are typed at each kind of prompt: every word of an order repeated,
mixtures of words, words never seen before, marks, and the same after every command. At a table, a
slow line is tried again and its best time counts, because other programs disturb the clock.
"""

import argparse
import asyncio
import gc
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time

import asyncssh

from rftg_core import SQUARES
from rftg_core.record import Record
from rftg_tui import orders
from rftg_tui.club.club import Club
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.host.limits import Limits
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Options, Table
from rftg_tui.orders import vocabulary
from rftg_tui.orders.tokens import raw_words
from rftg_tui.orders.typed import MAX_DIFFERENT_WORDS, MAX_WORDS
from rftg_tui.plain.commands import COMMANDS
from rftg_tui.plain.console import MAX_LINE, Console
from rftg_tui.plain.game import LineGame
from rftg_tui.session.commands import BY_WORD
from rftg_tui.session.sitting import Sitting
from rftg_tui.ssh.server import Server
from rftg_tui.text import lookup, tile_names
from rftg_tui.text.catalogue import LANGUAGES, words
from rftg_tui.text.names import tile_name

LIMIT_MS = 20
TRIES = 5
NAMES = ["Vega", "Rigel", "Sirius", "Altair", "Deneb"]
SEPARATORS = (" ", ", ", ". ", "; ", " - ", ": ", "? ", "")
MARKS = (*"1 ([{>~*-,.:#$\"'\u0336ß李🎲", "[s]", "[quote]", "[spoiler=a]", "<s ", "1d6 ", "1W ")
MOVES = (
    *("1W ", "white:explore ", "stock white", "scout white", "recruit 9 white", "recall 99 white"),
    *("trade white", "produce all", "assign ship, ship white", "W E - S", "d55 20", "Vega: "),
    *("if develop then stock white", "найм 2К, 1Б", "no bank", "oops, no", "999999 white "),
    *("60 ", "60W ", "stock 60", "stock 60 white", "scout 60", "produce 60", "60 white E", "$60 "),
)
ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшыэюя")
SHORT_BUT_COSTLY = ("odds 60 white", "odds 15 white 15 red 15 blue 15 green", "tile a", "tile о")

rng = Random(1)


def order_words():
    found = set()
    for path in Path(orders.__file__).with_name("words").glob("*.toml"):
        for table in tomllib.loads(path.read_text(encoding="utf-8")).values():
            if isinstance(table, dict):
                found.update(word for listed in table.values() for word in listed.split()[:1])
    return sorted(word.removesuffix("~").replace("_", " ") for word in found)


WORDS = order_words()
TILES = [tile_name(words(language), tile) for language in LANGUAGES for tile in SQUARES]


def filled(pieces, separator):
    """Random pieces, up to the length of a line or, more often, of a move."""
    most_words = rng.choice((MAX_LINE, MAX_WORDS - 10, MAX_WORDS - 10, MAX_WORDS - 10))
    text = ""
    count = 0
    while len(text) < MAX_LINE - 50 and count < most_words:
        piece = rng.choice(pieces) + separator
        text += piece
        count += len(raw_words(piece))
    return text


def new_words():
    letters = rng.choice(ALPHABETS)
    size = rng.choice((2, 3, 5, 9, 30))
    count = rng.choice((MAX_DIFFERENT_WORDS - 4, MAX_LINE // size))
    return ["".join(rng.choices(letters, k=size)) for _ in range(count)]


def hostile_line():
    pieces = rng.choice(
        (
            lambda: rng.sample(WORDS, 1),
            lambda: rng.sample(WORDS, rng.randint(2, 5)),
            lambda: rng.sample(MARKS, rng.randint(1, 2)),
            lambda: rng.sample(MOVES, rng.randint(1, 2)),
            lambda: rng.sample(TILES, rng.choice((1, 15, 50))),
            new_words,
        )
    )()
    opening = rng.choice(("", "", rng.choice(WORDS) + " ", rng.choice(MOVES) + " "))
    return (opening + filled(pieces, rng.choice(SEPARATORS)))[:MAX_LINE]


def lines(count, commands):
    yield "1W " * 333
    yield from SHORT_BUT_COSTLY
    for command in commands:
        yield command
        for _ in range(max(3, count // 100)):
            yield f"{command} {hostile_line()}"[:MAX_LINE]
    for _ in range(count):
        yield hostile_line()


class Stopwatch:
    """Times each line, from its arrival at a console until that console asks for the next."""

    def __init__(self):
        self.costs = defaultdict(dict)
        """For each prompt, the least that each line has taken."""
        self.prompt = ""
        self._line = None
        self._start = 0.0
        ask = Console.ask

        async def timed_ask(console, *args):
            self.stop()
            self._line = await ask(console, *args)
            self._start = thread_time()
            return self._line

        Console.ask = timed_ask

    def stop(self):
        if self._line is not None:
            cost = (thread_time() - self._start) * 1e3
            costs = self.costs[self.prompt]
            costs[self._line] = min(cost, costs.get(self._line, cost))
        self._line = None

    @property
    def slowest(self):
        return max(max(costs.values()) for costs in self.costs.values())


def forget_words():
    """So that a second try of a line costs what the first did."""
    for module in (lookup, tile_names, vocabulary):
        for function in vars(module).values():
            if hasattr(function, "cache_info") and function.cache_info().maxsize:
                function.cache_clear()


class Typist:
    def __init__(self, line):
        self._lines = iter([line])

    async def read_line(self):
        return next(self._lines, None)

    def write(self, text):
        pass


def moments():
    """For each prompt at a table, what makes the latest such moment of a five-player game."""
    game = Table(Record(NAMES), ["normal"] * 5, "1")
    game.run_bots()
    latest = {}
    for index in range(len(game.record)):
        state = game.record.state_at(index)
        for seat in state.deciding:
            latest[f"{state.step}: {state.players[seat].task}"] = (index, [seat])
    index, (seat,) = latest["assign: assign"]
    latest["passing the keyboard"] = (index, [0, 1, 2, 3, 4])
    latest["watching"] = (index, [])
    latest["entering dice"] = (0, [seat])
    return game.record.moves, latest


async def at_a_table(stopwatch, count):
    moves, latest = moments()
    commands = [command for command in COMMANDS if command != "quit"]
    for stopwatch.prompt, (index, seats) in latest.items():
        record = Record(NAMES, moves[:index])
        for line in lines(count, commands):
            t = words(rng.choice(LANGUAGES))
            for _ in range(TRIES):
                if record.moves != moves[:index]:
                    record = Record(NAMES, moves[:index])
                table = Table(record, ["human"] * 5, None, Options(dice="manual"))
                await LineGame(
                    Sitting(LiveTable(table), seats), Console(Typist(line), t, width=80)
                ).run()
                stopwatch.stop()
                if stopwatch.costs[stopwatch.prompt][line.strip()] < LIMIT_MS / 2:
                    break
                forget_words()


async def at_a_club(stopwatch, count):
    talk = ["say", "chat", "mute", "unmute"]
    leaving = {"now", "play", "new", "challenge", "practice", "learn"}
    prompts = {
        "a club's lobby": ("plain lobby", sorted(set(BY_WORD) - leaving)),
        "waiting for players": ("plain new 5", talk),
        "a club's table": ("plain play normal", [*talk, "resign", "clock"]),
    }
    workers = Workers(0)
    with TemporaryDirectory() as folder:
        club = Club(DataFolder(Path(folder)), ClubConfig(limits=Limits(input_rate=10**6)), workers)
        server = Server(club, words("en"), None)
        await server.start("127.0.0.1", 0)
        for stopwatch.prompt, (command, commands) in prompts.items():
            key = asyncssh.generate_private_key("ssh-ed25519")
            options = {"known_hosts": None, "agent_path": None, "config": None}
            async with asyncssh.connect(
                "127.0.0.1", server.port, username="vega", client_keys=[key], **options
            ) as connection:
                await connection.run(command, input="\n".join(lines(count, commands)))
            stopwatch.stop()
        await server.stop()
    workers.close()


async def main(count):
    stopwatch = Stopwatch()
    # The first lines of a process load the vocabulary and the catalogues.
    first = Table(Record(NAMES), ["human"] * 5, None)
    console = Console(Typist("склад gem world"), words("en"))
    await LineGame(Sitting(LiveTable(first), [0]), console).run()
    print(f"The first line of a process: {stopwatch.slowest:.0f} ms")
    await at_a_table(stopwatch, 0)
    stopwatch.costs.clear()
    gc.freeze()
    await at_a_table(stopwatch, count)
    await at_a_club(stopwatch, count)
    print(f"{'Prompt':22}{'lines':>6}{'median':>8}{'slowest':>8}  ms")
    for prompt, costs in stopwatch.costs.items():
        line = max(costs, key=costs.get)
        usual = median(costs.values())
        print(f"{prompt:22}{len(costs):6}{usual:8.1f}{costs[line]:8.1f}  {line[:40]!r}")
    return stopwatch.slowest <= LIMIT_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=int, default=300, help="at each prompt")
    sys.exit(0 if asyncio.run(main(parser.parse_args().lines)) else 1)
