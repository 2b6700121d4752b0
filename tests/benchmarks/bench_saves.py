"""Opening, saving and seeking in a game, and files at and past the limits."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from statistics import median

from rftg_core.record import Record
from rftg_tui.game.table import Table
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.documents import MAX_BYTES
from rftg_tui.saves.format import encode
from rftg_tui.saves.listing import latest_unfinished, list_saves, new_save_path
from rftg_tui.saves.opening import open_game

PROGRAM = """
import resource, sys
from rftg_tui.cli import main
status = main(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_SELF)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024)
"""


def milliseconds(work, times=30):
    def once():
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return median(once() for _ in range(times))


def everyday():
    table = Table(Record(list("abcde")), ["normal"] * 5, "1")
    table.run_bots()
    table.rewind(len(table.record) - 1)
    save, seeds = SaveFile.create(table), count()
    for _ in range(99):
        new_save_path(["copy"]).write_bytes(encode(table))

    def write():
        table.seed = str(next(seeds))
        save.write()

    print(f"A five-player game of {len(table.record)} moves, median ms")
    for name, work in {
        "open": lambda: open_game(save.path),
        "encode": lambda: encode(table),
        "save, flushed to disk": write,
        "seek, worst case": lambda: table.record.state_at(255),
        "latest of 100 saves": latest_unfinished,
        "list 100 saves": list_saves,
    }.items():
        print(f"  {name:28}{milliseconds(work):8.2f}")


def endless(moves):
    """Two players who never score."""
    one_round = ["1: roll white:ship", "2: roll white:ship", "1: assign ship, ship white"]
    one_round += ["2: assign ship, ship white", "table: extra ship", "1: recruit", "2: recruit"]
    played = islice((move for _ in count() for move in one_round), moves)
    return json.dumps({"position": {"players": [{"pool": ["white"]}] * 2}, "moves": [*played]})


def limits(folder):
    two, room = '{"players": ["a", "b"], ', MAX_BYTES - 100
    files = {
        "1,000 moves": lambda: endless(1000),
        "10,000 moves": lambda: endless(10_000),
        "100,000 moves": lambda: endless(100_000),
        "100,001 moves": lambda: endless(100_001),
        "8 MB of moves": lambda: two + '"moves": [' + '"x",' * (room // 4) + '"x"]}',
        "the same, cut short": lambda: two + '"moves": [' + '"x",' * (room // 4),
        "8 MB of brackets": lambda: "[" * room,
        "8 MB of dice": lambda: (
            '{"position": {"players": [{"pool": [%s"red"]}, {}]}}' % ('"red",' * (room // 6))
        ),
        "8 MB of one name": lambda: f'{{"players": ["a", "{"b" * room}"]}}',
        "8 MB of unknown keys": lambda: (
            two + ",".join(f'"k{n}":0' for n in range(room // 12)) + "}"
        ),
        "9 MB": lambda: " " * (9 << 20),
    }
    print("rftg inspect, the whole process: exit status, CPU seconds, peak MB")
    for name, make in files.items():
        path = folder / "game.json"
        path.write_text(make())
        command = [sys.executable, "-c", PROGRAM, "inspect", path]
        status, seconds, memory = subprocess.run(command, capture_output=True).stdout.split()[-3:]
        print(f"  {name:28}{int(status):2}{float(seconds):8.2f}{int(memory):6}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RFTG_HOME"] = scratch
        everyday()
        limits(Path(scratch))
