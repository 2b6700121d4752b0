"""The CPU time of a review and of its longest step, and how soon a kept one opens."""

import asyncio
import time

from measuring import finished

from rftg_core.coach.steps import review_steps
from rftg_tui.game.study import Study
from rftg_tui.game.table import Table

TABLES = ((2, 4), (5, 1))
"""Seats, and games at each."""


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def main():
    print("Review of one seat, in CPU time   slowest game   longest step")
    for seats, games in TABLES:
        times = [
            [seconds(step) for step in review_steps(record, 0)]
            for record in (finished(["normal"] * seats, f"review {seed}") for seed in range(games))
        ]
        slowest, longest = max(map(sum, times)), max(map(max, times))
        print(f"  {seats} seats, {games} played {slowest:24.1f} s {longest * 1000:11.0f} ms")
    table, study = Table(finished(["normal"] * 2, "kept"), ["normal"] * 2, None), Study()
    asyncio.run(study.review(table, 0))
    print(f"  a kept review opens in {seconds(asyncio.run, study.review(table, 0)) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
