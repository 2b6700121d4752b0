"""Whether a review places each level of the ladder where it belongs.

In each game a level meets itself, and two seats are reviewed. All of them play the same deals and
dice, so that they differ by skill alone. --fit plays other deals, and smooths the means by a curve.
"""

from collections import defaultdict
from functools import partial
from math import log
from statistics import fmean

import numpy as np
from measuring import arguments, finished, interval, measured, reviewed, store

from rftg_core.bots import LADDER
from rftg_core.coach.steps import chart_point, own_answer

FITTED = [*((level, 2) for level in LADDER), ("level4", 4), ("level6", 4)]
CHECKED = [("level4", 2), ("level4", 4), ("level8", 2)]


def measure(tables, name, number):
    deal, table = divmod(number, len(tables))
    level, seats = tables[table]
    record = finished([level] * seats, f"{name} {deal}")
    reviews = [
        reviewed(record, seat, lambda step: step.func in (chart_point, own_answer))
        for seat in range(2)
    ]
    found = [(fmean(one.telling_losses), one.level, one.level_range) for one in reviews]
    return {"table": (level, seats), "reviews": found}


def fit(means):
    rungs = range(len(LADDER))
    curve = np.polynomial.Polynomial.fit(rungs, [means[level, 2] for level in LADDER], deg=2)
    smooth = {level: round(float(curve(rung)), 3) for rung, level in enumerate(LADDER)}
    smooth[LADDER[-1]] = round(means[LADDER[-1], 2], 3)
    ratios = [lost / smooth[level] for (level, seats), lost in means.items() if seats == 4]
    store(points_lost=smooth, seats_power=round(log(fmean(ratios)) / log(2), 2))


def report(level, seats, reviews):
    true = LADDER.index(level)
    placed = [LADDER.index(found) for _, found, _ in reviews]
    held = fmean(LADDER.index(low) <= true <= LADDER.index(high) for *_, (low, high) in reviews)
    off = fmean(abs(rung - true) for rung in placed)
    figures = f"{fmean(placed) + 1:5.1f} ±{interval(placed):.1f}{off:8.1f}{held:11.0%}"
    print(f"  {level:8}at {seats} seats  {figures}{len(reviews):9}")


def main():
    args = arguments(__doc__, games=2 * len(FITTED))
    games = (FITTED, "fitted game") if args.fit else (CHECKED, "reviewed game")
    reviews = defaultdict(list)
    for game in measured(partial(measure, *games), args):
        reviews[tuple(game["table"])] += game["reviews"]
    if args.fit:
        fit({table: fmean(lost for lost, *_ in found) for table, found in reviews.items()})
        return
    print("A review places       on level   off by   in range  reviews")
    for table, found in reviews.items():
        report(*table, found)


if __name__ == "__main__":
    main()
