"""Whether the review's luck averages zero, in games of `normal` at two to five seats."""

from collections import defaultdict
from statistics import correlation, fmean, stdev

from measuring import arguments, finished, interval, measured, reviewed

from rftg_core.coach.review import ChartPoint, PlayedMove

TABLES = (2, 2, 2, 3, 2, 2, 4, 2, 2, 5)


def measure(number):
    seats = TABLES[number % len(TABLES)]
    record = finished(["normal"] * seats, f"lucky game {number}")
    review = reviewed(record, 0, lambda step: not isinstance(step, ChartPoint | PlayedMove))
    winners = record.state.winners
    won = 1 / len(winners) if 0 in winners else 0
    return {"luck": {"all": review.luck, **review.luck_by_source}, "result": won - 1 / seats}


def main():
    games, lucks = measured(measure, arguments(__doc__, games=60)), defaultdict(list)
    for game in games:
        for source, luck in game["luck"].items():
            lucks[source].append(luck)
    print("Luck                     mean    95%     games   spread")
    for source, values in lucks.items():
        figures = f"{fmean(values):+7.1%}  ±{interval(values):.1%}{len(values):10}"
        print(f"  {source:20}{figures}{stdev(values):9.1%}")
    results = [game["result"] for game in games]
    print(f"  its correlation with the result: {correlation(lucks['all'], results):.2f}")


if __name__ == "__main__":
    main()
