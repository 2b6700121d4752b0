"""Bot games of mixed levels and sizes: each must end, and its save must replay to the same state.

Usage: python tests/benchmarks/soak.py [GAMES]
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

from rftg_core.record import Record
from rftg_tui.game.table import Options, Table
from rftg_tui.saves.format import encode
from rftg_tui.saves.opening import decode

# The slow levels sit less often, so that the run takes minutes.
SHARES = {"random": 300, "easy": 300, "normal": 350, "hard": 45, "expert": 5}


def play(number):
    rng = Random(number)
    seats = rng.choices(list(SHARES), list(SHARES.values()), k=rng.randint(2, 5))
    names = [f"Bot {seat + 1}" for seat in range(len(seats))]
    table = Table(Record(names), seats, f"soak-{number}", Options(rng.choice(["d55", "bag"])))
    table.run_bots()
    opened = decode(encode(table))
    assert table.over and not opened.warnings and opened.table.state == table.state, number
    return seats, table.state.round


if __name__ == "__main__":
    games, started = int(sys.argv[1]) if sys.argv[1:] else 10_000, time.perf_counter()
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(play, range(games), chunksize=20))
    print(f"{games} games ended and replayed in {time.perf_counter() - started:.0f} s")
    print("seats:", dict(Counter(level for seats, _ in results for level in seats)))
    print("longest game:", max(rounds for _, rounds in results), "rounds")
