"""Whether the points that a review finds lost put the ladder in order.

In each game a level meets itself, and two seats are reviewed: every level at two seats, and one at
five too. All of them play the same deals and dice, so that they differ by skill alone.

With --fit, the levels' means are smoothed by a curve, since each is only known to a few hundredths.
"""

from collections import defaultdict
from math import log
from statistics import fmean

import numpy as np
from measuring import arguments, finished, interval, measured, reviewed, store

from rftg_core.bots import LADDER
from rftg_core.coach.review import PlayedMove

MIDDLE = "level5"
TABLES = [*((level, 2) for level in LADDER), (MIDDLE, 5)]


def measure(number):
    deal, table = divmod(number, len(TABLES))
    level, seats = TABLES[table]
    record = finished([level] * seats, f"reviewed game {deal}")
    reviews = [
        reviewed(record, seat, lambda step: isinstance(step, PlayedMove)) for seat in range(2)
    ]
    return {"table": (level, seats), "lost": [review.points_lost for review in reviews]}


def fit(means):
    rungs = range(len(LADDER))
    curve = np.polynomial.Polynomial.fit(rungs, [means[level, 2] for level in LADDER], deg=2)
    smooth = {level: round(float(curve(rung)), 3) for rung, level in enumerate(LADDER)}
    smooth[LADDER[-1]] = round(means[LADDER[-1], 2], 3)
    power = log(means[MIDDLE, 5] / smooth[MIDDLE]) / log(5 / 2)
    store(points_lost=smooth, seats_power=round(power, 2))


def main():
    args, lost = arguments(__doc__, games=2 * len(TABLES)), defaultdict(list)
    for game in measured(measure, args):
        lost[tuple(game["table"])] += game["lost"]
    print("Points lost a decision   mean    95%   reviews")
    for (level, seats), values in lost.items():
        figures = f"{fmean(values):7.3f} ±{interval(values):.3f}{len(values):10}"
        print(f"  {level:8}at {seats} seats  {figures}")
    if args.fit:
        fit({table: fmean(values) for table, values in lost.items()})


if __name__ == "__main__":
    main()
