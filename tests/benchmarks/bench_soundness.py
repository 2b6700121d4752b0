"""Whether the review is sound: points lost put the ladder in order, and luck averages zero.

In each game a level meets itself, and two seats are reviewed: every level at two seats, and one
at larger tables too. Each such game is followed by cheap ones of `normal`, at two to five seats, in
which only one seat's luck is counted.
"""

from collections import defaultdict
from math import log
from statistics import correlation, fmean, linear_regression, stdev

from measuring import arguments, measured, store

from rftg_core import coach
from rftg_core.bots import LADDER
from rftg_core.coach.review import ChartPoint, Choice, review_of, review_steps
from rftg_core.record import Record
from rftg_tui.game.table import Table

MIDDLE = "level5"
TABLES = [*((level, 2) for level in LADDER), (MIDDLE, 3), (MIDDLE, 5)]
LUCK_TABLES = (2, 2, 2, 3, 2, 2, 4, 2, 2, 5)
LUCK_GAMES = 3


def finished(levels, seed):
    table = Table(Record([""] * len(levels)), levels, seed)
    table.run_bots()
    return table.record


def reviewed(record, seat, wanted):
    steps = [step for step in review_steps(record, seat) if wanted(step)]
    return review_of(seat, map(coach.run_step, steps))


def luck_of(record):
    review = reviewed(record, 0, lambda step: not isinstance(step, ChartPoint | Choice))
    state = record.state
    won = 1 / len(state.winners) if 0 in state.winners else 0
    return {"all": review.luck, **review.luck_by_source}, won - 1 / len(state.players)


def measure(number):
    level, seats = TABLES[number % len(TABLES)]
    record = finished([level] * seats, f"reviewed game {number}")
    reviews = [reviewed(record, seat, lambda step: isinstance(step, Choice)) for seat in range(2)]
    lucks = [luck_of(record)]
    for game in range(number * LUCK_GAMES, (number + 1) * LUCK_GAMES):
        bots = ["normal"] * LUCK_TABLES[game % len(LUCK_TABLES)]
        lucks.append(luck_of(finished(bots, f"lucky game {game}")))
    return {
        "table": (level, seats),
        "lost": [review.points_lost for review in reviews],
        "lucks": lucks,
    }


def interval(values):
    return 1.96 * stdev(values) / len(values) ** 0.5


def main():
    args = arguments(__doc__, games=2 * len(TABLES))
    games = measured(measure, args)
    lost, lucks = defaultdict(list), defaultdict(list)
    for game in games:
        lost[tuple(game["table"])] += game["lost"]
        for by_source, _ in game["lucks"]:
            for source, luck in by_source.items():
                lucks[source].append(luck)
    print("Points lost a decision   mean    95%   reviews")
    for (level, seats), values in lost.items():
        figures = f"{fmean(values):7.3f} ±{interval(values):.3f}{len(values):10}"
        print(f"  {level:8}at {seats} seats  {figures}")
    print("Luck                     mean    95%     games   spread")
    for source, values in lucks.items():
        figures = f"{fmean(values):+7.1%}  ±{interval(values):.1%}{len(values):10}"
        print(f"  {source:20}{figures}{stdev(values):9.1%}")
    results = [result for game in games for _, result in game["lucks"]]
    print(f"  its correlation with the result: {correlation(lucks['all'], results):.2f}")
    if args.fit:
        means = {table: fmean(values) for table, values in lost.items()}
        middle = [(log(n / 2), log(mean)) for (level, n), mean in means.items() if level == MIDDLE]
        store(
            points_lost={level: round(means[level, 2], 3) for level in LADDER},
            seats_power=round(linear_regression(*zip(*middle, strict=True)).slope, 2),
        )


if __name__ == "__main__":
    main()
