"""What a review's account is made of, in games of the ladder at two to five seats."""

from statistics import fmean, stdev

from measuring import arguments, finished, interval, measured, reviewed
from msgspec import structs

TABLES = (2, 2, 2, 3, 2, 2, 4, 2, 2, 5)
LEVELS = ("level3", "level6", "level8")


def measure(number):
    level = LEVELS[number % len(LEVELS)]
    record = finished([level] * TABLES[number % len(TABLES)], f"lucky game {number}")
    review = reviewed(record, 0)
    return structs.asdict(review.account) | review.luck_by_source


if __name__ == "__main__":
    games = measured(measure, arguments(__doc__, games=20))
    print(f"The account, {len(games)} games   mean    95%   spread   mean size")
    for part in games[0]:
        values = [game[part] for game in games if part in game]
        figures = f"{fmean(values):+7.1%}  ±{interval(values):.1%}{stdev(values):9.1%}"
        print(f"  {part:20}{figures}{fmean(map(abs, values)):9.1%}")
